// One pass over what is drawn. All else in a snapshot is read from its result,
// so that the cost grows no faster than the page.

import { attr, childrenOf, has, type Root, shadowOf } from './dom'
import { captionOf } from './names'
import { isChoice, isField, isHeading, landmarkOf, liveOf, roleOf, takesText } from './roles'
import { concealed, hasArea, onShow } from './visibility'

/** Running counts. Two of them tell what an element holds without a visit to it. */
export interface Tally {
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
  from: Tally
  to: Tally
  control: Control | undefined
  landmark: string
  layer: number
  live: string
  pointer: boolean
  inHeading: boolean
  inLabel: boolean
}

export interface Control {
  el: Element
  role: string
  /** The scope of what is clicked: the element, or the label that stands in for a hidden tick. */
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
}

/** Boxes that were found lying over a target. They count as layers from then on. */
export const covers = new WeakSet<Element>()

const leaves = /^(input|select|textarea|iframe|frame|svg|canvas|video|audio|object|noscript|script|style|head)$/
const anyControl = 'a[href], button, input:not([type=hidden]), select, textarea, [role=button], [role=link], [onclick]'

export interface Visitor {
  /** Is told of each drawn element, once all inside it has been walked. */
  met?: (scope: Scope) => void
  /** Elements that are entered even if they are out of sight. */
  forced?: ReadonlySet<Element>
}

/** Walks the document. The named elements count as controls even if nothing marks them as such. */
export function walk(named: ReadonlySet<Element>, { met, forced }: Visitor = {}): Drawn {
  const drawn: Drawn = { roots: [document], pieces: [], controls: [], headings: [], layers: [], hosts: [] }
  const tally: Tally = { pieces: 0, controls: 0, plain: 0, linked: 0, textFields: 0, buttons: 0 }
  let block = 0

  function addText(text: string, scope: Scope): void {
    const length = text.trim().length
    if (length === 0) {
      const last = drawn.pieces.at(-1)
      if (last) last.text += ' '
      return
    }
    tally.pieces = drawn.pieces.push({ text, scope, block, controlsBefore: tally.controls })
    if (scope.control?.role === 'link') tally.linked += length
    else if (!scope.control && !scope.inLabel) tally.plain += length
  }

  function visit(el: Element, parent: Scope | undefined): void {
    const style = getComputedStyle(el)
    if (concealed(el, style) && !forced?.has(el)) return
    const scope = enter(el, parent, style, { ...tally })
    if (isLayer(el, style)) scope.layer = drawn.layers.push(scope)
    const shown = style.visibility === 'visible'
    const control = shown ? controlAt(scope, named) : undefined
    if (control) {
      scope.control = control
      tally.controls = drawn.controls.push(control)
      if (takesText(control.role)) tally.textFields++
    }
    const leaf = leaves.test(el.localName)
    const inline = /^(inline|contents|ruby)/.test(style.display) && el.localName !== 'br'
    const breaks = !inline || scope.live !== parent?.live || (control !== undefined && control.role !== 'link')
    if (breaks) block++
    if (scope.inHeading && !parent?.inHeading) drawn.headings.push(scope)

    const shadow = shadowOf(el)
    if (shadow) drawn.roots.push(shadow)
    else if (el.localName.includes('-') || (el.localName === 'div' && !el.firstChild)) drawn.hosts.push(el)
    for (const child of leaf ? [] : childrenOf(el)) {
      if (child instanceof Element) visit(child, scope)
      else if (child instanceof Text && shown) addText(child.data, scope)
    }

    if (breaks) block++
    if (control && isWordedButton(control, tally)) tally.buttons++
    scope.to = { ...tally }
    met?.(scope)
  }

  if (document.documentElement) visit(document.documentElement, undefined)
  return drawn
}

function enter(el: Element, parent: Scope | undefined, style: CSSStyleDeclaration, from: Tally): Scope {
  return {
    el,
    parent,
    from,
    to: from,
    control: parent?.control,
    landmark: landmarkOf(el) || (parent?.landmark ?? ''),
    layer: parent?.layer ?? 0,
    live: liveOf(el) || (parent?.live ?? ''),
    pointer: style.cursor === 'pointer',
    inHeading: parent?.inHeading || isHeading(el),
    inLabel: parent?.inLabel || (el instanceof HTMLLabelElement && el.control !== null),
  }
}

function isLayer(el: Element, style: CSSStyleDeclaration): boolean {
  return style.position === 'fixed' || landmarkOf(el) === 'dialog' || covers.has(el)
}

function controlAt(scope: Scope, named: ReadonlySet<Element>): Control | undefined {
  const { el, parent } = scope
  if (el instanceof HTMLLabelElement && el.control) {
    const role = roleOf(el.control)
    return isChoice(role) && !onShow(el.control) ? { el: el.control, role, scope } : undefined
  }
  const role = roleOf(el)
  if (role) return hasArea(el) ? { el, role, scope } : undefined
  if (scope.control || scope.inLabel || !parent?.parent || el === document.body) return undefined
  const focusable = has(el, 'tabindex') && !attr(el, 'tabindex').startsWith('-')
  const inviting = has(el, 'onclick') || focusable || (scope.pointer && !parent.pointer) || el.localName === 'a'
  if (!inviting && !named.has(el)) return undefined
  const wraps = el.querySelector(anyControl) ?? shadowOf(el)?.querySelector(anyControl)
  return !wraps && hasArea(el) ? { el, role: 'generic', scope } : undefined
}

function isWordedButton({ el, role, scope }: Control, now: Tally): boolean {
  if (isField(role) || role === 'iframe' || (role === 'link' && !/^(#!?$|javascript:)/.test(attr(el, 'href')))) {
    return false
  }
  const words = captionOf(el) || (now.pieces > scope.from.pieces ? el.textContent || 'slotted' : '')
  return /\p{L}.*\p{L}|\p{Lo}/su.test(words)
}
