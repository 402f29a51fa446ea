// Evaluates a step's Rule as internal/match/intent does, where each part is explained. In doubt it picks nothing.

import { isChoice, isField, takesText } from '../probe/roles'
import type { Snapshot, SnapshotElement } from '../probe/types'
import { bare, Fit, fitOf, hasAll, repeats } from './field'
import type { Exclusions, FieldName, Plan, Rule, Step, Stop } from './plan'
import { fold, indexOf, labelOf, matches, mentions, shared, wordsIn } from './words'

export type Pick = { el: SnapshotElement; exact: boolean } | Stop

const contextOf = (el: SnapshotElement): string => [labelOf(el), el.row, el.heading, el.landmark].join(' | ')
// The tiers of a click, the surest first.
const [whole, runTogether, byChoice, prefix, part, byFieldLabel, noTier] = [0, 1, 2, 3, 4, 5, 6]
const isDropdown = (el: SnapshotElement): boolean =>
  el.tag !== 'select' && (el.role === 'combobox' || (takesText(el.role) && el.readOnly === true))

export function toClick(plan: Plan, page: Snapshot, { text, rule }: Step): Pick {
  const want = wordsIn(text)
  const tierOf = (label: string): number => {
    if (fold(label) === fold(text)) return whole
    const words = wordsIn(label)
    const at = indexOf(words, want)
    if (at >= 0 && words.length === want.length) return whole
    if (words.length > 1 && words.join('') === fold(text) && /\p{L}/u.test(text)) return runTogether
    if (at < 0) return noTier
    if (!rule.negated && mentions(plan, plan.negations, label)) return noTier
    return at === 0 ? prefix : part
  }
  const controls = page.elements.filter(
    (el) => el.role !== 'iframe' && (!isField(el.role) || isChoice(el.role) || isDropdown(el)),
  )
  const naming = (el: SnapshotElement): number => {
    const tier = Math.min(tierOf(el.text), tierOf(labelOf(el)))
    if (!isDropdown(el)) return tier
    if (tierOf(el.value || el.shown || el.text) === whole) return Math.min(tier, byChoice)
    if (el.role === 'combobox' && el.tag !== 'input') return tier
    return tier === whole ? byFieldLabel : noTier
  }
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
  return { el: first, exact: naming(first) === whole }
}

/** Returns what the instruction puts beside the element and is not there. */
function missing(page: Snapshot, el: SnapshotElement, rule: Rule, alone: boolean): string | undefined {
  const context = [contextOf(el), ...(alone && !el.row ? page.texts.map(({ text }) => text) : [])].join(' | ')
  const key = missingKey(rule, context)
  const must = [rule.names, rule.subject, el.row ? rule.place : []].flatMap((some) => some ?? [])
  const found = shared(rule, must, `${context} ${page.frames[0].title}`)
  return key ? `${key.noun} ${key.token}` : must.find((one) => !found.includes(one))
}

function missingKey(rule: Rule, context: string): { noun: string; token: string } | undefined {
  const tokens = fold(context)
    .split(' ')
    .map((token) => token.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, ''))
    .filter(Boolean)
  const isKey = (token: string): boolean => [...rule.keyChars].some((char) => token.includes(char))
  return rule.keys?.find(({ noun, token }) => {
    const beside = tokens.filter((_, i) => tokens[i - 1] === noun)
    return !beside.includes(token) && (beside.some(isKey) || !tokens.includes(token))
  })
}

