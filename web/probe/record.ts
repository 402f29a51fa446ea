// Reports what a person does, each time with the page as it was just before the page's own listeners ran.

import { fieldValue } from './describe'
import { attr, elementAt, focused, lineage } from './dom'
import { release } from './guard'
import { lastSurvey } from './input'
import { type Survey, survey } from './look'
import { refOf } from './refs'
import { isField, takesText } from './roles'
import { xpathWriter } from './selectors'
import { notify } from './watch'

interface Press {
  seen: Survey
  el: Element
  /** Set when nothing marks the element as a control. */
  unmarked: boolean
  at: PointerEvent
}

// A pointer that moves further than this between press and release is dragging.
const dragDistance = 10

let recording = false
let press: Press | undefined
/** The page before a field took the focus, which is how a replay will find it. */
let beforeFocus: Survey | undefined
let typingIn: Element | undefined
/** The fields that have held a secret, and their names. A button may turn one into plain text. */
const secret = new Set<Element | string>()

export function record(): void {
  recording = true
  release(true)
  keepRecording()
}

/** Listens before the page can, and again after a script has rewritten the document. */
export function keepRecording(): void {
  if (!recording) return
  addEventListener('pointerdown', onPointerDown, true)
  addEventListener('pointerup', onPointerUp, true)
  addEventListener('beforeunload', clicked, true)
  addEventListener('keydown', onKeyDown, true)
  addEventListener('input', onInput, true)
}

/** Puts a bullet in the place of each password and one-time code. */
export function withholdSecrets(seen: Survey<unknown> | undefined): void {
  if (!recording || !seen) return
  for (const [el, { data }] of seen.described) if (takesText(data.role)) data.value = shown(el)
}

function shown(el: Element): string {
  const name = attr(el, 'name') || el
  const marked =
    el.matches('[type=password i], input[maxlength="1"]') ||
    /password|one-time-code|cc-/i.test(attr(el, 'autocomplete')) ||
    /disc|circle|square/.test(getComputedStyle(el).getPropertyValue('-webkit-text-security'))
  if (marked) secret.add(name)
  return secret.has(name) ? fieldValue(el) && '•' : fieldValue(el)
}

function lookNow(named?: Element): Survey {
  const seen = survey(named ? { xpath: xpathWriter()(named) } : {}, lastSurvey()?.drawn.roots ?? [document])
  withholdSecrets(seen)
  return seen
}

function controlAround(hit: Element, seen: Survey): Element | undefined {
  return lineage(hit)
    .map((at) => (at instanceof HTMLLabelElement && at.control) || at)
    .find((at) => seen.described.has(at))
}

function reportAction(action: 'click' | 'enter' | 'input', el: Element, seen?: Survey, unmarked = false): void {
  const value = action === 'input' ? shown(el) : ''
  notify({ kind: 'userAction', action, node: refOf(el), value, unmarked, page: seen && JSON.stringify(seen.snapshot) })
  typingIn = action === 'input' ? el : undefined
}

function onPointerDown(event: PointerEvent): void {
  if (!event.isTrusted) return
  press = undefined
  const hit = elementAt(event.clientX, event.clientY)
  // The middle button opens a link too.
  if (!hit || event.button > 1) return
  let seen = lookNow()
  const unmarked = !controlAround(hit, seen)
  if (unmarked) seen = lookNow(hit)
  const el = controlAround(hit, seen)
  if (el) press = { seen, el, unmarked, at: event }
  beforeFocus = el && isField(seen.described.get(el)?.data.role ?? '') ? seen : undefined
}

// The click event would come too late for a menu that closes as the button goes down, and twice for a label.
function onPointerUp(event: PointerEvent): void {
  if (!event.isTrusted || !press) return
  const hit = elementAt(event.clientX, event.clientY)
  const still = Math.hypot(event.screenX - press.at.screenX, event.screenY - press.at.screenY) < dragDistance
  if (still || (hit && !press.unmarked && controlAround(hit, press.seen) === press.el)) clicked()
  press = undefined
}

function clicked(): void {
  if (press) reportAction('click', press.el, press.seen, press.unmarked)
  press = undefined
}

function onKeyDown(event: KeyboardEvent): void {
  if (!event.isTrusted || event.repeat || event.isComposing) return
  if (event.key === 'Tab') beforeFocus = lookNow()
  const el = focused()
  const writes = el?.matches(':read-write')
  if (!el || (event.key !== 'Enter' && (event.key !== ' ' || writes))) return
  const seen = lookNow()
  const role = seen.described.get(el)?.data.role
  beforeFocus = undefined
  if (!role) return
  if (event.key === ' ') {
    if (role !== 'link' && !el.matches(':read-write, select')) reportAction('click', el, seen)
  } else if (!isField(role)) reportAction('click', el, seen)
  else if (el instanceof HTMLInputElement) reportAction('enter', el, seen)
}

function onInput(event: Event): void {
  const [first] = event.composedPath()
  if (!event.isTrusted || !(first instanceof Element)) return
  // From outside, the path ends at the host of a closed shadow root.
  const inner = focused()
  const el = inner && !first.matches('input, select, textarea') && lineage(inner).includes(first) ? inner : first
  if (el.matches('[type=checkbox], [type=radio]')) reportAction('input', el, lookNow())
  else if (el === typingIn) reportAction('input', el)
  else reportAction('input', el, beforeFocus?.described.has(el) ? beforeFocus : lookNow())
  beforeFocus = undefined
}
