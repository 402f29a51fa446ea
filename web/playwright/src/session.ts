// One attempt at one test, as the program knows it.

import { setTimeout as sleep } from 'node:timers/promises'
import { type Frame, type Page, type TestInfo, test } from '@playwright/test'
import type { Action } from './actions'
import type { Child, Look } from './child'
import { fixFor } from './fixes'
import type { Position } from './internals'
import type { Proposal } from './proposals'
import { split } from './selector'
import { newStep, type Step } from './step'
import { Suggestions } from './suggestions'

/** The program's ruling. With no node, the locator runs by itself. */
export interface Found {
  frame?: number
  node?: number
  tag?: string
  /** The locator itself finds the element. */
  own?: boolean
  /** It needs no check as the input arrives. */
  trusted?: boolean
  /** There is nothing to check it against, so it is to be learned beside the action. */
  watch?: boolean
  kind?: string
  note?: string
  /** Set when the element was predicted from an earlier look, which holds only if the page still reads the same. */
  survey?: number
  /** Set when the locator is broken, and one of these is to replace it. */
  proposals?: Proposal[]
}

interface Begun {
  dir: string
  known: Record<string, number>
}

// A step that has no timeout gives up this long before its test does, so that it can say why.
const reportMargin = 500
// A test that is only watched waits this long for the program to store what it saw.
const endLimit = 5000

/** The number of what each page shows, which is new after each navigation. */
const documents = new WeakMap<Page, number>()
let navigations = 0
const warned = new Set<string>()

export class Session {
  gatesLocators = false
  readonly suggestions: Suggestions
  private readonly root: string
  /** The intents behind the locators that were located, by their pins. */
  private readonly located = new Map<string, string>()
  private readonly values = new Set<string>()
  private readonly began = performance.now()
  private readonly begun: Promise<Begun>
  private known = new Map<string, number>()
  private usedIntents = false

  constructor(
    private readonly child: Child,
    private readonly info: TestInfo,
    /** Set in the mode report, in which nothing that goes wrong here may reach the test. */
    readonly onlyWatches: boolean,
    readonly testId: string,
    begin: { root: string },
  ) {
    this.root = begin.root
    this.suggestions = new Suggestions(child, info, testId)
    this.begun = child.call<Begun>({ begin })
    this.begun.then(
      ({ known }) => {
        this.known = new Map(Object.entries(known))
      },
      () => {},
    )
  }

  /** Throws if the program cannot serve the test. */
  async ready(): Promise<void> {
    await this.begun
  }

  /** Returns what the reporter is to know of the test. */
  async end(passed: boolean): Promise<object | undefined> {
    const ending = Promise.all([this.begun, this.child.call<object>({ end: { passed } })])
    const outcome = ending.then(([{ dir }, counts]) => ({ ...counts, dir }))
    // A test that has failed with the program's error is not given it twice.
    if (!this.onlyWatches || this.usedIntents) return await (passed ? outcome : outcome.catch(() => undefined))
    const late = this.child.isLate ? Promise.resolve() : sleep(endLimit, undefined, { ref: false })
    this.child.isLate = true
    const settled = outcome.catch(warn).finally(() => {
      this.child.isLate = false
    })
    return await Promise.race([settled, late.then(() => undefined)])
  }

  /** Keeps a value out of the cache and the log, from the next step on. */
  typed(value: string, where: string): void {
    this.values.add(value)
    this.child.tell({ typed: { value, where } })
  }

  /** The same for text that is typed by other means than a locator or an intent. */
  typedElsewhere(value: string, selector: string): void {
    if (!this.values.has(value)) this.typed(value, this.withIntents(selector))
  }

  /** Returns a locator's text, which is its key. */
  textOf(frame: Frame, selector: string): string {
    return this.withIntents(String(frame.locator(selector)))
  }

  noteLocated(selector: string, words: string): void {
    for (const [pin] of selector.matchAll(/surefoot=[\d.]+read/g)) this.located.set(pin, words)
  }

