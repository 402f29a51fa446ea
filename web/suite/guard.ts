// The last check of an action, made as its input arrives and before the page's own handlers.
// It reads text and no styles, so that what a hover only shows or hides is no change.

import { attr, lineage, textIn } from '../probe/dom'
import { findByPlace } from '../probe/selectors'
import type { SnapshotElement } from '../probe/types'

/** What an action sends. */
export type Gesture = 'pointer' | 'keys' | 'hover' | 'select'

/** An element's own words, those of its row, and the row's first, which mostly say which row it is. */
export interface Wording {
  own: string[]
  row: string[]
  first: string[]
}

interface Guard {
  face: Element
  xpath: string
  /** How many levels up the row is, or 0. */
  depth: number
  gesture: Gesture
  was: Wording
  /** Words that may go, as they differed between two tries that the gate passed. */
  unsteady: (word: string) => boolean
  chosen: boolean[]
  state: 'waiting' | 'approached' | 'changed' | 'stopping'
  tell: (stopped: boolean) => void
}

/** The events that come before the input itself, and those of the input. */
const events: Record<Gesture, { approach: string[]; input: string[] }> = {
  pointer: {
    approach: ['pointerover', 'pointermove'],
    input: 'pointerdown mousedown touchstart pointerup mouseup touchend click auxclick contextmenu dblclick'.split(' '),
  },
  keys: { approach: ['focus'], input: ['keydown', 'keypress', 'beforeinput', 'keyup'] },
  hover: { approach: ['pointerover', 'pointermove'], input: [] },
  select: { approach: [], input: ['input', 'change'] },
}

const guards = new Map<number, Guard>()
const controls = 'button, input, select, textarea, script, style, [role=button], [role=tooltip], [aria-hidden=true]'
// A running clock or a counter of seconds.
const ticking = /\d:\d|^\d+(ms|s)$/

const wordsOf = (text: string): string[] => text.split(/\s+/).filter((word) => word && !ticking.test(word))

/** Returns how many levels up the box is whose text the look gave as the element's row. */
export function rowDepth(face: Element, { row }: Partial<SnapshotElement>): number {
  const last = row?.split(' ').at(-1)
  if (!last) return 0
  const outside = (box: Element): boolean => rowTexts(box, face).join('').includes(last)
  return Math.max(
    lineage(face).findIndex((box) => box !== face && box !== document.body && outside(box)),
    0,
  )
}

function rowTexts(box: Element, face: Element): string[] {
  const texts: string[] = []
  const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT)
  for (let node = walker.nextNode(); node && texts.length < 200; node = walker.nextNode()) {
    const control = node.parentElement?.closest(controls)
    if (!face.contains(node) && !(control && box.contains(control))) texts.push(node.textContent ?? '')
  }
  return texts
}

export function wordingOf(face: Element, depth: number): Wording {
  const field = face.matches('input, textarea, select, [contenteditable], html, body')
  const caption = face.matches('[type=submit], [type=button]') ? attr(face, 'value') : ''
  const own = `${attr(face, 'aria-label')} ${attr(face, 'name')} ${caption} ${field ? '' : textIn(face).slice(0, 400)}`
  const box = depth > 0 ? lineage(face)[depth] : undefined
  const texts = (box ? rowTexts(box, face) : []).map(wordsOf).filter((words) => words.length > 0)
  return { own: wordsOf(own), row: texts.flat(), first: texts[0] ?? [] }
}

/** Guards one try of a step. It resolves to true once the input has been stopped, or a hover has come to something else. */
export function guard(step: number, given: Omit<Guard, 'state' | 'tell' | 'chosen'>): Promise<boolean> {
  release(step)
  const chosen = optionsOf(given.face).map((option) => option.selected)
  return new Promise((tell) => guards.set(step, { ...given, chosen, state: 'waiting', tell }))
}

export function release(step: number): void {
  guards.get(step)?.tell(false)
  guards.delete(step)
}

function optionsOf(el: Element): HTMLOptionElement[] {
  return el instanceof HTMLSelectElement ? [...el.options] : []
}

/** Returns the element of the guard that an event goes to: its own, or what has taken that one's place. */
function reached({ face, xpath, was }: Guard, event: Event): Element | undefined {
  const [first] = event.composedPath()
  const line = first instanceof Element ? lineage(first) : []
  if (line.includes(face)) return face
  // Anything else there, such as the button of a notice, is the element of another action.
  const succeeds = (el: Element): boolean => !face.isConnected || wordingOf(el, 0).own.join() === was.own.join()
  return findByPlace({ xpath }, [document])[0]?.[1].find((el) => line.includes(el) && succeeds(el))
}

/** Once the pointer or the focus is there, only other words at the start of the row count: all else is their doing. */
function differs({ was, depth, state, unsteady }: Guard, el: Element): boolean {
  const now = wordingOf(el, depth)
  const lost = (part: keyof Wording): boolean => was[part].some((word) => !now[part].includes(word) && !unsteady(word))
  const gained = (part: keyof Wording): boolean => now[part].some((word) => !was.row.includes(word))
  if (state === 'waiting') return lost('own') || (lost('row') && gained('row'))
  return was.first.some((word) => !now.row.includes(word) && !unsteady(word)) && gained('first')
}

function check(event: Event): void {
  for (const [step, one] of guards) {
    const { approach, input } = events[one.gesture]
    const isInput = input.includes(event.type)
    // A driver chooses an option by script.
    if ((!isInput && !approach.includes(event.type)) || (!event.isTrusted && one.gesture !== 'select')) continue
    if (one.state !== 'stopping') {
      const el = reached(one, event)
      if (!el) continue
      if (one.state !== 'changed') one.state = differs(one, el) ? 'changed' : 'approached'
      if (!isInput && one.gesture !== 'hover') continue
      one.tell(one.state === 'changed')
      if (one.state !== 'changed' || !isInput) {
        guards.delete(step)
        continue
      }
      one.state = 'stopping'
      for (const [i, option] of optionsOf(el).entries()) option.selected = one.chosen[i] ?? option.defaultSelected
    }
    if (!isInput) continue
    event.preventDefault()
    event.stopImmediatePropagation()
  }
}

const types = new Set(Object.values(events).flatMap(({ approach, input }) => [...approach, ...input]))

/** It is called for each guard, as a rewritten document forgets its listeners. */
export function listenForInput(): void {
  for (const type of types) addEventListener(type, check, { capture: true, passive: false })
}
