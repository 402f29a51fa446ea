// Remembers the call that made each locator, as a page object makes it far from where it is used.

import { fileURLToPath } from 'node:url'
import type { BrowserContext, Frame, FrameLocator, Locator, Page } from '@playwright/test'
import { onSelectorRead, type Position } from './internals'

/** What locators are made from. */
export type Scope = Page | Frame | FrameLocator | Locator

export interface Origin {
  scope: Scope
  method: string
  args: unknown[]
  /** Its stack is put into words only if it is read. */
  trace: { stack?: string }
}

const makers = /^(getBy[A-Z]\w*|locator|frameLocator|contentFrame|owner|filter|visible|first|last|nth|and|or|describe)$/
// Enough to get past our own frames to a helper and its caller.
const deepest = 8

const origins = new WeakMap<object, Origin>()
// One of these methods calls others, and only the outermost is the test's.
let inside = false

let recording = false
/** An action is only a selector by the time that it is seen, and several locators may have the same. */
const lastRead = new Map<string, WeakRef<object>>()
const mostSelectors = 1000

/** Playwright exports no classes, so they are reached through the first page. */
export function recordOrigins(context: BrowserContext): void {
  for (const page of context.pages()) record(page)
  if (!recording) context.once('page', record)
}

/** Returns the locator whose action has the selector. Ask as the action is sent. */
export function locatorOf(selector: string): object | undefined {
  return lastRead.get(selector)?.deref()
}

function noteRead(locator: object, selector: string): void {
  if (inside) return
  if (lastRead.size > mostSelectors) lastRead.clear()
  lastRead.set(selector, new WeakRef(locator))
}

function record(page: Page): void {
  if (recording) return
  recording = true
  for (const one of [page, page.mainFrame(), page.locator('html'), page.frameLocator('iframe')]) {
    const prototype = Object.getPrototypeOf(one)
    for (const method of Object.getOwnPropertyNames(prototype).filter((name) => makers.test(name))) {
      const original: (this: Scope, ...args: unknown[]) => object = prototype[method]
      prototype[method] = function make(this: Scope, ...args: unknown[]): object {
        if (inside) return original.apply(this, args)
        const limit = Error.stackTraceLimit
        inside = true
        try {
          const made = original.apply(this, args)
          const trace = {}
          Error.stackTraceLimit = deepest
          Error.captureStackTrace(trace, make)
          origins.set(made, { scope: this, method, args, trace })
          onSelectorRead(made, noteRead)
          return made
        } finally {
          inside = false
          Error.stackTraceLimit = limit
        }
      }
    }
  }
}

/** Returns the calls that made a locator, from the first to the last. */
export function originsOf(made: object): Origin[] {
  const origin = origins.get(made)
  return origin ? [...originsOf(origin.scope), origin] : []
}

/** Returns where a call was made, and then where its callers were. Playwright has mapped them to the source. */
export function positionsOf({ trace }: Origin): Position[] {
  return (trace.stack ?? '').split('\n').flatMap((frame) => {
    const [, named, line, column] = /^\s*at (?:async )?(?:[^(/\\]*\()?(.+):(\d+):(\d+)\)?$/.exec(frame) ?? []
    const file = named?.startsWith('file:') ? fileURLToPath(named) : named
    return file && !file.startsWith(__dirname) ? [{ file, line: Number(line), column: Number(column) }] : []
  })
}
