// What a test reads but does not use: spans of text, and regions.

import { isRow, join, textOf } from '../probe/context'
import { attr, has, hintsOf, tidy } from '../probe/dom'
import { type Labels, nameOf } from '../probe/names'
import { landmarkOf, statedRole } from '../probe/roles'
import type { Control, Drawn, Scope } from '../probe/walk'

const regions =
  /^(section|article|form|fieldset|table|ul|ol|dl|figure|img|region|group|list|grid|tabpanel|alert|status)$/
// Longer words before a value are a sentence, and not its caption.
const longestCaption = 40
// A box with more texts than this is no card.
const mostInGroup = 40
// A button has a name, and perhaps a hint and a count.
const mostInButton = 3

export function sameWords(a: Scope, b: Scope): boolean {
  return a.from.pieces === b.from.pieces && a.to.pieces === b.to.pieces
}

/** Returns the boxes that hold the same words as this one and nothing else, from it outwards. */
function wrappers(scope: Scope): Scope[] {
  const all = [scope]
  for (let box = scope.parent; box && sameWords(box, scope); box = box.parent) {
    const whole = /^(body|table|tbody|ul|ol)$/.test(box.el.localName) || landmarkOf(box.el) !== ''
    if (whole || box.to.controls - box.from.controls > scope.to.controls - scope.from.controls) break
    all.push(box)
  }
  return all
}

export function outermost(scope: Scope): Scope {
  return wrappers(scope).at(-1) ?? scope
}

/** Returns the one element that stands for a span and its wrappers, or nothing for a box with no words of its own. */
export function spanOf(drawn: Drawn, scope: Scope): Scope | undefined {
  const pieces = drawn.pieces.slice(scope.from.pieces, Math.min(scope.to.pieces, scope.from.pieces + 50))
  const owner = pieces.find((piece) => sameWords(piece.scope, scope))?.scope
  const boxes = owner ? wrappers(owner) : []
  const marked = ({ el }: Scope): boolean => ['id', 'data-testid', 'role', 'aria-label'].some((name) => has(el, name))
  return boxes.find(marked) ?? boxes.find(({ el }) => /^(h\d|td|th|dd|li|p|output)$/.test(el.localName)) ?? owner
}

export function isRegion({ el }: Scope, testId: string): boolean {
  const named = testId !== '' || has(el, 'aria-label') || has(el, 'aria-labelledby')
  return named || landmarkOf(el) !== '' || isRow(el) || regions.test(statedRole(el) || el.localName)
}

export function rangeOf({ from, to }: Scope): string {
  return `${from.pieces}-${to.pieces}`
}

/** Reports whether a box that nothing marks as a region is read as one: a card, or a sentence made of several spans. */
export function isGroup(drawn: Drawn, { el, from, to, control }: Scope): boolean {
  const count = to.pieces - from.pieces
  if (control || count < 2 || count > mostInGroup) return false
  const sentence = drawn.pieces[from.pieces]?.block === drawn.pieces[to.pieces - 1]?.block
  return sentence || /(card|tile|toast|alert)(-root)?(\s|$)/i.test(`${el.localName} ${attr(el, 'class')}`)
}

/** Reports whether a box that takes the focus or a click holds many texts, as a calendar does, so that it matters which is hit. */
export function isPanel({ role, scope }: Control): boolean {
  return role === 'generic' && scope.to.pieces - scope.from.pieces > mostInButton
}

/** Reports whether a box inside a control has a use of its own: a badge to read, or a cross to click. */
export function isControlPart(scope: Scope, reading: boolean): boolean {
  const { el, control, parent, from, to } = scope
  if (!control || !parent || control.scope === scope || scope.inLabel) return false
  const marked = (box: Element, words: RegExp): boolean => words.test(hintsOf(box, 'data-testid', 'class'))
  if (reading) return to.pieces - from.pieces === 1 && marked(el, /(badge|count|counter)(\s|$)/i)
  const cross = /delete|remove|close|dismiss/i
  const worded = control.scope.to.pieces > control.scope.from.pieces
  return worded && to.pieces === from.pieces && marked(el, cross) && !marked(parent.el, cross) && endsControl(scope)
}

/** An icon before the words is only their picture. */
function endsControl({ from, control }: Scope): boolean {
  return from.pieces === control?.scope.to.pieces
}

/** Returns the word by which an intent may call an element that is no control. */
export function kindOf(scope: Scope): string {
  const { el } = scope
  const stated = statedRole(el) || el.localName
  if (scope.inHeading) return 'heading'
  if (isRow(el)) return 'row'
  if (/^(ul|ol|dl|list)$/.test(stated)) return 'list'
  if (/^(table|grid)$/.test(stated)) return 'table'
  if (/^(form|img)$/.test(stated)) return stated
  return landmarkOf(el) || scope.live || 'plain'
}

/** Returns the name of a span or a region: what it is called, and never what it says. */
export function titleOf(drawn: Drawn, { el, role, scope }: Control, labels: Labels): string {
  // A frame is the role that takes no name from its content.
  const stated = nameOf(el, 'iframe', labels) || tidy(attr(el, 'alt'))
  if (stated || scope.inHeading) return stated
  if (role === 'text') return captionOf(drawn, outermost(scope)).replace(/\s*[:：]$/, '')
  const heading = drawn.headings.find(({ from }) => from.pieces === scope.from.pieces)
  return heading && heading.to.pieces <= scope.to.pieces ? textOf(drawn, heading) : ''
}

function captionOf(drawn: Drawn, scope: Scope): string {
  const { el, parent } = scope
  const column = el.localName === 'td' ? columnOf(el as HTMLTableCellElement) : ''
  const before = drawn.pieces[scope.from.pieces - 1]
  if (column || !before || !parent || parent.from.pieces === scope.from.pieces || before.scope.control) return column

  const start = before.scope === parent ? scope.from.pieces - 1 : outermost(before.scope).from.pieces
  const words = join(drawn, Math.max(start, parent.from.pieces), scope.from.pieces)
  if (words.length > longestCaption || !/\p{L}/u.test(words)) return ''
  const pair = start <= parent.from.pieces && parent.to.pieces === scope.to.pieces
  const inline = before.block === drawn.pieces[scope.from.pieces]?.block
  const figure = /\d/.test(textOf(drawn, scope)) && !/\d/.test(words)
  const captions = /[:：]$/.test(words) || el.localName === 'dd' || (pair && el.localName === 'td')
  return captions || ((pair || inline) && figure) || (pair && inline) ? words : ''
}

/** Returns the head of a cell's column, unless the row is a sum with a caption of its own. */
function columnOf(cell: HTMLTableCellElement): string {
  const row = cell.parentElement
  const heads = cell.closest('table')?.rows[0]
  if (!(row instanceof HTMLTableRowElement) || !heads || heads === row) return ''
  if (cell.closest('tfoot') || heads.cells.length !== row.cells.length) {
    return cell.cellIndex > 0 ? tidy(row.cells[0]?.textContent ?? '', 80) : ''
  }
  return heads.querySelector('td') ? '' : tidy(heads.cells[cell.cellIndex]?.textContent ?? '', 80)
}
