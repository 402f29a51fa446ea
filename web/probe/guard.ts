// The last check, made while the browser delivers the input. Trusted input is
// refused everywhere but at the one element that the guard is armed for.

import { elementAt, focused, lineage, textIn } from './dom'
import { roleOf } from './roles'
import { notify } from './watch'

export interface Target {
  el: Element
  /** The event with which the input is complete. */
  until: 'click' | 'beforeinput' | 'keydown'
  /** Reports whether the element is still what was checked. The first event asks for a thorough answer. */
  intact: (thorough: boolean) => boolean
}

const pointerEvents = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'auxclick', 'dblclick']
const keyEvents = ['keydown', 'keypress', 'beforeinput']

let target: Target | undefined
let touched = false
let delivered = false
let released = false

/** Listens before the page can, and again after a script has rewritten the document. */
export function installGuard(): void {
  for (const type of [...pointerEvents, ...keyEvents]) addEventListener(type, check, true)
}

export function arm(next: Target | undefined): void {
  target = next
  touched = delivered = false
}

/** Lets a person use the page, or takes it back. */
export function release(toPerson: boolean): void {
  released = toPerson
  arm(undefined)
}

function check(event: Event): void {
  if (!event.isTrusted || released || isSynthesizedClick(event)) return
  if (!target || !reaches(event, target.el) || (!delivered && !target.intact(!touched))) {
    veto(event)
    return
  }
  touched = true
  // An input mask may take a key for itself, and then no input event follows.
  const completes = event.type === target.until || (target.until === 'beforeinput' && event.type === 'keydown')
  if (completes && !delivered) {
    delivered = true
    notify({ kind: 'delivered' })
  }
}

/** Reports whether the browser made the event itself, as it does when a label or Enter clicks a control. */
function isSynthesizedClick(event: Event): boolean {
  if (!delivered || event.type !== 'click') return false
  return (event as MouseEvent).detail === 0 || (target !== undefined && event.composedPath()[0] === target.el)
}

function veto(event: Event): void {
  event.preventDefault()
  event.stopImmediatePropagation()
  // The rest of a vetoed gesture is refused too, but reported only once.
  if (!delivered && (target || /^(pointerdown|keydown|beforeinput)$/.test(event.type)))
    notify({ kind: 'vetoed', touched })
  target = undefined
}

function reaches(event: Event, el: Element): boolean {
  const [first] = event.composedPath()
  if (!(first instanceof Element)) return false
  if (!(event instanceof MouseEvent)) return target?.until !== 'click' && focused() === el
  if (target?.until !== 'click') return false
  // From outside, the path ends at the host of a closed shadow root.
  const inner = first !== el && lineage(el).includes(first) ? elementAt(event.clientX, event.clientY) : first
  return inner !== null && belongsTo(inner, el)
}

/** Reports whether a click on one element is a click on the control, and not on another inside it. */
export function belongsTo(hit: Element, control: Element): boolean {
  for (const at of lineage(hit)) {
    if (at === control || (at instanceof HTMLLabelElement && at.control === control)) return true
    // A dropdown's own input is there to open it.
    if (at.matches('input[role=combobox]')) continue
    // A link around a button is one control to a person.
    if (roleOf(at) && textIn(at).trim() !== textIn(control).trim()) return false
  }
  return false
}
