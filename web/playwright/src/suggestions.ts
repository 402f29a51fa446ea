// Names the likely element when a test has failed at an assertion whose locator finds nothing.
// The page is looked at only once the test has that error, so a failure that is caught or retried costs nothing.

import { setTimeout as sleep } from 'node:timers/promises'
import { stripVTControlCharacters } from 'node:util'
import type { Frame, TestInfo, TestInfoError } from '@playwright/test'
import type { Child } from './child'
import { ask, callPart, withFound } from './engine'
import type { Call, Params } from './internals'
import { firstInFrame, type Proposal } from './proposals'
import type { View } from './reader'
import { newStep } from './step'

interface Failure {
  frame: Frame
  selector: string
  /** The text that the assertion wanted, if it is one for text. */
  expected: string
  suggestion?: Promise<string | undefined>
}

interface Suggestion {
  node: number
  element: string
  proposals: Proposal[]
}

// A test that has failed is held up this long at most.
const limit = 3000

export class Suggestions {
  /** By the text of their locators. */
  private readonly failures = new Map<string, Failure>()

  constructor(
    private readonly child: Child,
    private readonly info: TestInfo,
    private readonly testId: string,
  ) {}

  /** Sends an assertion on, unchanged, and notes its failure. */
  follow(call: Call, frame: Frame, selector: string): Promise<Params> {
    const failed = (): void => {
      const [wanted, ...more] = (call.params.expectedText ?? []) as { string?: string }[]
      const ofText = /^to\.have\.(text|value)$/.test(String(call.params.expression)) && !call.params.isNot
      const expected = (ofText && more.length === 0 && wanted?.string) || ''
      const words = String(frame.locator(selector))
      if (!this.failures.get(words)?.suggestion) this.failures.set(words, { frame, selector, expected })
    }
    const sent = call.send()
    // Older releases answer a failure, and newer ones reject.
    sent.then((result) => result?.matches === Boolean(call.params.isNot) && failed(), failed).catch(() => {})
    return sent
  }

  /** Looks at the page for each failure that has newly become an error of the test. It returns nothing if there is none. */
  look(): Promise<unknown> | undefined {
    const looks = [...this.failures].flatMap(([words, failure]) => {
      if (failure.suggestion || this.errorsOf(words).length === 0) return []
      failure.suggestion = Promise.race([
        this.suggest(words, failure).catch(() => undefined),
        sleep(limit, undefined, { ref: false }),
      ])
      return [failure.suggestion]
    })
    return looks.length > 0 ? Promise.all(looks) : undefined
  }

  /** Shows the suggestions beside the errors. Only with `inErrors` does an error's own text change. */
  async show(inErrors: boolean): Promise<void> {
    await this.look()
    for (const [words, { suggestion }] of this.failures) {
      const text = await suggestion
      if (!text) continue
      const type = 'surefoot suggestion'
      this.info.annotations.push({ type, description: text })
      // A terminal shows an attachment of text under the error, and no annotation.
      if (!inErrors) this.info.attachments.push({ name: type, contentType: 'text/plain', body: Buffer.from(text) })
      for (const error of inErrors ? this.errorsOf(words) : []) {
        const { message = '', stack } = error
        const longer = `${message.trimEnd()}\n\nsurefoot: ${text}\n`
        Object.assign(error, { message: longer, stack: stack?.replace(message, () => longer) })
      }
    }
  }

  private errorsOf(words: string): TestInfoError[] {
    const names = (line: string): boolean => line.endsWith(` ${words}`)
    return this.info.errors.filter(({ message = '' }) => stripVTControlCharacters(message).split('\n').some(names))
  }

  private async suggest(words: string, { frame, selector, expected }: Failure): Promise<string | undefined> {
    const step = newStep({
      frame,
      selector,
      isLocator: true,
      words,
      within: '',
      action: undefined,
      query: {},
      stack: [],
    })
    const query = { step: step.number, whole: true, reading: true, testId: this.testId }
    const view = await ask<View>(frame, withFound(selector, callPart('look', query)))
    if (!view || view.matched) return undefined
    const likely = await this.child.call<Suggestion | null>({ suggest: { locator: words, expected, sights: [view] } })
    if (!likely) return undefined
    const locator = await firstInFrame(step, likely.proposals, `surefoot=${step.number}.${likely.node}.read`)
    const lines = [`${words} finds nothing`, `  likely: ${likely.element}`, locator && `  try:    ${locator}`]
    return lines.filter(Boolean).join('\n')
  }
}
