// Finds an option of a dropdown that is no native menu. Libraries draw the list anywhere in the
// page, and some give its items no role, so an option is what opening the dropdown brought out.

import { attr, elementAt, lineage, textIn, tidy } from '../probe/dom'
import { type Scope, walk } from '../probe/walk'

const item = '[role=option], [role=menuitem], [role=menuitemradio], [role=menuitemcheckbox], [role=treeitem]'

/** Where the search for an option stands. */
export interface Choice {
  /** How many options go by the label. */
  count: number
  /** The option is chosen already. */
  selected: boolean
  /** The dropdown's list is showing. */
  open: boolean
  /** The focus is in a field of the dropdown that narrows its list. */
  searchable: boolean
  offered: string[]
}

let current: { step: number; dropdown: Element; before: Set<Element>; option: Element | undefined } | undefined

const fold = (text: string): string => tidy(text).toLowerCase()

function drawnElements(): Map<Element, Scope> {
  const scopes = new Map<Element, Scope>()
  walk(new Set(), { met: (scope) => scopes.set(scope.el, scope) })
  return scopes
}

/** The first call for a step notes what shows before the dropdown is opened. */
export function findOption(step: number, label: string, [dropdown]: (Element | undefined)[]): Choice | undefined {
  const scopes = drawnElements()
  const worded = [...scopes.values()].filter(({ from, to }) => to.pieces > from.pieces).map(({ el }) => el)
  if (current?.step !== step) current = dropdown && { step, dropdown, before: new Set(worded), option: undefined }
  if (!current) return undefined
  const { before, dropdown: own } = current
  const expanded = own.matches('[aria-expanded=true], [role=listbox]:not([aria-expanded])')
  const ids = `${attr(own, 'aria-controls')} ${attr(own, 'aria-owns')}`.split(' ').filter(Boolean)
  const listed = (el: Element): boolean =>
    expanded && el.matches(item) && lineage(el).some((box) => box === own || ids.includes(box.id))
  const fresh = worded.filter((el) => (!before.has(el) || listed(el)) && el.getBoundingClientRect().width > 1)
  const items = fresh.filter((el) => el.matches(item))
  // The walk gives the inner boxes first.
  const plain = fresh.filter((el, i) => !el.contains(fresh[i - 1] ?? null) && !el.closest('[aria-live], [role=status]'))
  const all = items.length > 0 ? items : plain

  const byLabel = (same: (text: string) => boolean): Element[] =>
    all.filter((el) => same(textIn(el)) || same(attr(el, 'aria-label')))
  const matches = [
    byLabel((text) => tidy(text) === tidy(label)),
    byLabel((text) => fold(text) === fold(label)),
    items.filter((el) => label !== '' && [attr(el, 'data-value'), attr(el, 'value')].includes(label)),
  ].find((some) => some.length > 0)
  current.option = matches?.length === 1 ? matches[0] : undefined
  const field = searchField()
  return {
    count: matches?.length ?? 0,
    selected: current.option?.closest('[aria-multiselectable=true] [aria-selected=true]') != null,
    open: expanded || all.length > 0,
    searchable: field !== undefined,
    offered: all.slice(0, 12).map((el) => tidy(textIn(el), 60)),
  }
}

/** Returns a part of the step's dropdown: what opens it, the option that was found, or its search field. */
export function dropdownPart(step: number, part: string): Element | undefined {
  if (current?.step !== step) return undefined
  const el = part === 'opener' ? openerOf(current.dropdown) : part === 'option' ? current.option : searchField()
  return el?.isConnected ? el : undefined
}

/** Many dropdowns draw their choice over the control itself. Anything from further away is an overlay. */
function openerOf(dropdown: Element): Element {
  const mostWrappers = 4
  dropdown.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' })
  const { x, y, width, height } = dropdown.getBoundingClientRect()
  const hit = elementAt(x + width / 2, y + height / 2)
  if (!hit || lineage(hit).includes(dropdown)) return dropdown
  const wraps = (box: Element): boolean =>
    lineage(hit).includes(box) && box.getBoundingClientRect().height <= 3 * Math.max(height, 20)
  return lineage(dropdown)
    .slice(1, 1 + mostWrappers)
    .some(wraps) && !hit.closest('button, a')
    ? hit
    : dropdown
}

/** Returns the focused field, if it is the dropdown's own. */
function searchField(): Element | undefined {
  let active = document.activeElement
  while (active?.shadowRoot?.activeElement) active = active.shadowRoot.activeElement
  if (!current || !active?.matches('input:read-write')) return undefined
  const own = lineage(active).includes(current.dropdown) || active.matches('[aria-autocomplete], [role=searchbox]')
  return own ? active : undefined
}
