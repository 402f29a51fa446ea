// The outline of every control, against which Go checks later steps without a round trip. Such a
// check holds only while the outlines that it used are exactly unchanged.

import { findByPlace } from '../probe/selectors'
import type { SnapshotElement } from '../probe/types'
import { PageIndex, type Subject } from './pageindex'
import type { FrameView, Query } from './view'

type Outline = Partial<SnapshotElement>

// Beyond this, a survey costs more than the looks that it is likely to save.
const mostControls = 300

let last: { query: Query; controls: Outline[]; places: string[] } | undefined

/** Returns the survey as Go reads it, or nothing for a page that is too large or not yet whole. */
export function survey(query: Query, pageIndex: PageIndex): object | undefined {
  last = undefined
  const subjects = pageIndex.allControls()
  if (subjects.length > mostControls || document.readyState === 'loading') return undefined
  const controls = subjects.map((subject) => pageIndex.outline(subject))
  const places = subjects.map((subject) => pageIndex.placeOf(subject))
  last = { query, controls, places }
  return { number: query.survey, controls: controls.map((outline, i) => ({ ...outline, xpath: places[i] })) }
}

/**
 * Looks afresh for a survey's control. It must be in its place and read the same, and Go must have seen every
 * other control with its name.
 */
export function recognise(
  number: number,
  index: number,
): (Pick<FrameView, 'seen' | 'roots'> & { query: Query }) | undefined {
  const was = last?.controls[index]
  const xpath = last?.places[index]
  if (!last || last.query.survey !== number || !was || !xpath) return undefined
  const { query, controls } = last
  const pageIndex = new PageIndex(query, new Set())
  const [el] = findByPlace({ xpath }, pageIndex.drawn.roots)[0]?.[1] ?? []
  const namesakes = pageIndex.namesakes(was.role ?? '', new Set([was.name ?? '']))
  const subject = namesakes.find(({ control }) => control.el === el)
  const words = (one: Subject): string => JSON.stringify(pageIndex.outline(one))
  if (!subject || words(subject) !== JSON.stringify(was)) return undefined
  const others = new Set(
    controls.filter((one) => one !== was && one.name === was.name).map((one) => JSON.stringify(one)),
  )
  if (!namesakes.every((one) => one === subject || others.has(words(one)))) return undefined
  const seen = [{ subject, face: subject.control.scope.el, data: pageIndex.describe(subject) }]
  return { query, seen, roots: pageIndex.drawn.roots }
}
