// How elements and texts nest in rows, cells and other boxes. Plain words such as "in the first row" are read
// against this. No fingerprint depends on it.

import { isRow } from './context'
import { attr, childrenOf, has, hintsOf, shadowOf, tagOf, tidy } from './dom'
import type { Survey } from './look'
import { nameOf } from './names'
import { refOf } from './refs'
import { landmarkOf, statedRole } from './roles'
import type { Layout, Part } from './types'
import type { Control, Drawn, Piece, Scope } from './walk'

// A box with more texts than this is no row or card.
const mostInRow = 60
// The title of a larger box is among so many of its first texts.
const mostInTitle = 2
const longestHints = 320

const cells = /^(td|th|cell|gridcell|columnheader|rowheader)$/
const tables = /^(table|grid|treegrid)$/
const lists = /^(body|table|thead|tbody|tr|ul|ol|row|rowgroup|grid|list|listbox|tablist|tree|menu)$/

/** Lays out a survey. A brief one is a replay's, which has use only for the step's element and those with its name. */
export function layoutFor(seen: Survey<unknown> | undefined, briefly: boolean): Layout | undefined {
  if (!seen || (briefly && !Object.values(seen.selectors).some(Boolean))) return undefined
  const all = [...seen.described.values()]
  const names = new Set(all.flatMap(({ data }) => (data.matches?.length ? data.name : [])))
  // If the selectors find nothing, the healer may pick any.
  const some = briefly && names.size > 0 ? all.filter(({ data }) => names.has(data.name)) : all
  return layoutOf(
    seen.drawn,
    some.map(({ control }) => control),
    !briefly,
  )
}

/** Lays out the given elements with all of the page's texts, or unless it is whole with the texts near them. */
export function layoutOf(drawn: Drawn, controls: Iterable<Control>, whole: boolean): Layout {
  const parts = new Parts()
  const wanted = new Set<number>()
  const visited = new Set<Scope>()
  for (const { el, scope } of controls) {
    const part = parts.of(scope)
    part.nodes = [...(part.nodes ?? []), refOf(el)]
    if (scope.control?.scope === scope && scope.to.pieces - scope.from.pieces < 2) note(part, 'icon', iconOf(scope.el))
    for (let box: Scope | undefined = scope; box && !whole && !visited.has(box); box = box.parent) {
      visited.add(box)
      const { from, to } = box
      const all = to.pieces - from.pieces <= mostInRow || tables.test(statedRole(box.el) || box.el.localName)
      const end = Math.min(to.pieces, from.pieces + (all ? mostInRow : mostInTitle))
      for (let i = from.pieces; i < end; i++) wanted.add(i)
    }
  }
  let last: { part: Part; piece: Piece; index: number } | undefined
  for (const index of whole ? drawn.pieces.keys() : [...wanted].sort((a, b) => a - b)) {
    const piece = drawn.pieces[index]
    if (!piece) continue
    const parent = parts.numberOf(piece.scope)
    const joined = last?.index === index - 1 && continues(last.piece, piece) ? last.part : undefined
    const part = joined ?? parts.add({ parent, start: index + piece.controlsBefore })
    part.text = (part.text ?? '') + piece.text
    last = { part, piece, index }
  }
  for (const part of parts.all) if (part.text) part.text = tidy(part.text)
  return { whole, parts: parts.all }
}

/** Reports whether two pieces read as one text, as "Invoice <b>7</b>" does and two tags side by side do not. */
function continues(left: Piece, right: Piece): boolean {
  if (left.block !== right.block || left.scope.control !== right.scope.control) return false
  const nested = left.scope === right.scope || left.scope === right.scope.parent || left.scope.parent === right.scope
  return nested || !/\s/.test(left.text.slice(-1) + right.text.charAt(0))
}

/** Parts numbers the boxes from 1. A box and the wrappers that hold nothing else are one part. */
class Parts {
  readonly all: Part[] = []
  private readonly numbers = new Map<Scope, number>()
  private readonly gridRows = new Map<Element | null, Map<string, number>>()

  add(part: Part): Part {
    this.all.push(part)
    return part
  }

  of(scope: Scope): Part {
    return this.all[this.numberOf(scope) - 1] as Part
  }

  numberOf(scope: Scope): number {
    const known = this.numbers.get(scope)
    if (known) return known
    const { el, parent, from } = scope
    const above = parent ? this.numberOf(parent) : 0
    const create = (): number => this.all.push({ parent: above, start: from.pieces + from.controls, tag: tagOf(el) })
    const number = parent && onlyWraps(parent, scope) ? above : this.gridRow(el, create)
    this.numbers.set(scope, number)
    if (parent?.parent) describe(this.all[number - 1] as Part, el, this.all[above - 1])
    return number
  }

