// Evaluates a step's Rule as internal/match/intent does, where each part is explained. In doubt it picks nothing.

import { isChoice, isField, takesText } from '../probe/roles'
import type { Snapshot, SnapshotElement } from '../probe/types'
import type { Filter, Plan, Rule, Step, Stop } from './plan'
import { fold, indexOf, mentions, shared, wordsIn } from './words'

export type Pick = { el: SnapshotElement; exact: boolean } | Stop

export const labelOf = (el: SnapshotElement): string => el.name || el.text || el.caption
const contextOf = (el: SnapshotElement): string => [labelOf(el), el.row, el.heading, el.landmark].join(' | ')
const noTier = 3

export function toClick(plan: Plan, page: Snapshot, { text, rule }: Step): Pick {
  const want = wordsIn(text)
  const tierOf = (label: string): number => {
    if (fold(label) === fold(text)) return 0
    const words = wordsIn(label)
    const at = indexOf(words, want)
    if (at < 0) return noTier
    if (words.length === want.length) return 0
    if (!rule.negated && mentions(plan, plan.negations, label)) return noTier
    return at === 0 ? 1 : 2
  }
  const controls = page.elements.filter(({ role }) => role !== 'iframe' && (!isField(role) || isChoice(role)))
  const naming = (el: SnapshotElement): number => Math.min(tierOf(el.text), tierOf(labelOf(el)))
  const named = best(controls, (el) => -naming(el)).filter((el) => naming(el) < noTier)
  if (named.length === 0) return { kind: 'not_found', detail: `nothing on the page reads "${text}"` }

  const lacking = named.map((el) => missing(page, el, rule, named.length === 1))
  const titled = (el: SnapshotElement): boolean =>
    [el.heading, el.row].some((title) => wordsIn(title).join(' ') === rule.words?.join(' '))
  const placed = named.filter((_, i) => !lacking[i])
  const [first, ...rivals] = best(
    placed,
    (el) => 2 * shared(rule, rule.words, contextOf(el)).length + Number(titled(el)),
  )
  if (!first) return { kind: 'not_found', detail: `the instruction names "${lacking[0]}", which is not with "${text}"` }
  if (rivals.some((el) => el.href !== first.href || matches(el, rule.leadsNowhere))) {
    return { kind: 'ambiguous', detail: `${rivals.length + 1} elements fit as well; let the instruction say which` }
  }
  return { el: first, exact: naming(first) === 0 }
}

/** Returns what the instruction puts beside the element and is not there. */
function missing(page: Snapshot, el: SnapshotElement, rule: Rule, alone: boolean): string | undefined {
  const context = [contextOf(el), ...(alone && !el.row ? page.texts.map(({ text }) => text) : [])].join(' | ')
  const tokens = fold(context)
    .split(' ')
    .map((token) => token.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, ''))
    .filter(Boolean)
  const isKey = (token: string): boolean => [...rule.keyChars].some((char) => token.includes(char))
  const key = rule.keys?.find(({ noun, token }) => {
    const beside = tokens.filter((_, i) => tokens[i - 1] === noun)
    return !beside.includes(token) && (beside.some(isKey) || !tokens.includes(token))
  })
  const must = [rule.names, rule.subject, el.row ? rule.place : []].flatMap((some) => some ?? [])
  const found = shared(rule, must, `${context} ${page.frames[0].title}`)
  return key ? `${key.noun} ${key.token}` : must.find((one) => !found.includes(one))
}

