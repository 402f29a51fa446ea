// Holds on to the elements that a look showed, so that an action goes to the
// very one that the gate saw, and only while it reads as it did.

import { lineage } from '../probe/dom'
import { findByPlace } from '../probe/selectors'
import type { SnapshotElement } from '../probe/types'
import { recognise } from './survey'
import { type FrameView, indexWith, type Query, type Seen } from './view'

interface Look {
  query: Query
  seen: Seen[]
  /** The count of the page's changes at the time. */
  changes: number
  /** The element as the gate passed it in each of the step's tries. */
  passed: Set<Seen['data']>
}

/** What an action sends. "none" is not watched as it arrives. */
type Gesture = 'pointer' | 'keys' | 'none'

// An action follows its look at once, while what was located may be read until the test ends.
const mostActing = 8
const mostReading = 200

const looks = new Map<number, Look>()
let changes = 0
const observer = new MutationObserver(() => changes++)

export function remember(query: Query, { seen, roots }: Pick<FrameView, 'seen' | 'roots'>): void {
  for (const root of roots) {
    observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true })
  }
  armed = undefined
  vetoed = false
  looks.set(query.step, { query, seen, changes: changesNow(), passed: looks.get(query.step)?.passed ?? new Set() })
  const alike = [...looks].filter(([, look]) => look.query.reading === query.reading)
  for (const [step] of alike.slice(0, -(query.reading ? mostReading : mostActing))) looks.delete(step)
}

function changesNow(): number {
  if (observer.takeRecords().length > 0) changes++
  return changes
}

/** Returns the element of a step's look, or nothing if it is gone or has changed. */
export function pinned(step: number, node: number, gesture: Gesture): Element | undefined {
  const look = looks.get(step)
  const seen = look?.seen.find(({ data }) => data.ref?.node === node)
  if (!look || !seen) return undefined
  look.seen = [seen]
  if (look.query.reading) return seen.face.isConnected ? seen.face : replacement(look.query, seen)
  look.passed.add(seen.data)
  if (!seen.face.isConnected || !intact(look, seen, false)) return undefined
  if (gesture === 'pointer' || gesture === 'keys') armed = { look, seen, gesture }
  return seen.face
}

/** Makes the look of a step that was checked against a survey. Returns the node, or 0 if anything differs. */
function predicted(step: number, survey: number, control: number): number {
  const now = looks.has(step) ? undefined : recognise(survey, control - 1)
  if (now) remember({ ...now.query, step }, now)
  return looks.get(step)?.seen[0]?.data.ref?.node ?? 0
}

/**
 * Reports whether the element reads as the gate saw it. A word that differed between two tries that
 * the gate both passed, such as a running clock, may differ again, or the element would never be acted on.
 */
function intact(look: Look, { face, data }: Seen, mayGrow: boolean): boolean {
  if (changesNow() === look.changes) return true
  const pageIndex = indexWith(look.query, [face])
  const subject = pageIndex.subjectOf(face)
  const now = subject && pageIndex.describe(subject)
  const parts = ['role', 'name', 'row', 'heading', 'nameAttr', 'href'] as const
  if (!now) return false
  return parts.every((part) => {
    const wordsOf = (one: Seen['data']): string[] => one[part]?.split(' ').filter(Boolean) ?? []
    const [was, is] = [wordsOf(data), wordsOf(now)]
    const steady = was.filter((word) => [...look.passed].every((one) => wordsOf(one).includes(word)))
    if (!mayGrow && steady.length === was.length) return was.join(' ') === is.join(' ')
    return steady.every((word) => is.includes(word)) && (mayGrow || is.length <= was.length)
  })
}

/** A page that draws itself anew replaces what was located. Its text and sums may change, but not what it stands for. */
function replacement(query: Query, seen: Seen): Element | undefined {
  const pageIndex = indexWith(query, [])
  const [el] = findByPlace({ xpath: seen.data.xpath ?? '' }, pageIndex.drawn.roots)[0]?.[1] ?? []
  const subject = el && pageIndex.known(el)
  if (!subject) return undefined
  const now = pageIndex.describe(subject)
  const same = (part: keyof SnapshotElement): boolean => now[part] === seen.data[part]
  const alone = now.name !== '' && pageIndex.namesakes(now.role, new Set([now.name])).length === 1
  const lone = alone && !el.closest('tbody tr, li, article, [role=row], [role=listitem]')
  if (!same('role') || !same('name') || !same('heading') || !same('id') || !(same('row') || lone)) return undefined
  seen.face = el
  return el
}

let armed: { look: Look; seen: Seen; gesture: Gesture } | undefined
let vetoed = false

const pointerEvents = [
  'pointerdown',
  'mousedown',
  'touchstart',
  'pointerup',
  'mouseup',
  'touchend',
  'click',
  'dblclick',
]
const keyEvents = ['keydown', 'keypress', 'beforeinput']

/** The last check, as the input arrives. Hover and focus may add words, such as a tip, but take none away. */
function guard(event: Event): void {
  if (!event.isTrusted) return
  const gesture = keyEvents.includes(event.type) ? 'keys' : 'pointer'
  if (armed?.gesture === gesture) {
    const { look, seen } = armed
    const [first] = event.composedPath()
    if (!(first instanceof Element) || !lineage(first).includes(seen.face)) return
    armed = undefined
    vetoed = !intact(look, seen, true)
    if (vetoed) dispatchEvent(new CustomEvent('surefoot:vetoed', { detail: String(look.query.step) }))
  }
  if (!vetoed) return
  event.preventDefault()
  event.stopImmediatePropagation()
}

/** Answers the driver's selector engine, which lives in another world and shares only events with this one. */
function answer(event: Event): void {
  event.stopImmediatePropagation()
  event.preventDefault()
  const [step, number, gesture, survey] = String((event as CustomEvent).detail).split('.')
  const node = survey ? predicted(Number(step), Number(survey), Number(number)) : Number(number)
  pinned(Number(step), node, gesture as Gesture)?.dispatchEvent(new Event('surefoot:here', { composed: true }))
}

function disarm(): void {
  armed = undefined
}

/** Listens again, as a rewritten document forgets its listeners. Reports whether they run: with scripts off they do not. */
export function listen(): boolean {
  for (const type of [...pointerEvents, ...keyEvents]) addEventListener(type, guard, { capture: true, passive: false })
  addEventListener('input', disarm, true)
  addEventListener('surefoot:where', answer, true)
  return !dispatchEvent(new CustomEvent('surefoot:where', { cancelable: true }))
}
