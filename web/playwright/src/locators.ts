// Puts the actions of ordinary locators behind the gate. Their class is changed,
// and not each locator, so chains, frames, pop-ups and `expect` stay Playwright's own.

import type { BrowserContext, Locator, Page } from '@playwright/test'
import type { Gesture } from './engine'
import { passed, type Session } from './session'

interface Action {
  /** The position of the options among the arguments. */
  options: number
  gesture: Gesture
  method?: string
  hidden?: boolean
  /** The first argument is typed into the page. */
  types?: boolean
}

const actions: Record<string, Action> = {
  click: { options: 0, gesture: 'pointer' },
  dblclick: { options: 0, gesture: 'pointer' },
  tap: { options: 0, gesture: 'pointer' },
  hover: { options: 0, gesture: 'none', method: 'hover' },
  check: { options: 0, gesture: 'pointer', method: 'check' },
  uncheck: { options: 0, gesture: 'pointer', method: 'uncheck' },
  setChecked: { options: 1, gesture: 'pointer', method: 'check' },
  fill: { options: 1, gesture: 'keys', method: 'fill', types: true },
  clear: { options: 0, gesture: 'keys', method: 'fill' },
  type: { options: 1, gesture: 'keys', hidden: true, types: true },
  pressSequentially: { options: 1, gesture: 'keys', hidden: true, types: true },
  press: { options: 1, gesture: 'keys', hidden: true },
  selectOption: { options: 1, gesture: 'none', method: 'selectOptionFromDropdown' },
  selectText: { options: 0, gesture: 'none' },
  setInputFiles: { options: 1, gesture: 'none', hidden: true },
  focus: { options: 0, gesture: 'none', hidden: true },
  blur: { options: 0, gesture: 'none', hidden: true },
  dispatchEvent: { options: 2, gesture: 'none', hidden: true },
  drop: { options: 1, gesture: 'none' },
  dragTo: { options: 1, gesture: 'none' },
}

interface Options {
  timeout?: number
  force?: boolean
  trial?: boolean
  signal?: AbortSignal
}

type Method = (this: Locator, ...args: unknown[]) => Promise<unknown>

let session: Session | undefined
let patched = false

/** Sets the test whose locators are gated. Outside one, they behave as ever. */
export function gateLocators(current: Session | undefined): void {
  session = current
}

/** Returns the same locator, with its actions left to Playwright alone. What is chained from it is gated again. */
export function unguarded(locator: Locator): Locator {
  const copy = locator.filter()
  passed.add(copy)
  return copy
}

/** Playwright exports no classes, so they are reached through the first page. */
export function watch(context: BrowserContext): void {
  for (const page of context.pages()) patch(page)
  if (!patched) context.once('page', patch)
}

function patch(page: Page): void {
  if (patched) return
  patched = true
  const prototype = Object.getPrototypeOf(page.locator('html'))
  for (const [name, action] of Object.entries(actions)) {
    const original: Method | undefined = prototype[name]
    if (!original) continue
    prototype[name] = async function (this: Locator, ...args: unknown[]) {
      if (!session || passed.has(this)) return await original.apply(this, args)
      if (action.types) session.typed(args[0], session.keyOf(String(this)))
      return await gated(session, this, name, args, original)
    }
  }
}

async function gated(
  current: Session,
  locator: Locator,
  name: string,
  args: unknown[],
  original: Method,
): Promise<unknown> {
  const { options: at, gesture, method = 'click', hidden } = actions[name] as Action
  const options = (args[at] ?? {}) as Options
  const ask = (one: Locator, timeout: number | undefined) => ({
    page: one.page(),
    intent: current.keyOf(String(one)),
    locator: one,
    method,
    gesture: options.trial ? 'none' : gesture,
    hidden: Boolean(hidden || options.force),
    timeout,
    signal: options.signal,
  })
  const run = (target: Locator, timeout: number, first = args[0]): Promise<unknown> => {
    const given = [first, ...args.slice(1)]
    given[at] = { ...options, timeout }
    return original.apply(target, given)
  }
  const other = args[0] as Locator
  if (name !== 'dragTo' || passed.has(other))
    return await current.act(ask(locator, options.timeout), (el, left) => run(el, left))
  return await current.act(ask(locator, options.timeout), (source, timeout) =>
    // Playwright looks for the place to drop from the frame of what is dragged.
    current.act(ask(other, timeout), (place, left) =>
      inOneFrame(source, place) ? run(source, left, place) : run(unguarded(locator), left),
    ),
  )
}

function inOneFrame(a: Locator, b: Locator): boolean {
  try {
    a.and(b)
    return true
  } catch {
    return false
  }
}
