// The locators that the program proposes for an element, as objects and as code.

import type { Locator } from '@playwright/test'
import { partsOf, sendQuietly } from './internals'
import type { Scope } from './origins'
import { inFrameOf } from './selector'
import type { Step } from './step'

/** internal/front/suite/fix has the same shape in Go. */
export interface Call {
  method: 'getByRole' | 'getByLabel' | 'getByTestId' | 'getByPlaceholder' | 'getByText' | 'locator'
  text: string
  name?: string
  hasText?: string
  exact?: boolean
}

export type Proposal = Call[]

export function build(scope: Scope, proposal: Proposal): Locator {
  return proposal.reduce((from: Scope, { method, text, name, hasText, exact }) => {
    const make = from[method] as (text: string, options: object) => Locator
    const found = make.call(from, text, { name, exact })
    return hasText ? found.filter({ hasText }) : found
  }, scope) as Locator
}

/** Reports whether the locator finds one element, and that is the pinned one. */
export async function findsOnly(locator: Locator, pin: string): Promise<boolean> {
  const { frame, selector } = partsOf(locator)
  const count = async (of: string): Promise<unknown> => (await sendQuietly(frame, 'queryCount', { selector: of })).value
  try {
    return (await count(selector)) === 1 && (await count(`${selector} >> internal:and=${JSON.stringify(pin)}`)) === 1
  } catch {
    return false // the pin is not known in that frame, or its element has changed
  }
}

/** Returns the code of the first proposal that finds only the pinned element in the whole of a step's frame. */
export async function firstInFrame(step: Step, proposals: Proposal[], pin: string): Promise<string | undefined> {
  for (const proposal of proposals) {
    const { selector } = partsOf(build(step.frame, proposal))
    if (await findsOnly(step.frame.locator(inFrameOf(step.selector, selector)), pin)) return code(proposal)
  }
  return undefined
}

export function code(proposal: Proposal, mark = "'"): string {
  const calls = proposal.map(({ method, text, name, hasText, exact }) => {
    const options = [name && `name: ${quote(name, mark)}`, exact && 'exact: true'].filter(Boolean).join(', ')
    const filter = hasText ? `.filter({ hasText: ${quote(hasText, mark)} })` : ''
    return `${method}(${quote(text, mark)}${options && `, { ${options} }`})${filter}`
  })
  return calls.join('.')
}

/** Returns a string literal. What cannot be seen, or would turn the line around in an editor, is escaped. */
function quote(text: string, mark: string): string {
  const escaped = text
    .replaceAll(/[\\'"]/g, (sign) => (sign === mark || sign === '\\' ? `\\${sign}` : sign))
    .replaceAll(/[\p{C}\p{Zl}\p{Zp}]/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`)
  return mark + escaped + mark
}
