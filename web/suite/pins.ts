// Holds on to the elements that a look showed, so that an action goes to the
// very one that the gate saw, and only while it reads as it did.

import { findByPlace, xpathWriter } from '../probe/selectors'
import type { SnapshotElement } from '../probe/types'
import { type Gesture, guard, listenForInput, rowDepth, type Wording, wordingOf } from './guard'
import { recognise } from './survey'
import { type FrameView, indexWith, type Query, type Seen } from './view'

interface Look {
  query: Query
  seen: Seen[]
  /** The count of the page's changes at the time. */
  changes: number
  /** The element as the gate passed it in each of the step's tries. */
  passed: Set<Seen['data']>
  /** The same for its text. */
  wordings: Wording[]
  /** What the locator found, as the guard reads it. */
  target: Reading | undefined
}

interface Reading {
  face: Element
  xpath: string
  depth: number
  was: Wording
}

/** Names an element of a step's look. With a survey, the node counts that survey's controls. */
export interface Pin {
  step: number
  node: number
  survey?: number
}

// An action follows its look at once, while what was located may be read until the test ends.
const mostActing = 8
const mostReading = 200

const looks = new Map<number, Look>()
let changes = 0
const observer = new MutationObserver(() => changes++)

export function remember(query: Query, { seen, roots, target }: Pick<FrameView, 'seen' | 'roots' | 'target'>): void {
  for (const root of roots) {
    observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true })
  }
  const { passed = new Set<Seen['data']>(), wordings = [] } = looks.get(query.step) ?? {}
  looks.set(query.step, { query, seen, changes: changesNow(), passed, wordings, target: target && read(target) })
  const alike = [...looks].filter(([, look]) => look.query.reading === query.reading)
  for (const [step] of alike.slice(0, -(query.reading ? mostReading : mostActing))) looks.delete(step)
}

function changesNow(): number {
  if (observer.takeRecords().length > 0) changes++
  return changes
}

function read({ face, data }: Seen): Reading {
  const depth = rowDepth(face, data)
  return { face, xpath: xpathWriter()(face), depth, was: wordingOf(face, depth) }
}

function find({ step, node, survey }: Pin): [Look, Seen] | [] {
  const wanted = survey ? predicted(step, survey, node) : node
  const look = looks.get(step)
  const seen = look?.seen.find(({ data }) => data.ref?.node === wanted)
  if (!look || !seen) return []
  look.seen = [seen]
  return [look, seen]
}

/** Returns the element of a step's look, or nothing if it is gone or has changed. */
export function pinned(pin: Pin): Element | undefined {
  const [look, seen] = find(pin)
  if (!look || !seen) return undefined
  if (look.query.reading) return seen.face.isConnected ? seen.face : replacement(look.query, seen)
  look.passed.add(seen.data)
  return seen.face.isConnected && intact(look, seen) ? seen.face : undefined
}

/** Guards the next input to the element. It resolves to whether that was stopped. */
export function arm(pin: Pin, gesture: Gesture): Promise<boolean> {
  const [look, seen] = find(pin)
  if (!look || !seen) return Promise.resolve(false)
  const reading = look.target?.face === seen.face ? look.target : read(seen)
  look.wordings.push(reading.was)
  const unsteady = (word: string): boolean => look.wordings.some(({ own, row }) => ![...own, ...row].includes(word))
  listenForInput()
  return guard(pin.step, { ...reading, gesture, unsteady })
}

/** Makes the look of a step that was checked against a survey. Returns the node, or 0 if anything differs. */
function predicted(step: number, survey: number, control: number): number {
  const now = looks.has(step) ? undefined : recognise(survey, control - 1)
  if (now) remember({ ...now.query, step }, { ...now, target: undefined })
  return looks.get(step)?.seen[0]?.data.ref?.node ?? 0
}

/**
 * Reports whether the element reads as the gate saw it. A word that differed between two tries that
 * the gate both passed, such as a running clock, may differ again, or the element would never be acted on.
 */
function intact(look: Look, { face, data }: Seen): boolean {
  if (changesNow() === look.changes) return true
  const pageIndex = indexWith(look.query, [face])
  // An intent may have found a part of a control, such as the cross on a tag.
  const subject = (data.role === 'generic' ? pageIndex.known(face) : undefined) ?? pageIndex.subjectOf(face)
  const now = subject && pageIndex.describe(subject)
  const parts = ['role', 'name', 'row', 'heading', 'nameAttr', 'href'] as const
  if (!now) return false
  return parts.every((part) => {
    const wordsOf = (one: Seen['data']): string[] => one[part]?.split(' ').filter(Boolean) ?? []
    const [was, is] = [wordsOf(data), wordsOf(now)]
    const steady = was.filter((word) => [...look.passed].every((one) => wordsOf(one).includes(word)))
    if (steady.length === was.length) return was.join(' ') === is.join(' ')
    return steady.every((word) => is.includes(word)) && is.length <= was.length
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
