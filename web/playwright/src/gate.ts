// Has a step's element checked, and then sends the action to it.

import { setTimeout as sleep } from 'node:timers/promises'
import { errors, type Frame } from '@playwright/test'
import type { Gesture } from './actions'
import { Refusal } from './child'
import { ask, callPart, stale } from './engine'
import { sendQuietly } from './internals'
import { PageReader } from './reader'
import { Requests } from './requests'
import { inFrameOf } from './selector'
import type { Found, Session } from './session'
import type { Step } from './step'
import { watch } from './watcher'

/** Where an action is to go. */
export interface Target {
  frame: Frame
  selector: string
  /** What is left of the action's timeout, or 0 for none. */
  timeout: number
  tag: string | undefined
}

export interface Limits {
  timeout: number
  signal?: AbortSignal | undefined
}

// A look that takes this much longer than the step's timeout has met a page that hangs.
const lookGrace = 3000
// A guard that has stopped an input says so at once. This is for a page that cannot answer, as with a dialog open.
const releaseLimit = 500

/** A look could not be taken. */
class Unreadable extends Error {}

export class Gate {
  private readonly reader: PageReader
  private readonly began = performance.now()

  constructor(
    private readonly session: Session,
    private readonly step: Step,
    private readonly limits: Limits,
  ) {
    this.reader = new PageReader(step)
  }

  /** Runs the action on the proven element, and again if its input had to be stopped. */
  async pass<T>(action: (target: Target) => Promise<T>): Promise<T> {
    const { step, session, limits } = this
    for (;;) {
      const found = await this.find()
      await session.proposeFix(step, found)
      const target = this.targetOf(found)
      Requests.of(step.frame.page().context()).noteAction()
      const watched = found.watch ? watch(session, step) : undefined
      const gesture = step.action?.gesture === 'select' && found.tag !== 'select' ? undefined : step.action?.gesture
      const stopped = gesture && found.node && !found.trusted ? this.guard(found, target, gesture) : undefined
      const running = action(target)
      watched?.(running)
      const [outcome] = await Promise.allSettled([running])
      const failed = outcome.status === 'rejected'
      if (!(await stopped?.()) && !(failed && String(outcome.reason).includes(stale))) {
        if (found.survey && !failed) session.confirm(step)
        await session.note(step, found)
        if (failed) throw this.worded(outcome.reason, target)
        return outcome.value
      }
      if (limits.timeout > 0 && performance.now() - this.began > limits.timeout) {
        throw this.timedOut(limits.timeout, `surefoot: ${step.words} kept changing, and was sent nothing`)
      }
    }
  }

  private async find(): Promise<Found> {
    const { step, session, limits, reader } = this
    const limit = session.limitOf(limits.timeout)
    const finding = session.find(step, limit, async (query, pause) => {
      try {
        limits.signal?.throwIfAborted()
        return await reader.look(query, pause)
      } catch (cause) {
        throw new Unreadable('', { cause })
      }
    })
    let timer: NodeJS.Timeout | undefined
    const hanging = new Promise<never>((_, reject) => {
      const refusal = Object.assign(new Refusal('surefoot: the page does not answer'), { timedOut: true })
      if (limit > 0 && step.isLocator) timer = setTimeout(reject, limit + lookGrace, refusal)
    })
    try {
      return await Promise.race([finding, hanging])
    } catch (error) {
      // The locator's own action then gives Playwright's error for a closed page, a bad selector and the like.
      if (error instanceof Unreadable && step.isLocator) return {}
      if (error instanceof Unreadable) throw error.cause
      if (!(error instanceof Refusal)) throw error
      // This throws Playwright's own strict mode violation, which lists the elements.
      if (error.strict) await sendQuietly(step.frame, 'isVisible', { selector: step.selector, strict: true })
      // A new error, so that its stack leads to the test's line.
      throw error.timedOut ? this.timedOut(limit, error.message) : new Error(error.message)
    } finally {
      clearTimeout(timer)
    }
  }

  /** A locator that has found its own element keeps its selector, and with it Playwright's waiting and call log. */
  private targetOf({ frame = 0, node, own, survey, tag }: Found): Target {
    const { step, limits, reader } = this
    // The time of the check itself is not the test's.
    const timeout =
      limits.timeout && Math.max(Math.round(limits.timeout - reader.waited), Math.ceil(limits.timeout / 4))
    if (!node || own) return { frame: step.frame, selector: step.selector, timeout, tag }
    const pin = `surefoot=${step.number}.${node}.${step.action ? 'act' : 'read'}${survey ? `.${survey}` : ''}`
    const selector = `${inFrameOf(step.selector, pin)} >> internal:describe=${JSON.stringify(step.words)}`
    return { frame: (!survey && reader.frames[frame]) || step.frame, selector, timeout, tag }
  }

  /** Sets the guard, beside the action. The function that it returns ends it, and tells whether it stopped the input. */
  private guard({ node, survey }: Found, { frame, selector }: Target, gesture: Gesture): () => Promise<boolean> {
    const step = this.step.number
    const call = (method: string, ...args: unknown[]): Promise<boolean | undefined> =>
      ask<boolean>(frame, inFrameOf(selector, callPart(method, ...args))).catch(() => undefined)
    let told: boolean | undefined
    const armed = call('arm', { step, node, survey }, gesture).then((stopped) => {
      told = stopped
    })
    return async () => {
      if (told === false) return false
      const released = Promise.all([call('release', step), armed])
      await Promise.race([released, sleep(releaseLimit, undefined, { ref: false })])
      return told === true
    }
  }

  /** Gives an error the timeout that the test asked for, and the test's words in the place of a pin. */
  private worded(error: unknown, { timeout }: Target): unknown {
    if (error instanceof Error) {
      error.message = error.message
        .replace(`Timeout ${timeout}ms exceeded`, `Timeout ${this.limits.timeout}ms exceeded`)
        .replace(/locator\('surefoot=[\d.]+act[\d.]*'\)/g, () => this.step.words)
    }
    return error
  }

  private timedOut(limit: number, why: string): Error {
    return new errors.TimeoutError(
      `Timeout ${limit}ms exceeded.\nCall log:\n  - waiting for ${this.step.words}\n\n${why}`,
    )
  }
}
