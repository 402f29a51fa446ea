// The `intent` fixture.

import type { Locator, Page } from '@playwright/test'
import { Gate } from './gate'
import { defaultTimeout, partsOf } from './internals'
import { Requests } from './requests'
import { intentPart } from './selector'
import type { Session } from './session'

type Options<Action extends 'click' | 'check' | 'hover'> = Parameters<Locator[Action]>[0]

/** Actions on elements that are named in plain words, such as "Archive for invoice 1002". The options are Playwright's. */
export interface Intent {
  click(what: string, options?: Options<'click'>): Promise<void>
  fill(what: string, value: string, options?: Parameters<Locator['fill']>[1]): Promise<void>
  /** Chooses in a dropdown: by value or label in a native `<select>`, and by label in any other. */
  select(what: string, ...choice: Parameters<Locator['selectOption']>): Promise<string[]>
  check(what: string, options?: Options<'check'>): Promise<void>
  uncheck(what: string, options?: Options<'check'>): Promise<void>
  hover(what: string, options?: Options<'hover'>): Promise<void>
  press(what: string, key: string, options?: Parameters<Locator['press']>[1]): Promise<void>
  /** Returns a locator of the element for assertions. It fails if there is no such element. */
  locate(what: string, options?: { timeout?: number }): Promise<Locator>
  /** Returns the same actions for another page, such as a pop-up. */
  on(page: Page): Intent
  /** Returns the same actions for what is inside the locator's one element, such as the root of a page object. */
  within(part: Locator): Intent
}

/** The scope is a page, or a locator of a part of one. */
export function intentsFor(session: Session, page: Page, scope?: Locator): Intent {
  Requests.of(page.context())

  /** The gate knows this locator as the action leaves, and puts the element in its place. */
  function the(verb: string, what: string): Locator {
    if (typeof what !== 'string') {
      throw new TypeError(`surefoot: intent.${verb} takes words, such as "the checkout button"`)
    }
    return (scope ?? page).locator(intentPart).describe(what)
  }

  return {
    click: async (what, options) => await the('click', what).click(options),
    check: async (what, options) => await the('check', what).check(options),
    uncheck: async (what, options) => await the('uncheck', what).uncheck(options),
    hover: async (what, options) => await the('hover', what).hover(options),
    press: async (what, key, options) => await the('press', what).press(key, options),
    select: async (what, values, options) => await the('select', what).selectOption(values, options),
    fill: async (what, value, options) => await the('fill', what).fill(value, options),
    async locate(what, { timeout = defaultTimeout(page) ?? 0 } = {}) {
      const { frame } = partsOf(the('locate', what))
      const step = session.intentStep(frame, what, scope ? partsOf(scope).selector : '', undefined, [])
      return await new Gate(session, step, { timeout }).pass(async (target) => {
        session.noteLocated(target.selector, what)
        return target.frame.locator(target.selector)
      })
    },
    on: (other) => intentsFor(session, other),
    within(part) {
      if (typeof part?.page !== 'function') throw new TypeError('surefoot: intent.within takes a locator')
      return intentsFor(session, part.page(), part)
    },
  }
}