  /** A pin is numbered anew in each run, so the intent that it came from stands for it. */
  private withIntents(text: string): string {
    return text.replace(/surefoot=[\d.]+read/g, (pin) => this.located.get(pin) ?? pin)
  }

  intentStep(frame: Frame, words: string, scope: string, action: Action | undefined, stack: Position[]): Step {
    this.usedIntents = true
    const within = scope && this.textOf(frame, scope)
    return newStep({
      frame,
      selector: scope,
      isLocator: false,
      words,
      within,
      action,
      query: { within: !!scope },
      stack,
    })
  }

  /** Reports whether the cache is likely to have the step, which then needs only a narrow look. Ask once for each step. */
  knows({ words }: Step): boolean {
    const left = this.known.get(words) ?? 0
    this.known.set(words, left - 1)
    return left > 0
  }

  beginWatching(step: Step): void {
    this.child.tell({ watch: messageOf(step, 0) })
  }

  observe(step: Step, view: object, whole: boolean): void {
    this.child.call<string>({ observe: { step: step.number, whole, sights: [view] } }).then(
      (note) => note && this.annotate('miss', note),
      () => {},
    )
  }

  async find(step: Step, timeout: number, look: Look): Promise<Found> {
    await this.begun
    return await this.child.call<Found>({ find: messageOf(step, timeout) }, look)
  }

  /** Tells how the code of a healed locator should change. A failure here must not cost the heal. */
  async proposeFix(step: Step, { node, proposals }: Found): Promise<void> {
    if (!node || !proposals) return
    const failed = { problem: 'new locators could not be tried on its page; run the test again' }
    const fix = await fixFor(step, node, proposals, this.root).catch(() => failed)
    this.child.tell({ fixed: { step: step.number, fix } })
  }

  /** Tells that the page was as a survey had it. */
  confirm(step: Step): void {
    this.child.tell({ held: step.number })
  }

  /** Returns a step's timeout, or what is left of the test's if that is less. */
  limitOf(timeout: number): number {
    const ofTest = this.info.timeout > 0 ? this.info.timeout - (performance.now() - this.began) - reportMargin : 0
    // With next to nothing left, this is more likely a hook, which has a time of its own.
    return ofTest < reportMargin || (timeout > 0 && timeout < ofTest) ? timeout : Math.round(ofTest)
  }

  /** Shows a heal or a miss in the report. */
  async note({ stack: [location] }: Step, { kind = '', note }: Found): Promise<void> {
    if (!note) return
    this.annotate(kind, note)
    const title = `surefoot ${kind}: ${note.split('\n')[0]}`
    // A test that has ended takes no more steps.
    await (async () => await test.step(title, () => {}, location ? { location } : { box: true }))().catch(() => {})
  }

  private annotate(kind: string, description: string): void {
    const type = `surefoot ${kind}`
    if (!this.info.annotations.some((one) => one.type === type && one.description === description)) {
      this.info.annotations.push({ type, description })
    }
  }
}

/** Says once in each worker why the tests run unwatched. */
export function warn(error: unknown): undefined {
  const message = error instanceof Error ? error.message : String(error)
  if (!warned.has(message)) process.stderr.write(`${message}\nsurefoot: the tests go on, unwatched\n`)
  warned.add(message)
}

function messageOf(
  { number, frame, selector, isLocator, words, within, action, stack }: Step,
  timeout: number,
): object {
  const common = { step: number, intent: words, method: action?.method, timeout }
  if (!isLocator) return { ...common, within, document: documentOf(frame.page()) }
  return { ...common, locator: true, selector: split(selector), files: [...new Set(stack.map(({ file }) => file))] }
}

function documentOf(page: Page): number | undefined {
  if (!documents.has(page)) {
    documents.set(page, ++navigations)
    page.on('framenavigated', (frame) => {
      if (frame === page.mainFrame()) documents.set(page, ++navigations)
    })
  }
  return documents.get(page)
}
