// Watches an action that runs by itself. The action never waits for anything here, and no error leaves this file.

import { setTimeout as sleep } from 'node:timers/promises'
import { ask, callPart, navigated, withFound } from './engine'
import type { Session } from './session'
import type { Step } from './step'

/** The probe's answer: a look, unless one of these is set. web/suite/watch.ts makes it. */
interface Answer {
  again?: boolean
  /** Playwright has resolved an element that is ready, and may act at any moment. */
  resolved?: boolean
  skipped?: boolean
}

// The wait for a frame or a document that is not there yet.
const [firstPause, longestPause] = [10, 60]

/**
 * Sends the first look, which so comes before the action.
 * The function that it returns takes the action once that has been sent.
 */
export function watch(session: Session, step: Step): (action: Promise<unknown>) => void {
  const patient = !step.isDropTarget
  const whole = !session.knows(step)
  const query = { ...step.query, step: step.number, whole, watching: true, testId: session.testId }
  const selector = withFound(step.selector, callPart('watch', query))
  let ended = false
  let seen = false

  async function look(): Promise<void> {
    let resolved = false
    let pause = firstPause
    do {
      let answer: Answer | undefined
      try {
        answer = await ask<Answer>(step.frame, selector)
      } catch (error) {
        // The action itself may have led to the next document.
        if (resolved || !navigated(error, step.frame)) return
      }
      if (answer && !answer.again) {
        seen = true
        if (!answer.skipped) session.observe(step, answer, whole)
        return
      }
      resolved = answer?.resolved ?? false
      if (!answer) await sleep(pause, undefined, { ref: false })
      pause = Math.min(pause + firstPause, longestPause)
    } while (patient && !ended)
  }

  look().catch(() => {})
  return (action) =>
    void action.then(
      () => {
        ended = true
      },
      (error: unknown) => {
        ended = true
        const foundNothing = /waiting for/.test(String(error)) && !/locator resolved to/.test(String(error))
        if (patient && !seen && foundNothing) session.observe(step, {}, false)
      },
    )
}
