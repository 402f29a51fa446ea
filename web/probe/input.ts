// Prepares input: proves that the element is as the last look showed it, and arms the guard.

import { coverAround, pointOn, pointThrough } from './aim'
import { fieldValue } from './describe'
import { focused, has, shadowOf, textIn, tidy } from './dom'
import { actionOf } from './forms'
import { arm } from './guard'
import { briefSurvey, redescribe, type Survey, survey } from './look'
import { readingSurvey } from './reading'
import { anyByRef, byRef } from './refs'
import { isDisabled, roleOf, takesText } from './roles'
import type { Brief, Point, Query, Refusal, Snapshot, SnapshotElement } from './types'
import { covers } from './walk'
import { changedSinceRead, markRead, reportNewText } from './watch'

export type Gesture = 'click' | 'submit' | 'type' | 'key' | 'hover' | 'set'
type Aim = Point | { refusal: Refusal }

let last: Survey<unknown> | undefined
let cover: Element | undefined
/** The texts that fields must hold when the next press arrives. */
const expected = new Map<HTMLInputElement, string>()

/** Set once this document has shown that skipping does not work on it. */
let readsAll = false

function surveyFor({ selectors, detail, words }: Query): Survey<unknown> {
  const roots = last?.drawn.roots ?? [document]
  if (detail === 'texts') return readingSurvey(selectors, cover)
  if (detail === '') return survey(selectors, roots, cover)
  const narrow = detail === 'focused' && !readsAll ? briefSurvey(selectors, roots, cover, words) : undefined
  readsAll ||= narrow?.drawn.skipping?.unsure === true
  return narrow && !readsAll ? narrow : briefSurvey(selectors, roots, cover)
}

export function look(query: Query): Snapshot<unknown> {
  last = surveyFor(query)
  markRead(last.drawn.roots)
  return last.snapshot
}

export function lastSurvey(): Survey<unknown> | undefined {
  return last
}

/** Reports whether a field holds exactly this text. The guard refuses the next press if it no longer does. */
export function holds(node: number, text: string): boolean {
  const el = byRef(node)
  if (!(el instanceof HTMLInputElement) || el.value !== text) return false
  expected.set(el, text)
  return true
}

export function aim(node: number, gesture: Gesture): Aim {
  arm(undefined)
  const texts = [...expected]
  expected.clear()
  const el = byRef(node)
  const seen = last
  const checked = el && seen?.described.get(el)
  if (!el || !seen || !checked) return { refusal: 'gone' }
  // A field that loses focus can show a message that moves the button, so that must happen before aiming.
  if (gesture === 'submit') leaveField()
  if (!unchanged(el, seen, gesture === 'submit')) return { refusal: 'changed' }
  if (isDisabled(el) && gesture !== 'hover') return { refusal: 'disabled' }

  const byPointer = gesture === 'click' || gesture === 'submit' || gesture === 'hover'
  const point = pointOn(el, checked.control.scope.el)
  // A floating label lies over its field, and does not keep a person from typing.
  if (point instanceof Element && (byPointer || coverAround(point, el))) return covered(point, el)
  if (!byPointer && !focus(el, gesture === 'type')) return { refusal: 'covered' }
  if (gesture === 'type' && has(el, 'readonly')) return { refusal: 'read-only' }

  const { role, action } = checked.data
  const words = textIn(el)
  arm({
    el,
    until: byPointer ? 'click' : gesture === 'type' ? 'beforeinput' : 'keydown',
    intact: (thorough) =>
      thorough
        ? unchanged(el, seen) && texts.every(([field, text]) => field.value === text)
        : el.isConnected && (!byPointer || textIn(el) === words) && actionOf(el, role) === action,
  })
  if (gesture === 'submit' || gesture === 'key')
    reportNewText(seen.snapshot.texts, takesText(role) ? undefined : el, seen.drawn.skipping?.words)
  return point instanceof Element ? { x: 0, y: 0 } : point
}