  /** A grid with pinned columns draws each row in several pieces. */
  private gridRow(el: Element, create: () => number): number {
    const index = attr(el, 'aria-rowindex')
    if (!index || !isRow(el)) return create()
    const grid = el.closest('table, [role=grid], [role=treegrid], [role=table]')
    const rows = this.gridRows.get(grid) ?? new Map<string, number>()
    const number = rows.get(index) ?? create()
    this.gridRows.set(grid, rows.set(index, number))
    return number
  }
}

function onlyWraps(outer: Scope, { from, to }: Scope): boolean {
  const same = outer.from.pieces === from.pieces && outer.to.pieces === to.pieces
  if (!same || outer.from.controls !== from.controls || outer.to.controls !== to.controls) return false
  return !lists.test(statedRole(outer.el) || outer.el.localName) && landmarkOf(outer.el) === ''
}

function describe(part: Part, el: Element, above: Part | undefined): void {
  const tag = tagOf(el)
  const role = statedRole(el) || tag
  const custom = tag.includes('-')
  if (!/^(div|span|slot|none|presentation)$/.test(role) && !role.includes('-')) note(part, 'roles', role)
  note(part, 'hints', `${custom ? tag : ''} ${hintsOf(el, 'id', 'data-testid', 'class')}`.trim())
  if (has(el, 'aria-label') || has(el, 'aria-labelledby')) part.label = nameOf(el, 'iframe', new Map())
  const cell = cells.test(role)
  const repeats = !cell && (isRow(el) || /^(tab|option|treeitem)$/.test(role) || hasLookAlike(el))
  if (repeats) part.repeats = true
  // A grid may keep its rows and columns in another order than it shows them.
  if (part.width === undefined && (cell || repeats || (above !== part && above?.repeats))) {
    const { x, y, width } = el.getBoundingClientRect()
    Object.assign(part, { x: Math.round(x), y: Math.round(y), width: Math.round(width) })
  }
  if (/^(tr|row)$/.test(role) && lacksCell(el)) part.short = true
}

function note(part: Part, field: 'roles' | 'hints' | 'icon', words: string): void {
  // What is said of the innermost box counts most.
  if (words) part[field] = tidy(part[field] ? `${words} ${part[field]}` : words, longestHints)
}

function hasLookAlike(el: Element): boolean {
  const [before, after] = [el.previousElementSibling, el.nextElementSibling]
  // There may be a divider between two.
  return [before, after, before?.previousElementSibling, after?.nextElementSibling].some((other) => {
    if (!other || !sameSort(el, other)) return false
    if (shadowOf(el)) return true
    if (!el.firstElementChild) return !other.firstElementChild && has(el, 'class')
    return (
      sameSort(el.firstElementChild, other.firstElementChild) || sameSort(el.lastElementChild, other.lastElementChild)
    )
  })
}

/** Reports whether two elements have one tag and mostly the same classes. The others tell of a state or a colour. */
function sameSort(a: Element | null, b: Element | null): boolean {
  if (!a || !b || a.localName !== b.localName) return false
  const [own, other] = [attr(a, 'class'), attr(b, 'class')]
  if (own === other) return true
  const [some, others] = [own.split(' '), other.split(' ')]
  return 2 * some.filter((name) => others.includes(name)).length > Math.min(some.length, others.length)
}

/** Reports whether a row ends short of the next, so that its cells may stand under the wrong heads. */
function lacksCell(row: Element): boolean {
  const other = row.nextElementSibling ?? row.previousElementSibling
  if (!other || other.childElementCount <= row.childElementCount) return false
  const end = (one: Element): number => one.lastElementChild?.getBoundingClientRect().right ?? 0
  // Less than this is a border or a handle.
  return end(other) - end(row) > 20
}

/** Returns the names that the markup gives to a control's picture. */
function iconOf(el: Element, depth = 0): string {
  let names = depth === 0 ? attr(el, 'title') : hintsOf(el, 'data-icon', 'data-testid', 'alt', 'name', 'href', 'class')
  for (const child of depth < 3 ? childrenOf(el).slice(0, 5) : []) {
    if (child instanceof Element) names += ` ${iconOf(child, depth + 1)}`
  }
  return names.trim()
}
