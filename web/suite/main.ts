// The probe as test suites use it. It needs no more of its driver than to be
// evaluated in a frame, and holds no policy.

import { lineage } from '../probe/dom'
import { xpathWriter } from '../probe/selectors'
import { isVisible } from '../probe/visibility'
import { release } from './guard'
import { dropdownPart, findOption } from './options'
import { arm, pinned, remember } from './pins'
import { survey } from './survey'
import { type Query, viewFrame } from './view'
import { watch } from './watch'

/** Returns what the query asks for as JSON, without the fields that are empty. The targets are what a locator found. */
function look(query: Query, targets: Element[] = []): string {
  const seen = viewFrame(query, targets)
  if (!query.watching) remember(query, seen)
  const surveyed = query.survey ? survey(query, seen.pageIndex) : undefined
  return JSON.stringify({ ...seen.data, survey: surveyed }, function (this: unknown, _, value: unknown) {
    return !value && !Array.isArray(this) ? undefined : value
  })
}

const probe = {
  look,
  watch: (query: Query, found: Element[]) => watch(query, found, (targets) => look(query, targets)),
  pinned,
  arm,
  release,
  findOption,
  dropdownPart,
  xpathOf: (el: Element | undefined) => (el ? xpathWriter()(el) : ''),

  /** Returns the XPath of a frame's element, or '' if a person cannot see it. */
  placeOf([frame]: Element[]): string {
    return frame && isVisible(frame) && lineage(frame).every((el) => getComputedStyle(el).opacity !== '0')
      ? xpathWriter()(frame)
      : ''
  },
}

export type Probe = typeof probe

const key = Symbol.for('surefoot.suite')
if (!Object.hasOwn(globalThis, key)) Object.defineProperty(globalThis, key, { value: probe })
