// One pass over what is drawn. All else in a snapshot is read from its result,
// so that the cost grows no faster than the page.

import { attr, childrenOf, has, type Root, shadowOf } from './dom'
import { drawAll, drawIfSpared, isSparing } from './lazy'
import type { Skipping } from './lists'
import { captionOf } from './names'
import { type Clip, clipWithin, isSlidAway } from './panels'
import { isChoice, isField, isHeading, landmarkOf, liveOf, roleOf, statedRole, takesText } from './roles'
import { readApart } from './spacing'
import { hasArea, isHidden, isVisible } from './visibility'

/** Running counts. Two of them tell what an element holds without a visit to it. */
export interface Counts {
  pieces: number
  controls: number
  /** Characters outside controls and labels. */
  plain: number
  /** Characters in links. */
  linked: number
  textFields: number
  /** Buttons with words on them. */
  buttons: number
}

/** A drawn element, with what it inherits. */
export interface Scope {
  el: Element
  parent: Scope | undefined
  from: Counts
  to: Counts
  control: Control | undefined
  landmark: string
  layer: number
  clip: Clip | undefined
  live: string
  pointer: boolean
  inHeading: boolean
  inLabel: boolean
  /** Set if some of what it holds was skipped. */
  partial: boolean
}

export interface Control {
  el: Element
  role: string
  /** The scope of what is clicked: the element, or the label that stands in for a hidden tick or dropdown. */
  scope: Scope
}

/** A text node on show. Pieces with one block number read as one paragraph. */
export interface Piece {
  text: string
  scope: Scope
  block: number
  controlsBefore: number
}

export interface Drawn {
  roots: Root[]
  pieces: Piece[]
  controls: Control[]
  headings: Scope[]
  layers: Scope[]
  /** Elements that may hide a closed shadow root. */
  hosts: Element[]
  /** Elements that are out of sight, and that a style alone could bring out. */
  concealed: Element[]
  skipping: Skipping | undefined
}

/** Boxes that were found lying over a target. They count as layers from then on. */
export const covers = new WeakSet<Element>()

const leaves = new Set(
  'input select textarea iframe frame svg canvas video audio object noscript script style head'.split(' '),
)
const anyControl = 'a[href], button, input:not([type=hidden]), select, textarea, [role=button], [role=link], [onclick]'
const opensPopup = 'button[aria-haspopup]:not([aria-haspopup=false])'

interface Visitor {
  /** Is told of each drawn element, once all inside it has been walked. */
  met?: (scope: Scope) => void
  /** Elements that are entered even if they are out of sight. */
  forced?: ReadonlySet<Element>
  skipping?: Skipping | undefined
}

