// One attempt at one test: it has each element found, and sends the action to it.

import { errors, type Frame, type Locator, type Page, type TestInfo, test } from '@playwright/test'
import { type Child, Refusal } from './child'
import { type Gesture, stale } from './engine'
import { defaultTimeout, quietly } from './internals'
import { PageReader } from './reader'

interface Ask {
  page: Page
  /** Plain words, or the text of the locator. */
  intent: string
  locator?: Locator
  /** As a script names it. There is none for an element that is only read. */
  method?: string
  gesture: Gesture
  /** Set for an action that needs no visible element. */
  hidden?: boolean
  timeout?: number | undefined
  signal?: AbortSignal | undefined
}

interface Found {
  frame: number
  node?: number
  xpath?: string
  kind?: string
  note?: string
  /** Set when the element was predicted from an earlier look, which holds only if the page still reads the same. */
  survey?: number
}

/** The locators whose actions go straight to Playwright. */
export const passed = new WeakSet<Locator>()

// What a page keeps is numbered by step, and a page may outlive a test.
let steps = 0
// A step that has no timeout gives up this long before its test does, so that it can say why.
const reportMargin = 500

const vetoes = new Set<number>()
/** The number of what each page shows, which is new after each navigation. */
const documents = new WeakMap<Page, number>()
let navigations = 0

export class Session {
  /** The intents behind the locators that were located, by their pins. */
  private readonly located = new Map<string, string>()
  private readonly values = new Set<unknown>()
  private readonly began = performance.now()

  constructor(
    private readonly child: Child,
    private readonly info: TestInfo,
    private readonly actionTimeout: number,
  ) {}

  /** Keeps a value out of the cache and the log, from the next step on. */
  typed(value: unknown, where: string): void {
    this.values.add(value)
    if (typeof value === 'string') this.child.tell({ typed: { value, where } })
  }

  /** The same for text that Playwright is seen to type, which a step may have reported already. */
  observedTyping(value: unknown, selector: string): void {
    if (!this.values.has(value)) this.typed(value, this.keyOf(selector))
  }

  /** Returns a locator's text as a key. A pin is numbered anew in each run, so the intent that it came from stands for it. */
  keyOf(locator: string): string {
    return locator.replace(/surefoot=[\d.]+read/g, (pin) => this.located.get(pin) ?? pin)
  }

  /** Hands the action a locator of the proven element, and what is left of the timeout. */
  async act<T>(ask: Ask, action: (target: Locator, timeout: number) => Promise<T>): Promise<T> {
    const { page, locator, method } = ask
    const step = ++steps
    const timeout = ask.timeout ?? defaultTimeout(page) ?? this.actionTimeout
    const end = performance.now() + timeout
    const left = (): number => (timeout > 0 ? Math.max(Math.round(end - performance.now()), 1) : 0)
    const reader = new PageReader(page, this.child.probe, locator)
    listenTo(page)

    for (;;) {
      const found = await this.find(ask, step, reader, timeout)
      const frame = found.survey ? page.mainFrame() : reader.frames[found.frame]
      const gesture = method ? ask.gesture : 'read'
      const pin = `${step}.${found.node}.${gesture}${found.survey ? `.${found.survey}` : ''}`
      const target = this.locate(ask, found, frame, reader.scriptsOff ? '' : pin)
      const run = (): Promise<T> => action(target, left())
      try {
        const result = await (found.note ? this.noted(found, run) : run())
        if (!vetoes.delete(step)) {
          if (found.survey) this.child.tell({ held: step })
          return result
        }
      } catch (error) {
        const changed = vetoes.delete(step) || (error instanceof Error && error.message.includes(stale))
        if (!changed) throw error
      }
      if (left() === 1) throw new errors.TimeoutError(`surefoot: ${ask.intent} kept changing for ${timeout}ms`)
    }
  }

  private async find(ask: Ask, step: number, reader: PageReader, timeout: number): Promise<Found> {
    const { page, intent, locator, method, hidden, signal } = ask
    const ofTest = this.info.timeout > 0 ? this.info.timeout - (performance.now() - this.began) - reportMargin : 0
    // With next to nothing left, this is more likely a hook, which has a time of its own.
    const limit = ofTest < reportMargin || (timeout > 0 && timeout < ofTest) ? timeout : Math.round(ofTest)
    const document = documents.get(page)
    const find = { step, document, intent, method, hidden, locator: locator !== undefined, timeout: limit }
    try {
      return await this.child.call<Found>({ find }, async (query, pause) => {
        signal?.throwIfAborted()
        return await reader.look(query, pause)
      })
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      // This throws Playwright's own strict mode violation, which lists the elements.
      if (error.strict) await quietly(page, async () => await locator?.isVisible())
      // A new error, so that its stack leads to the test's line.
      if (!error.timedOut) throw new Error(error.message)
      throw new errors.TimeoutError(`Timeout ${limit}ms exceeded.\n${error.message}`)
    }
  }

  private locate({ intent, locator, method }: Ask, found: Found, frame: Frame | undefined, pin: string): Locator {
    const pinned = found.node && frame?.locator(pin ? `surefoot=${pin}` : `xpath=${found.xpath}`).describe(intent)
    const target = pinned || locator?.filter()
    if (!target) throw new Error(`surefoot: no element came back for ${intent}`)
    if (method) passed.add(target)
    else this.located.set(`surefoot=${pin}`, intent)
    return target
  }

  private async noted<T>({ kind, note = '' }: Found, run: () => Promise<T>): Promise<T> {
    const type = `surefoot ${kind}`
    if (!this.info.annotations.some((one) => one.type === type && one.description === note)) {
      this.info.annotations.push({ type, description: note })
    }
    return await test.step(`${type}: ${note.split('\n')[0]}`, run, { box: true })
  }
}

function listenTo(page: Page): void {
  if (documents.has(page)) return
  documents.set(page, ++navigations)
  page.on('framenavigated', (frame) => {
    if (frame === page.mainFrame()) documents.set(page, ++navigations)
  })
  page.on('console', (message) => {
    const step = message.type() === 'debug' && /^surefoot vetoed (\d+)$/.exec(message.text())?.[1]
    if (step) vetoes.add(Number(step))
  })
}