/** Finds the field for a text. Next is the click that follows. */
export function toType(plan: Plan, page: Snapshot, step: Step, next: Step | undefined): Pick {
  const { text, rule } = step
  const click = next && toClick(plan, page, next)
  if (click && 'kind' in click && click.kind === 'ambiguous') return click
  const button = click && 'el' in click ? click.el : undefined
  const all = page.elements.filter((el) => isField(el.role) && !isChoice(el.role) && !el.shunned)
  const mine = button ? fieldsOf(page, button).filter((el) => all.includes(el)) : []
  const barring = (some: SnapshotElement[], { formsWith }: Exclusions = {}): SnapshotElement[] =>
    some.filter((el) => isOpen(el) && !next?.rule.anyForm && matches(el, formsWith))
  if (button?.submits && barring(mine, rule.inForm).length > 0) {
    return { kind: 'not_found', detail: `"${labelOf(button)}" sends a form that asks for the password` }
  }
  const allowed = (el: SnapshotElement, { fields, newsletters }: Exclusions = {}): boolean =>
    !fields?.some((filter) => matches(el, filter)) &&
    !(newsletters && mentions(plan, plan.asides, wordsAround(page, el)))
  const barred = barring(all, rule.elsewhere).map(({ form }) => form)
  const own = mine.filter((el) => allowed(el, rule.inForm))
  const others = all.filter((el) => !mine.includes(el) && !barred.includes(el.form) && allowed(el, rule.elsewhere))
  const named = rule.field && byName(page, step, rule.field, own, others)
  if (named) return named

  const inForm = mine.some(isOpen)
  let fields = (inForm ? own : others).filter((el) => isOpen(el) && isPlaced(page, rule, el, []))
  fields = fields.filter((el) => el.type !== 'password' || (!rule.identity && rule.password))
  const count = (...texts: string[]): number => shared(rule, rule.words, texts.join(' ')).length
  const spread = (): boolean => fields.some(({ form }) => form !== fields[0]?.form)
  if (!rule.identity || spread()) {
    fields = best(fields, (el) => 2 * count(labelOf(el), el.nameAttr, el.placeholder) + count(el.row, el.heading))
  }
  if (fields.length === 0) return { kind: 'not_found', detail: "the flow's form has no field for this text" }
  if (spread())
    return { kind: 'ambiguous', detail: 'several forms have a field that fits; let the instruction name it' }

  fields = best(fields, (el) => lacksText(el, text))
  const preferred = (rule.prefers ?? []).flatMap((filter) => fields.filter((el) => matches(el, filter)))
  const el = preferred[0] ?? (fields.length === 1 ? fields[0] : undefined)
  if (!el) return { kind: 'ambiguous', detail: 'no field of the form is empty; let the instruction name one' }
  return { el, exact: inForm && click !== undefined && 'exact' in click && click.exact }
}

const isOpen = (el: SnapshotElement): boolean =>
  takesText(el.role) && (el.role !== 'combobox' || el.tag === 'input') && !el.disabled && !el.readOnly
const lacksText = ({ value }: SnapshotElement, text: string): number => Number(value !== text && value !== '•')

function byName(
  page: Snapshot,
  { text, rule }: Step,
  f: FieldName,
  own: SnapshotElement[],
  others: SnapshotElement[],
): Pick | undefined {
  for (const name of f.names ?? []) {
    const fit = (el: SnapshotElement): number => fitOf(f, name, el, around(page, el))
    const scores: ((el: SnapshotElement) => number)[] = [
      fit,
      (el) => shared(rule, bare(f, wordsIn(labelOf(el))), (f.said ?? []).join(' ')).length,
      (el) => shared(rule, f.near, `${el.row} ${el.heading}`).length,
      (el) => Number(own.includes(el)),
      (el) => Number(isOpen(el)),
      (el) => lacksText(el, text),
      (el) => Number(Boolean(f.again) === repeats(f, el)),
    ]
    const fitting = [...own, ...others].filter((el) => fit(el) > Fit.unfit && isPlaced(page, rule, el, name.words))
    const [el, ...rivals] = scores.reduce((left, score) => best(left, score), fitting)
    if (!el) continue
    if (!isOpen(el)) return { kind: 'not_found', detail: `the instruction names "${labelOf(el)}", which takes no text` }
    if (rivals.length === 0) return { el, exact: fit(el) === Fit.wholeLabel }
    return { kind: 'ambiguous', detail: `${rivals.length + 1} fields fit as well; let the instruction say which` }
  }
  const detail = 'no field on the page has the name that the instruction gives; use the words of its label'
  return f.named ? { kind: 'not_found', detail } : undefined
}

function isPlaced(page: Snapshot, rule: Rule, el: SnapshotElement, name: string[]): boolean {
  if (!rule.field) return true
  const near = hasAll(rule.field, [...around(page, el), ...name], rule.field.near ?? [])
  return near && !(el.row && missingKey(rule, contextOf(el)))
}

function around(page: Snapshot, el: SnapshotElement): string[] {
  const title = page.texts.find(({ heading }) => heading)?.text
  return wordsIn([contextOf(el), el.placeholder, el.nameAttr, el.type, page.frames[0].title, title].join(' '))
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

function best<T>(all: T[], scoreOf: (one: T) => number): T[] {
  const scores = all.map(scoreOf)
  const highest = scores.reduce((a, b) => Math.max(a, b), Number.NEGATIVE_INFINITY)
  return all.filter((_, i) => scores[i] === highest)
}