/** Carries a point out of a frame of this document. */
export function through(node: number, inner: Point): Aim {
  arm(undefined)
  const frame = byRef(node)
  if (!frame) return { refusal: 'gone' }
  const point = pointThrough(frame, inner)
  return point instanceof Element ? covered(point, frame) : point
}

function covered(hit: Element, el: Element): Aim {
  cover = coverAround(hit, el) ?? coverAround(hit, el, 0)
  if (cover) covers.add(cover)
  return { refusal: 'covered' }
}

/** Compares the element's fingerprint, and the text typed into its form, with those of the look that the gate judged. */
function unchanged(el: Element, seen: Survey<unknown>, submits = false): boolean {
  const before = seen.described.get(el)?.data
  if (!before) return false
  for (const [field, { data }] of before.form ? seen.described : []) {
    if (field === el || data.form !== before.form || !takesText(data.role)) continue
    // What a custom dropdown shows is not typed, and is read from the walk.
    if (data.role === 'combobox' && !field.matches('input, select, textarea')) continue
    if (data.value && (!field.isConnected || fieldValue(field) !== data.value)) return false
  }
  if (!changedSinceRead() && !(submits && mayHideTwin(seen, before))) return true
  const [now, namesakes] = redescribe(el, seen, submits) ?? []
  const had = (seen.snapshot.elements as Brief[]).filter(
    ({ role, name }) => role === before.role && name === before.name,
  )
  return now !== undefined && fingerprint(now) === fingerprint(before) && (namesakes ?? 0) <= had.length
}

/** Reports whether something out of sight has the element's words. A style can bring that out with no mutation. */
function mayHideTwin({ drawn }: Survey<unknown>, { name }: SnapshotElement): boolean {
  const [word = ''] = name.split(/[ &<>"]/).sort((a, b) => b.length - a.length)
  const neverDrawn = /^(head|script|style|template|noscript)$/
  return drawn.concealed.some(
    (el) => !neverDrawn.test(el.localName) && (shadowOf(el) || String(el.outerHTML).includes(word)),
  )
}

function fingerprint(el: SnapshotElement): string {
  return JSON.stringify([el.role, el.name, el.row, el.heading, el.nameAttr, el.type, el.href, el.action])
}

export function leaveField(): void {
  const active = focused()
  if (active instanceof HTMLElement && takesText(roleOf(active))) active.blur()
}

function focus(el: Element, selectAll: boolean): boolean {
  if (!(el instanceof HTMLElement)) return false
  el.focus()
  if (selectAll && (el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement)) el.select()
  else if (selectAll) getSelection()?.selectAllChildren(el)
  return focused() === el
}

/** Sets a native menu or date picker, whose pop-up is no part of the page and takes no input from the driver. */
export function set(node: number, value: string): boolean {
  const el = byRef(node)
  if (el instanceof HTMLSelectElement) {
    const options = [...el.options]
    const labelled = options.filter(({ label }) => tidy(label).toLowerCase() === value.toLowerCase())
    const option =
      labelled.find(({ label }) => tidy(label) === value) ??
      options.find((other) => other.value === value) ??
      (labelled.length === 1 ? labelled[0] : undefined)
    if (!option || option.disabled) return false
    option.selected = true
  } else if (el instanceof HTMLInputElement) {
    el.value = value
    if (el.value !== value) return false
  } else {
    return false
  }
  announceChange(el)
  return true
}

/** Gives a file field the file that a person would have chosen. Its data is in base64. */
export function setFile(node: number, file: { name: string; type: string; data: string }): void {
  // A page may make its field only for the click, and never put it in the document.
  const el = anyByRef(node)
  if (!(el instanceof HTMLInputElement)) throw new Error('the file chooser has no field')
  const chosen = new DataTransfer()
  const text = atob(file.data)
  const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i))
  chosen.items.add(new File([bytes], file.name, { type: file.type }))
  el.files = chosen.files
  announceChange(el)
}

function announceChange(el: Element): void {
  for (const type of ['input', 'change']) el.dispatchEvent(new Event(type, { bubbles: true, composed: true }))
}
