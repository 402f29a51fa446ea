// The words around a control that tell it from its twins.

import { attr, tidy } from './dom'
import { isChoice, isField, landmarkOf, statedRole, submits } from './roles'
import type { Control, Drawn, Piece, Scope } from './walk'

/** Joins the pieces from one index up to another, until there is enough text. */
export function join(drawn: Drawn, from: number, to: number, keep?: (piece: Piece) => boolean, limit = 200): string {
  let text = ''
  let block = -1
  for (let i = Math.max(from, 0); i < to && text.length < 4 * limit; i++) {
    const piece = drawn.pieces[i]
    if (!piece || (keep && !keep(piece))) {
      block = -1
      continue
    }
    text += (piece.block === block ? '' : ' ') + piece.text.replace(/\s+/g, ' ')
    block = piece.block
  }
  return tidy(text, limit)
}

export function textOf(drawn: Drawn, scope: Scope): string {
  return join(drawn, scope.from.pieces, scope.to.pieces)
}

export function nearOf(drawn: Drawn, { scope }: Control): string {
  const before = join(drawn, scope.from.pieces - 2, scope.from.pieces, undefined, 60)
  return `${before} ${join(drawn, scope.to.pieces, scope.to.pieces + 2, undefined, 60)}`.trim()
}

/** Returns the text beside a field: after a tick, and before any other. */
export function captionBeside(drawn: Drawn, { role, scope }: Control): string {
  const after = isChoice(role)
  let at = after ? scope.to.pieces : scope.from.pieces - 1
  // Pass over a colon or the star of a required field.
  if (!/\p{L}/u.test(drawn.pieces[at]?.text ?? '')) at += after ? 1 : -1
  const piece = drawn.pieces[at]
  if (!piece || piece.scope.control || piece.controlsBefore !== (after ? scope.to : scope.from).controls) return ''
  return join(drawn, at - 4, at + 5, (other) => other.block === piece.block && !other.scope.control, 100)
}

// A box with more controls than this is layout, not a row.
const mostInRow = 30
// A box with more text than this is a card only if it has a look-alike.
const longestLoneCard = 400

/** Returns the text of the smallest row or card around the control that says anything. */
export function rowOf(drawn: Drawn, control: Control): string {
  const column = columnOver(control.el)
  return tidy(`${column} ${boxAround(drawn, control, column !== '')}`)
}

/** Returns the head of a table's column, where a row has the same control in several cells. */
function columnOver(el: Element): string {
  const cell = el.closest('td')
  const row = cell?.parentElement
  if (!cell || !(row instanceof HTMLTableRowElement) || row.cells.length > mostInRow) return ''
  const words = cell.textContent?.trim()
  const twinned = words && [...row.cells].some((other) => other !== cell && other.textContent?.trim() === words)
  const heads = twinned ? row.closest('table')?.querySelector('tr') : undefined
  return heads && heads !== row ? tidy(heads.cells[cell.cellIndex]?.textContent ?? '', 80) : ''
}

function boxAround(drawn: Drawn, control: Control, endAtRow: boolean): string {
  const own = control.scope
  for (let box = own.parent; box?.parent && box.el !== document.body; box = box.parent) {
    const landmark = landmarkOf(box.el)
    if ((landmark && landmark !== 'dialog') || box.to.controls - box.from.controls > mostInRow) break
    const plain = box.to.plain - box.from.plain
    const linked = box.to.linked - box.from.linked - (own.to.linked - own.from.linked)
    // Only a box that is plainly no row can be judged by a part of it.
    if (box.partial && drawn.skipping && !(plain > 0 && isLayout(box))) drawn.skipping.unsure = true
    if (plain + linked === 0 && endAtRow && isRow(box.el)) break
    if (plain + linked === 0) continue
    // What tells rows apart is in the other cells.
    if (/^(td|th|cell|gridcell)$/.test(statedRole(box.el) || box.el.localName)) continue
    const repeats = isRow(box.el) || hasLookAlike(box.el)
    const lone = plain + linked <= longestLoneCard && box.to.textFields === box.from.textFields
    // Links alone make a menu, and the card may be further out.
    if (!repeats && plain === 0) continue
    if (!repeats && !lone) break
    const tells = ({ scope }: Piece): boolean =>
      scope.control ? scope.control !== control && scope.control.role === 'link' : !scope.inLabel && !scope.live
    return join(drawn, box.from.pieces, box.to.pieces, tells)
  }
  return ''
}

function isLayout({ el, from, to }: Scope): boolean {
  const cell = /^(td|th|cell|gridcell)$/.test(statedRole(el) || el.localName)
  const large = to.plain - from.plain > longestLoneCard || to.textFields > from.textFields
  return large && !cell && !isRow(el) && !hasLookAlike(el)
}

export function isRow(el: Element): boolean {
  return /^(tr|li|article|row|listitem)$/.test(statedRole(el) || el.localName)
}

function hasLookAlike(el: Element): boolean {
  const shape = (box: Element | null): string =>
    box
      ? [box.localName, attr(box, 'class'), box.firstElementChild?.localName, box.lastElementChild?.localName].join()
      : ''
  const own = shape(el)
  return el.childElementCount > 0 && (own === shape(el.previousElementSibling) || own === shape(el.nextElementSibling))
}

/** Returns, for each control in turn, the heading that it stands under. */
export function headingsOver(drawn: Drawn): (Scope | undefined)[] {
  const open: { heading: Scope; end: number }[] = []
  let next = 0
  return drawn.controls.map(({ scope }, index) => {
    for (
      let heading = drawn.headings[next];
      heading && heading.to.controls <= index;
      heading = drawn.headings[++next]
    ) {
      if (heading.to.pieces > heading.from.pieces) open.push({ heading, end: reachOf(heading).to.controls })
    }
    while ((open.at(-1)?.end ?? Infinity) <= index) open.pop()
    const heading = open.at(-1)?.heading
    const apart = /^(nav|footer|aside)$/.test(scope.landmark) && heading?.landmark !== scope.landmark
    return apart || heading?.layer !== scope.layer ? undefined : heading
  })
}

/** A heading reaches to the end of its section, or of the smallest box in which something to fill or press follows it. */
export function reachOf(heading: Scope): Scope {
  let box = heading
  while (box.parent && box.parent.layer === heading.layer) {
    box = box.parent
    const leadsOn = box.to.textFields > heading.to.textFields || box.to.buttons > heading.to.buttons
    // A page laid out in tables gives a heading a row or a table of its own.
    if (/^(tr|table)$/.test(box.el.localName) && box.to.controls === heading.to.controls) continue
    if (leadsOn || isRow(box.el) || /^(section|aside|nav|footer|fieldset|table|main)$/.test(box.el.localName)) break
  }
  return box
}

/** Returns the plain text that leads up to a form's first field, from its heading on. */
export function introOf(drawn: Drawn, members: Control[], heading: Scope | undefined): string {
  const first = members.find(({ role }) => isField(role)) ?? members[0]
  if (!first) return ''
  const end = first.scope.from.pieces
  const plain = ({ scope }: Piece): boolean =>
    !scope.control && !scope.inLabel && scope.layer === first.scope.layer && scope.landmark === first.scope.landmark
  // What stands before another form's field or button is about that form.
  const at = first.scope.from.controls
  const other = drawn.controls
    .slice(Math.max(at - mostInRow, 0), at)
    .findLast((control) => (isField(control.role) || submits(control.el)) && !members.includes(control))
  return join(drawn, Math.max(heading?.to.pieces ?? 0, other?.scope.to.pieces ?? 0, end - 8), end, plain, 400)
}
