// The outline of every control, from which Go rules on later steps without a look.
// Such a ruling holds only while what it rested on reads the same, to the letter.

import { findByPlace } from '../probe/selectors'
import type { SnapshotElement } from '../probe/types'
import { Scene, type Subject } from './scene'
import type { Query, Sight } from './sight'

type Outline = Partial<SnapshotElement>

// Beyond this, a survey costs more than the looks that it is likely to save.
const mostControls = 300

let last: { query: Query; controls: Outline[]; places: string[] } | undefined

/** Returns the survey as Go reads it, or nothing for a page that is too large or not yet whole. */
export function survey(query: Query, scene: Scene): object | undefined {
  last = undefined
  const subjects = scene.allControls()
  if (subjects.length > mostControls || document.readyState === 'loading') return undefined
  const controls = subjects.map((subject) => scene.outline(subject))
  const places = subjects.map((subject) => scene.placeOf(subject))
  last = { query, controls, places }
  return { number: query.survey, controls: controls.map((outline, i) => ({ ...outline, xpath: places[i] })) }
}

/** Looks afresh for a survey's control. It must be in its place and read the same, and have no namesake that Go has not seen. */
export function recognise(
  number: number,
  index: number,
): (Pick<Sight, 'seen' | 'roots'> & { query: Query }) | undefined {
  const was = last?.controls[index]
  const xpath = last?.places[index]
  if (!last || last.query.survey !== number || !was || !xpath) return undefined
  const { query, controls } = last
  const scene = new Scene(query, new Set())
  const [el] = findByPlace({ xpath }, scene.drawn.roots)[0]?.[1] ?? []
  const namesakes = scene.namesakes(was.role ?? '', new Set([was.name ?? '']))
  const subject = namesakes.find(({ control }) => control.el === el)
  const words = (one: Subject): string => JSON.stringify(scene.outline(one))
  if (!subject || words(subject) !== JSON.stringify(was)) return undefined
  const others = new Set(
    controls.filter((one) => one !== was && one.name === was.name).map((one) => JSON.stringify(one)),
  )
  if (!namesakes.every((one) => one === subject || others.has(words(one)))) return undefined
  const seen = [{ subject, face: subject.control.scope.el, data: scene.describe(subject) }]
  return { query, seen, roots: scene.drawn.roots }
}
