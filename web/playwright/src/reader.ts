// Takes the looks of one step that the action waits for.

import { setTimeout as sleep } from 'node:timers/promises'
import type { Frame } from '@playwright/test'
import type { Query } from './child'
import { ask, callPart, navigated, withFound } from './engine'
import { elementOf, sendQuietly } from './internals'
import { Requests } from './requests'
import type { Step } from './step'

/** The probe's answer. Only what the driver itself needs is named here. */
export interface View {
  matched?: number
  lacks?: string
  working?: boolean
  path?: string[]
}

// A frame that is slower than this is left out, so that an advertisement cannot stall a test.
const frameLimit = 2000
const mostFrames = 24

export class PageReader {
  /** The frames of the last look, in its order. */
  frames: Frame[] = []
  /** How long the step has paused for its element. */
  waited = 0
  private last: View | undefined

  constructor(private readonly step: Step) {}

  async look(query: Query, pause: number): Promise<View[]> {
    const { frame } = this.step
    if (pause > 0) await this.wait(pause)
    try {
      const seen = await this.lookNow(query)
      this.frames = seen.map(([one]) => one)
      this.last = seen[0]?.[1]
      if (this.last) this.last.working ||= Requests.of(frame.page().context()).isWaiting(frame.page())
      return seen.map(([, view]) => view)
    } catch (error) {
      if (!navigated(error, frame)) throw error
      return []
    }
  }

  /** Playwright's own wait runs the page's locator handlers, and ends as soon as the element is there. */
  private async wait(pause: number): Promise<void> {
    const { frame, selector, isLocator } = this.step
    const began = performance.now()
    const awaited = isLocator && (!this.last?.matched || this.last.lacks === 'visible')
    const state = awaited && this.last?.matched ? 'visible' : 'attached'
    const params = { selector: awaited ? selector : ':root', state, strict: false, omitReturnValue: true }
    const waiting = sendQuietly(frame, 'waitForSelector', params, pause).catch(() => {})
    await Promise.all([waiting, sleep(awaited ? Math.min(pause, 5) : pause)])
    this.waited += performance.now() - began
  }

  private async lookNow(query: Query): Promise<[Frame, View][]> {
    const { frame, selector } = this.step
    const call = callPart('look', { ...query, ...this.step.query })
    if (!selector) return await this.walk(frame, [], call, query.top)
    const view = await ask<View>(frame, withFound(selector, call))
    return view ? [[frame, view]] : []
  }

  private async walk(frame: Frame, path: string[], call: string, alone = false): Promise<[Frame, View][]> {
    const view = await ask<View>(frame, call)
    const below = (alone ? [] : frame.childFrames().slice(0, mostFrames)).map(async (child) => {
      const place = await placeOf(child)
      return place ? await this.walk(child, [...path, place], call) : []
    })
    const limited = below.map((one) => Promise.race([one.catch(() => []), sleep(frameLimit, [], { ref: false })]))
    return [[frame, { ...view, path }], ...(await Promise.all(limited)).flat()]
  }
}

async function placeOf(frame: Frame): Promise<string | undefined> {
  const element = await elementOf(frame)
  try {
    return await ask<string>(element, withFound(':scope', callPart('placeOf')))
  } finally {
    sendQuietly(element, 'dispose', {}).catch(() => {})
  }
}