/** Finds the field for a text. Next is the click that follows. */
export function toType(plan: Plan, page: Snapshot, { text, rule }: Step, next: Step | undefined): Pick {
  const click = next && toClick(plan, page, next)
  if (click && 'kind' in click && click.kind === 'ambiguous') return click
  const button = click && 'el' in click ? click.el : undefined
  const usable = page.elements.filter((el) => takesText(el.role) && !el.disabled && !el.readOnly && !el.shunned)
  const own = button ? fieldsOf(page, button).filter((el) => usable.includes(el)) : []
  const excluded = (own.length > 0 ? rule.inForm : rule.elsewhere) ?? {}
  const barring = (own.length > 0 ? own : usable).filter((el) => !next?.rule.anyForm && matches(el, excluded.formsWith))
  if (own.length > 0 && button?.submits && barring.length > 0) {
    return { kind: 'not_found', detail: `"${labelOf(button)}" sends a form that asks for the password` }
  }
  let fields = own.length > 0 ? own : usable.filter((el) => !barring.some(({ form }) => form === el.form))
  fields = fields.filter((el) => !excluded.fields?.some((filter) => matches(el, filter)))
  fields = fields.filter((el) => !excluded.newsletters || !mentions(plan, plan.asides, wordsAround(page, el)))

  const count = (...texts: string[]): number => shared(rule, rule.words, texts.join(' ')).length
  const named = (el: SnapshotElement): number => count(labelOf(el), el.nameAttr, el.placeholder)
  fields = fields.filter((el) => el.type !== 'password' || (!rule.identity && (rule.password || named(el) > 0)))
  const spread = (): boolean => fields.some(({ form }) => form !== fields[0]?.form)
  if (!rule.identity || spread()) fields = best(fields, (el) => 2 * named(el) + count(el.row, el.heading))
  const names = [rule.names, rule.place, rule.subject].flatMap((some) => some ?? [])
  if (!rule.identity && names.length > 0) {
    const about = (el: SnapshotElement): string => [contextOf(el), el.nameAttr, el.placeholder, el.type].join(' ')
    fields = fields.filter((el) => shared(rule, names, about(el)).length > 0)
  }
  if (fields.length === 0) return { kind: 'not_found', detail: "the flow's form has no field for this text" }
  if (spread())
    return { kind: 'ambiguous', detail: 'several forms have a field that fits; let the instruction name it' }

  // Of two fields for one text, as where an address is repeated, the empty one is meant.
  const empty = fields.filter(({ value }) => value !== text && value !== '•')
  if (empty.length > 0) fields = empty
  const preferred = (rule.prefers ?? []).flatMap((filter) => fields.filter((el) => matches(el, filter)))
  const el = preferred[0] ?? (fields.length === 1 ? fields[0] : undefined)
  if (!el) return { kind: 'ambiguous', detail: 'no field of the form is empty; let the instruction name one' }
  return { el, exact: own.length > 0 && click !== undefined && 'exact' in click && click.exact }
}

/** Returns the fields that a button is for. One form element may span the page, and then they are those just above it. */
export function fieldsOf(page: Snapshot, button: SnapshotElement): SnapshotElement[] {
  const members = page.elements.filter(({ form }) => form === button.form)
  const above = members.slice(0, members.indexOf(button))
  const last = above.findLastIndex(({ role }) => takesText(role))
  const start = above.findLastIndex((el, i) => i < last && el.submits && el.type === 'submit' && el.text !== '')
  return (start < 0 ? members : above.slice(start)).filter(({ role }) => isField(role))
}

/** Returns the words that say what a field's form is for. */
function wordsAround(page: Snapshot, el: SnapshotElement): string {
  const form = page.forms[el.form - 1]
  const buttons = page.elements.filter((other) => el.form && other.form === el.form && other.submits)
  const path = form?.action && form.action !== location.href ? new URL(form.action).pathname : ''
  return [labelOf(el), el.nameAttr, el.heading, form?.hints, path, buttons.length === 1 && buttons[0]?.text].join(' ')
}

function matches(el: SnapshotElement, filter: Filter | undefined): boolean {
  const holds = ([name, pattern]: [string, string]): boolean =>
    new RegExp(pattern).test((Reflect.get(el, name.replace('!', '')) ?? '').toLowerCase()) !== name.startsWith('!')
  return filter !== undefined && Object.entries(filter).every(holds)
}

function best<T>(all: T[], scoreOf: (one: T) => number): T[] {
  const scores = all.map(scoreOf)
  const highest = scores.reduce((a, b) => Math.max(a, b), Number.NEGATIVE_INFINITY)
  return all.filter((_, i) => scores[i] === highest)
}
