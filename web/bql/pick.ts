// Applies a step's rule to a snapshot. In doubt it picks nothing.

import { isChoice, isField, takesText } from '../probe/roles'
import type { Snapshot, SnapshotElement } from '../probe/types'
import type { Plan, Rule, Step, Stop } from './plan'
import { among, fold, indexOf, mentions, shared, wordsIn } from './words'

export type Pick = { el: SnapshotElement; exact: boolean } | Stop

export const labelOf = (el: SnapshotElement): string => el.name || el.text || el.caption
const contextOf = (el: SnapshotElement): string => [labelOf(el), el.row, el.heading, el.landmark].join(' | ')
const leadsSomewhere = (href: string): boolean => !/^$|^javascript:|#[!/]*$/.test(href)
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
  const { best, score } = bestOf(controls, (el) => -Math.min(tierOf(el.text), tierOf(labelOf(el))))
  if (-score >= noTier) return { kind: 'not_found', detail: `nothing on the page reads "${text}"` }

  const lacking = best.map((el) => missing(page, el, rule, best.length === 1))
  const said = rule.words?.join(' ')
  const [first, ...rivals] = bestOf(
    best.filter((_, i) => !lacking[i]),
    (el) =>
      2 * shared(rule.words, contextOf(el)) +
      Number([el.heading, el.row].some((title) => said && wordsIn(title).join(' ') === said)),
  ).best
  if (!first) return { kind: 'not_found', detail: `the instruction names "${lacking[0]}", which is not with "${text}"` }
  if (rivals.some(({ href }) => href !== first.href || !leadsSomewhere(href))) {
    return { kind: 'ambiguous', detail: `${rivals.length + 1} elements fit as well; let the instruction say which` }
  }
  return { el: first, exact: score === 0 }
}

/** Returns what the instruction puts beside the element and is not there. */
function missing(page: Snapshot, el: SnapshotElement, rule: Rule, alone: boolean): string | undefined {
  const context = [contextOf(el), ...(alone && !el.row ? page.texts.map(({ text }) => text) : [])].join(' | ')
  const tokens = fold(context)
    .split(' ')
    .map((token) => token.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, ''))
    .filter(Boolean)
  const key = rule.keys?.find(([noun, token]) => {
    const beside = tokens.filter((_, i) => tokens[i - 1] === noun)
    return !beside.includes(token) && (beside.some((other) => /\d/.test(other)) || !tokens.includes(token))
  })
  const words = wordsIn(`${context} ${page.frames[0].title}`)
  const must = [rule.names, rule.subject, el.row ? rule.place : []].flatMap((some) => some ?? [])
  return key?.join(' ') ?? must.find((one) => !among(words, one))
}

/** Finds the field for a text. Next is the click that follows. */
export function toType(plan: Plan, page: Snapshot, { text, rule }: Step, next: Step | undefined): Pick {
  const click = next && toClick(plan, page, next)
  if (click && 'kind' in click && click.kind === 'ambiguous') return click
  const button = click && 'el' in click ? click.el : undefined
  const usable = page.elements.filter((el) => takesText(el.role) && !el.disabled && !el.readOnly && !el.shunned)
  const own = button ? fieldsOf(page, button).filter((el) => usable.includes(el)) : []
  const signsIn = (fields: SnapshotElement[]): boolean =>
    plan.reset === true && fields.some(({ type }) => type === 'password')

  let fields = own
  if (own.length === 0) {
    // Without its button, only a form that is plainly nothing else will do.
    fields = usable.filter(({ form, landmark }) => {
      const outlying = plan.reset && /^(header|nav|aside|footer)$/.test(landmark)
      return !outlying && (next?.rule.mails || !signsIn(usable.filter((other) => other.form === form)))
    })
  } else if (button?.submits && !next?.rule.mails && signsIn(own)) {
    return { kind: 'not_found', detail: `"${labelOf(button)}" sends a form that asks for the password` }
  }
  const named = (el: SnapshotElement): number => shared(rule.words, `${labelOf(el)} ${el.nameAttr} ${el.placeholder}`)
  fields = fields.filter((el) => (!plan.reset && (rule.aside || own.length > 0)) || !isAside(plan, page, el))
  fields = fields.filter((el) => el.type !== 'password' || (!rule.identity && (rule.password || named(el) > 0)))
  const spread = (): boolean => fields.some(({ form }) => form !== fields[0]?.form)
  if (!rule.identity || spread()) {
    fields = bestOf(fields, (el) => 2 * named(el) + shared(rule.words, `${el.row} ${el.heading}`)).best
  }
  const names = [rule.names, rule.place, rule.subject].flatMap((some) => some ?? [])
  if (!rule.identity && names.length > 0) {
    fields = fields.filter((el) => shared(names, [contextOf(el), el.nameAttr, el.placeholder, el.type].join(' ')) > 0)
  }
  if (fields.length === 0) return { kind: 'not_found', detail: "the flow's form has no field for this text" }
  if (spread())
    return { kind: 'ambiguous', detail: 'several forms have a field that fits; let the instruction name it' }

  // Of two fields for one text, as where an address is repeated, the empty one is meant.
  const empty = fields.filter(({ value }) => value !== text && value !== '•')
  if (empty.length > 0) fields = empty
  const fits = (el: SnapshotElement, marks: Record<string, string>): boolean =>
    Object.entries(marks).every(([name, pattern]) => new RegExp(pattern, 'i').test(Reflect.get(el, name) ?? ''))
  const preferred = (rule.prefers ?? []).flatMap((marks) => fields.filter((el) => fits(el, marks)))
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

/** Reports whether a field belongs to a search or a newsletter. */
function isAside(plan: Plan, page: Snapshot, el: SnapshotElement): boolean {
  const form = page.forms[el.form - 1]
  const buttons = page.elements.filter((other) => el.form && other.form === el.form && other.submits)
  const path = form?.action && form.action !== location.href ? new URL(form.action).pathname : ''
  const words = [labelOf(el), el.nameAttr, el.heading, form?.hints, path, buttons.length === 1 && buttons[0]?.text]
  return el.landmark === 'search' || el.role === 'searchbox' || mentions(plan, plan.asides, words.join(' '))
}

function bestOf<T>(all: T[], scoreOf: (one: T) => number): { best: T[]; score: number } {
  const scores = all.map(scoreOf)
  const score = scores.reduce((a, b) => Math.max(a, b), Number.NEGATIVE_INFINITY)
  return { best: all.filter((_, i) => scores[i] === score), score }
}