/** Walks the document. The named elements count as controls even if nothing marks them as such. */
export function walk(named: ReadonlySet<Element>, { met, forced, skipping }: Visitor = {}): Drawn {
  if (!skipping) drawAll()
  const sparing = isSparing()
  const drawn: Drawn = {
    roots: [document],
    pieces: [],
    controls: [],
    headings: [],
    layers: [],
    hosts: [],
    concealed: [],
    skipping,
  }
  const totals: Counts = { pieces: 0, controls: 0, plain: 0, linked: 0, textFields: 0, buttons: 0 }
  let block = 0
  let copy = { ...totals }

  /** Returns the counts so far. They change only with a piece or a control, so most scopes can share a copy. */
  function counts(): Counts {
    const { pieces, controls, plain, linked, textFields, buttons } = totals
    if (copy.pieces !== pieces || copy.controls !== controls || copy.buttons !== buttons) {
      copy = { pieces, controls, plain, linked, textFields, buttons }
    }
    return copy
  }

  function addText(text: string, scope: Scope): void {
    const length = text.trim().length
    if (length === 0) {
      const last = drawn.pieces[totals.pieces - 1]
      if (last) last.text += ' '
      return
    }
    totals.pieces = drawn.pieces.push({ text, scope, block, controlsBefore: totals.controls })
    if (scope.control?.role === 'link') totals.linked += length
    else if (!scope.control && !scope.inLabel) totals.plain += length
  }

  function visit(el: Element, parent: Scope | undefined): void {
    const style = getComputedStyle(el)
    const { display, position } = style
    const hidden = isHidden(el, style, display, position) || (parent?.clip && isSlidAway(el, style, parent.clip))
    if (hidden && !forced?.has(el)) {
      drawIfSpared(el, display)
      drawn.concealed.push(el)
      return
    }
    const tag = el.localName
    const stated = statedRole(el)
    const landmark = landmarkOf(el, stated)
    const from = counts()
    const scope: Scope = {
      el,
      parent,
      from,
      to: from,
      control: parent?.control,
      landmark: landmark || (parent?.landmark ?? ''),
      layer: parent?.layer ?? 0,
      clip: display === 'inline' ? parent?.clip : clipWithin(el, style, parent?.clip),
      live: liveOf(el, stated) || (parent?.live ?? ''),
      pointer: style.cursor === 'pointer',
      inHeading: parent?.inHeading || isHeading(el, stated),
      inLabel: parent?.inLabel || labelled(el) !== null,
      partial: false,
    }
    if (position === 'fixed' || landmark === 'dialog' || covers.has(el)) scope.layer = drawn.layers.push(scope)
    const shown = style.visibility === 'visible'
    const control = shown ? controlAt(scope, stated, named) : undefined
    if (control) {
      scope.control = control
      totals.controls = drawn.controls.push(control)
      if (takesText(control.role)) totals.textFields++
    } else if (shown ? roleOf(el, stated) : !drawn.concealed.at(-1)?.contains(el)) drawn.concealed.push(el)
    const inline =
      (display.startsWith('inline') || display === 'contents' || display.startsWith('ruby')) && tag !== 'br'
    const breaks = !inline || scope.live !== parent?.live || (control !== undefined && control.role !== 'link')
    if (breaks) block++
    if (scope.inHeading && !parent?.inHeading) drawn.headings.push(scope)

    const shadow = shadowOf(el)
    const children = leaves.has(tag) ? [] : childrenOf(el)
    if (shadow) drawn.roots.push(shadow)
    else if (tag === 'div' ? children.length === 0 : String(tag).includes('-')) drawn.hosts.push(el)
    const whole = scope.control || scope.layer || scope.live || scope.inHeading || scope.inLabel
    const skipped = skipping?.within(el, children, Boolean(whole))
    let buttonsAtSkip = 0
    let last: Node | undefined
    for (const child of children) {
      if (skipped?.items.has(child)) {
        buttonsAtSkip = totals.buttons
        continue
      }
      const at = totals.pieces
      if (child instanceof Element) visit(child, scope)
      else if (shown && child instanceof Text) addText(child.data, scope)
      const right = drawn.pieces[at]
      if (!right) continue
      const left = last && drawn.pieces[at - 1]
      if (last && left?.block === right.block && readApart(last, child, left.text, right.text)) left.text += ' '
      last = child
    }

    // A heading reaches no further than the box in which a button follows it.
    if (skipping && skipped?.headings && totals.buttons === buttonsAtSkip) skipping.unsure = true
    for (let box: Scope | undefined = skipped && scope; box && !box.partial; box = box.parent) box.partial = true
    if (breaks) block++
    if (control && isWordedButton(control, totals)) totals.buttons++
    scope.to = counts()
    met?.(scope)
  }

  if (document.documentElement) visit(document.documentElement, undefined)
  // What was read before the page got its own layout back no longer holds.
  return sparing === isSparing() ? drawn : walk(named, { skipping })
}

/** Returns the field of a label, or null for any other element. */
function labelled(el: Element): Element | null {
  return el.localName === 'label' && el instanceof HTMLLabelElement ? el.control : null
}

function controlAt(scope: Scope, stated: string, named: ReadonlySet<Element>): Control | undefined {
  const { el, parent } = scope
  const field = scope.inLabel && labelled(el)
  if (field) {
    // Some dropdowns are a label that draws the choice, with a clear button over it.
    const role = field.matches(opensPopup) ? 'combobox' : roleOf(field)
    return (isChoice(role) || field.matches(`${opensPopup}, [type=file]`)) && !isVisible(field)
      ? { el: field, role, scope }
      : undefined
  }
  const role = roleOf(el, stated)
  if (role) return hasArea(el) ? { el, role, scope } : undefined
  if (scope.control || scope.inLabel || !parent?.parent || el.localName === 'body') return undefined
  const focusable = has(el, 'tabindex') && !attr(el, 'tabindex').startsWith('-')
  const inviting = has(el, 'onclick') || focusable || (scope.pointer && !parent.pointer) || el.localName === 'a'
  if (!inviting && !named.has(el)) return undefined
  const wraps = el.querySelector(anyControl) ?? shadowOf(el)?.querySelector(anyControl)
  // Some dropdowns keep their role on an input that cannot be seen.
  const alone = wraps?.matches('input[role=combobox]') && el.querySelectorAll(anyControl).length === 1
  if (wraps && alone && !isVisible(wraps) && hasArea(el)) return { el, role: 'combobox', scope }
  return !wraps && hasArea(el) ? { el, role: 'generic', scope } : undefined
}

function isWordedButton({ el, role, scope }: Control, now: Counts): boolean {
  if (isField(role) || role === 'iframe' || (role === 'link' && !/^(#!?$|javascript:)/.test(attr(el, 'href')))) {
    return false
  }
  const words = captionOf(el) || (now.pieces > scope.from.pieces ? el.textContent || 'slotted' : '')
  // The second pattern takes a millisecond to compile.
  return /[a-z]{2}/i.test(words) || /\p{L}.*\p{L}|\p{Lo}/su.test(words)
}
