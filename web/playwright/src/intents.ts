// The `intent` fixture.

import type { Locator, Page } from '@playwright/test'
import type { Gesture } from './engine'
import type { Session } from './session'

type Options<Action extends 'click' | 'check' | 'hover'> = Parameters<Locator[Action]>[0]

/** Actions on elements that are named in plain words, such as "Archive for invoice 1002". The options are Playwright's. */
export interface Intent {
  click(what: string, options?: Options<'click'>): Promise<void>
  fill(what: string, value: string, options?: Parameters<Locator['fill']>[1]): Promise<void>
  /** Chooses in a native `<select>`, by value or label. */
  select(what: string, ...choice: Parameters<Locator['selectOption']>): Promise<string[]>
  check(what: string, options?: Options<'check'>): Promise<void>
  uncheck(what: string, options?: Options<'check'>): Promise<void>
  hover(what: string, options?: Options<'hover'>): Promise<void>
  press(what: string, key: string, options?: Parameters<Locator['press']>[1]): Promise<void>
  /** Returns a locator of the element for assertions. It fails if there is no such element. */
  locate(what: string, options?: { timeout?: number }): Promise<Locator>
  /** Returns the same actions for another page, such as a pop-up. */
  on(page: Page): Intent
}

export function intentsFor(session: Session, page: Page): Intent {
  async function act<T>(
    verb: string,
    what: string,
    [method, gesture]: [string | undefined, Gesture],
    options: { timeout?: number; trial?: boolean; signal?: AbortSignal } | undefined,
    action: (target: Locator, timeout: number) => Promise<T>,
  ): Promise<T> {
    if (typeof what !== 'string')
      throw new TypeError(`surefoot: intent.${verb} takes words, such as "the checkout button"`)
    const { timeout, trial, signal } = options ?? {}
    const ask = { page, intent: what, gesture: trial ? 'none' : gesture, timeout, signal, ...(method && { method }) }
    // No step is added: Playwright's own shows the intent, and another would cost as much as the check.
    return await session.act(ask, action)
  }

  return {
    click: (what, o) => act('click', what, ['click', 'pointer'], o, (el, timeout) => el.click({ ...o, timeout })),
    check: (what, o) => act('check', what, ['check', 'pointer'], o, (el, timeout) => el.check({ ...o, timeout })),
    uncheck: (what, o) =>
      act('uncheck', what, ['uncheck', 'pointer'], o, (el, timeout) => el.uncheck({ ...o, timeout })),
    hover: (what, o) => act('hover', what, ['hover', 'none'], o, (el, timeout) => el.hover({ ...o, timeout })),
    press: (what, key, o) =>
      act('press', what, ['press', 'keys'], o, (el, timeout) => el.press(key, { ...o, timeout })),
    select: (what, values, o) =>
      act('select', what, ['selectOptionFromDropdown', 'none'], o, (el, timeout) =>
        el.selectOption(values, { ...o, timeout }),
      ),
    fill(what, value, o) {
      session.typed(value, String(what))
      return act('fill', what, ['fill', 'keys'], o, (el, timeout) => el.fill(value, { ...o, timeout }))
    },
    locate: (what, o) => act('locate', what, [undefined, 'none'], o, async (el) => el),
    on: (other) => intentsFor(session, other),
  }
}
