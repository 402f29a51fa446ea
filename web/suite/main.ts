// The probe as test suites use it. It needs no more of its driver than to be
// evaluated in a frame, and holds no policy.

import { lineage } from '../probe/dom'
import { xpathWriter } from '../probe/selectors'
import { isVisible } from '../probe/visibility'
import { listen, pinned, remember } from './pins'
import { survey } from './survey'
import { type Query, viewFrame } from './view'

const probe = {
  /** Returns what the query asks for as JSON, without the fields that are empty. The targets are what a locator found. */
  look(query: Query, targets: Element[] = []): string {
    const seen = viewFrame(query, targets)
    remember(query, seen)
    const deaf = !listen()
    const surveyed = query.survey && !deaf ? survey(query, seen.pageIndex) : undefined
    return JSON.stringify({ ...seen.data, deaf, survey: surveyed }, function (this: unknown, _, value: unknown) {
      return !value && !Array.isArray(this) ? undefined : value
    })
  },

  pinned,

  /** Returns the XPath of a frame's element, or '' if a person cannot see it. */
  placeOf(frame: Element): string {
    return isVisible(frame) && lineage(frame).every((el) => getComputedStyle(el).opacity !== '0')
      ? xpathWriter()(frame)
      : ''
  },
}

const key = Symbol.for('surefoot.suite')
if (!Object.hasOwn(globalThis, key)) Object.defineProperty(globalThis, key, { value: probe })
