// One element that a test wants.

import type { Frame } from '@playwright/test'
import type { Action } from './actions'
import type { Position } from './internals'

export interface Step {
  number: number
  /** The frame that the selector starts from. */
  frame: Frame
  /** A locator's selector, or that of an intent's scope. It is '' for an intent on the whole page. */
  selector: string
  isLocator: boolean
  /** The test's own object, if it has used one, and not only a selector. */
  locator?: object | undefined
  /** Plain words, or the text of the locator. */
  words: string
  /** The text of an intent's scope. */
  within: string
  /** There is none for an element that is only read. */
  action: Action | undefined
  /** What the driver adds to each query. web/suite/view.ts has the meaning of each field. */
  query: { needs?: Action['needs']; first?: boolean; within?: boolean }
  /** It may show only during the drag, and is then not looked at. */
  isDropTarget?: boolean
  stack: Position[]
}

// What a page keeps is numbered by step, and a page may outlive a test.
let steps = 0

export function newStep(step: Omit<Step, 'number'>): Step {
  return { ...step, number: ++steps }
}
