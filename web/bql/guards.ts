// Why a step must not be taken, or not yet.

import { coverAround } from '../probe/aim'
import { elementAt } from '../probe/dom'
import { belongsTo } from '../probe/guard'
import type { Survey } from '../probe/look'
import { byRef } from '../probe/refs'
import { isField, takesText } from '../probe/roles'
import type { Snapshot, SnapshotElement } from '../probe/types'
import { type Baton, digest } from './baton'
import { bearers } from './notes'
import { fieldsOf } from './pick'
import type { Plan, Step, Stop } from './plan'
import { fold, labelOf, matches, patternsIn } from './words'

export function allows({ hosts }: Plan, address: string): boolean {
  const { protocol, host, hostname } = new URL(address)
  const [key, name] = [host, hostname.replace(/^\[|\]$|\.$/g, '')].map((one) => one.replace(/^www\./, ''))
  const own = name === hosts.domain || (hosts.subdomains === true && hostname.endsWith(`.${hosts.domain}`))
  return /^https?:$/.test(protocol) && (own || (hosts.known ?? []).some((known) => known === key || known === name))
}

/** Reports whether what a step types may go to an address. A secret may be for fewer hosts than the flow. */
function reaches({ reach }: Step, address: string): boolean {
  return !reach || new RegExp(`^${reach}`).test(address)
}

export function pageStop(plan: Plan, step: Step, page: Snapshot, baton: Baton): Stop | undefined {
  const { status, url } = page.frames[0]
  if (!url.startsWith('http') || status === 429 || status >= 500) return { kind: 'error_page' }
  if (step.action !== 'goto' && !allows(plan, url)) return { kind: 'foreign_host', detail: url }
  if (step.action === 'type' && !reaches(step, url)) return { kind: 'foreign_host', detail: url }
  // An earlier submit was the commit after all, and one more could send a second mail.
  const confirmed = patternsIn(plan, page.texts).some((pattern) => !baton.stale.includes(pattern))
  return plan.stopAtConfirmation && baton.sent.length > 0 && confirmed ? { kind: 'answered' } : undefined
}

export function elementStop(plan: Plan, step: Step, seen: Survey, el: SnapshotElement, baton: Baton): Stop | undefined {
  const page = seen.snapshot
  const sends = step.action === 'type' || step.submits || step.holds
  if (
    sends &&
    el.action &&
    !/^(javascript|about):/.test(el.action) &&
    !(allows(plan, el.action) && reaches(step, el.action))
  ) {
    return { kind: 'foreign_host', detail: el.action }
  }
  if (sends && challenged(plan, page, el.form)) return { kind: 'challenge' }
  if (step.action === 'type') return undefined
  if (step.submits && baton.sent.includes(submitOf(page, el))) return { kind: 'repeated' }
  const shown = (field: Element): boolean => seen.described.get(field)?.data.shunned === false
  if (bearers('typed').some((field) => !holds(field, '') && !shown(field))) return { kind: 'hidden' }
  const ticked = plan.guardsConsent && step.submits && !isField(el.role) && tickedBox(seen, el)
  if (ticked) return { kind: 'ticked', node: ticked.ref.node }
  for (const typed of step.holds ?? []) {
    const text = plan.steps[typed]?.text ?? ''
    const holders = [...seen.described].filter(([field, { data }]) => takesText(data.role) && holds(field, text))
    if (holders.length === 0) return { kind: 'value_not_kept' }
  }
  const checked = el.submits && !byRef(el.ref.node)?.hasAttribute('formnovalidate')
  const unfit = checked ? fieldsOf(page, el).find((field) => field.unfit) : undefined
  if (unfit) {
    return { kind: unfit.value ? 'value_unfit' : 'value_wanted', detail: unfit.unfit ?? '', node: unfit.ref.node }
  }
  return el.disabled ? { kind: 'disabled', node: el.ref.node } : undefined
}

/** Finds a box of the button's form that the site has ticked. What it agrees to cannot be told here. */
function tickedBox({ snapshot, described }: Survey, button: SnapshotElement): SnapshotElement | undefined {
  const chosen = bearers('chosen').map((box) => described.get(box)?.data)
  return fieldsOf(snapshot, button).find(
    (el) =>
      /^(checkbox|switch)$/.test(el.role) &&
      el.checked &&
      !el.disabled &&
      !el.required &&
      !chosen.includes(el) &&
      !/remember|captcha/i.test(`${el.nameAttr} ${el.id}`),
  )
}

/** Guesses whether a click sends something. A WebSocket's message cannot be rejected, so a plain button counts. */
export function maySend(step: Step, el: SnapshotElement, exact: boolean): boolean {
  const opens = !matches(el, step.rule.leadsNowhere) || el.expands || el.role === 'tab'
  // Go has weighed the step's words only, and a longer label may name an action.
  return el.submits || !(step.leads || (opens && exact))
}

/** Says what a press would send, apart from where the page put it. */
export function submitOf(page: Snapshot, el: SnapshotElement): number {
  const fields = page.elements.filter(
    ({ form, role, shunned }) => form && form === el.form && isField(role) && !shunned,
  )
  return digest(fold([...fields.map(({ nameAttr, name }) => `${nameAttr}=${name}`), labelOf(el)].join('&')))
}

/** Reports whether a field has the text, but for the case and the separators that it may add or drop. */
export function holds(field: Element, text: string): boolean {
  const bare = (words: string): string => fold(words).replace(/[ ()-]/g, '')
  const value = 'value' in field ? String(field.value) : (field.textContent ?? '')
  // The browser may hand back the domain of an address in punycode.
  const encoded = value.includes('xn--') && value.startsWith(text.slice(0, text.indexOf('@') + 1))
  return bare(value) === bare(text) || encoded
}

function challenged({ challenge }: Plan, page: Snapshot, form: number): boolean {
  const is = (pattern: string, text: string): boolean => new RegExp(pattern, 'i').test(text)
  const passed = page.frames[0].hidden.some(({ name, filled }) => filled && is(challenge.token, name))
  return page.elements.some((el) => {
    if (el.role === 'iframe' && is(challenge.puzzle, el.href)) return true
    if (el.form !== 0 && el.form !== form) return false
    if (el.role === 'iframe')
      return !passed && is(challenge.widget, `${el.href} ${el.name}`) && !is(challenge.badge, el.href)
    const open = takesText(el.role) ? !el.value : el.role === 'checkbox' && !el.checked
    return open && !el.shunned && is(challenge.widget, `${el.nameAttr} ${el.id} ${labelOf(el)}`)
  })
}

/** Says what a native click would hit: the control, a neighbour such as a floating label, or a box over the page. */
export function hitOn(control: Element, face: Element): 'control' | 'neighbour' | 'cover' {
  face.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' })
  const box = face.getClientRects()[0]
  const hit = box && elementAt(box.x + box.width / 2, box.y + box.height / 2)
  if (!hit) return 'cover'
  if (belongsTo(hit, control)) return 'control'
  return coverAround(hit, control) ? 'cover' : 'neighbour'
}
