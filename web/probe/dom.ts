// The tree as it is drawn, through shadow roots and slots.

import type { Box } from './types'

export type Root = Document | ShadowRoot

const closedRoots = new WeakMap<Element, ShadowRoot>()

/** Makes the closed shadow roots at and above a node part of the tree. Only the driver can reach them. */
export function adoptRoots(node: Node): void {
  for (let root = node.getRootNode(); root instanceof ShadowRoot; root = root.host.getRootNode()) {
    closedRoots.set(root.host, root)
  }
}

export function shadowOf(el: Element): ShadowRoot | undefined {
  return el.shadowRoot ?? closedRoots.get(el)
}

// A form's properties cannot be trusted, as its fields shadow them by name.
const { getAttribute, hasAttribute, hasAttributes } = Element.prototype
const [firstChild, nextSibling] = ['firstChild', 'nextSibling'].map(
  (name) => Object.getOwnPropertyDescriptor(Node.prototype, name)?.get,
)

export function tagOf(el: Element): string {
  return el instanceof HTMLFormElement ? 'form' : el.localName
}

export function childrenOf(el: Element): Node[] {
  const tag = el.localName
  if (tag === 'slot' && el instanceof HTMLSlotElement && el.assignedNodes().length > 0) return el.assignedNodes()
  if (tag === 'details' && !has(el, 'open')) return [...el.querySelectorAll(':scope > summary:first-of-type')]
  // This is five times as quick as going through childNodes.
  const children: Node[] = []
  for (let node = firstChild?.call(shadowOf(el) ?? el); node; node = nextSibling?.call(node)) children.push(node)
  return children
}

/** Returns the text inside an element, with what is slotted into it. */
export function textIn(node: Node): string {
  if (node instanceof Text) return node.data
  return node instanceof Element && node.localName !== 'style' ? childrenOf(node).map(textIn).join('') : ''
}

function slotOf(node: Element | Text): Element | undefined {
  // A node does not tell of its slot in a closed root.
  const closed = node.parentNode instanceof Element ? closedRoots.get(node.parentNode) : undefined
  if (!closed) return node.assignedSlot ?? undefined
  return [...closed.querySelectorAll('slot')].find((slot) => slot.assignedNodes().includes(node))
}

/** Returns the form-associated custom element whose shadow root holds the element. It is what the form knows. */
export function formHostOf(el: Element): Element | undefined {
  for (let root = el.getRootNode(); root instanceof ShadowRoot; root = root.host.getRootNode()) {
    if (isFormAssociated(root.host)) return root.host
  }
  return undefined
}

export function isFormAssociated(el: Element): boolean {
  return String(el.localName).includes('-') && el.matches(':enabled, :disabled')
}

function parentOf(el: Element): Element | null {
  const parent = slotOf(el) ?? el.parentNode
  if (parent instanceof ShadowRoot) return parent.host
  return parent instanceof Element ? parent : null
}

/** Returns the element and its ancestors, innermost first. */
export function lineage(el: Element): Element[] {
  const line: Element[] = []
  for (let at: Element | null = el; at; at = parentOf(at)) line.push(at)
  return line
}

export function attr(el: Element, name: string): string {
  return getAttribute.call(el, name) ?? ''
}

export function has(el: Element, name: string): boolean {
  return hasAttribute.call(el, name)
}

export function hintsOf(el: Element, ...names: string[]): string {
  let hints = ''
  if (!hasAttributes.call(el)) return hints
  for (const name of names) {
    const hint = attr(el, name)
    if (hint) hints = hints ? `${hints} ${hint}` : hint
  }
  return tidy(hints, 160)
}

export function absolute(url: string): string {
  try {
    return new URL(url, document.baseURI).href.slice(0, 2048)
  } catch {
    return ''
  }
}

const untidy = /[^\S ]|[\u00ad\u200b]| {2}|^ | $/

/** Collapses white space, and cuts between words so that no half of an address escapes the mask. */
export function tidy(text: string, limit = 200): string {
  if (text === '' || (text.length <= limit && !untidy.test(text))) return text
  const clean = text
    .replace(/[\u00ad\u200b\ufeff]/g, '')
    .replace(/\s+/g, ' ')
    .trim()
  if (clean.length <= limit) return clean
  return clean.slice(0, limit + 1).replace(/ ?[!-~\u00a1-\u07ff]*$/, '') || '…'
}

export function boxOf(el: Element): Box {
  const { x, y, width, height } = el.getBoundingClientRect()
  const round = Math.round
  return { x: round(x + scrollX), y: round(y + scrollY), width: round(width), height: round(height) }
}

/** Returns the innermost element that a click at this point would reach. */
export function elementAt(x: number, y: number): Element | null {
  let hit = document.elementFromPoint(x, y)
  while (hit) {
    const inner = shadowOf(hit)?.elementFromPoint(x, y)
    if (!inner || inner === hit) break
    hit = inner
  }
  return hit && (slotAt(hit, x, y) ?? hit)
}

/** The browser names the host for a point on slotted text, though a click there goes through the slot. */
function slotAt(host: Element, x: number, y: number): Element | undefined {
  if (!shadowOf(host)) return undefined
  const range = new Range()
  for (const node of host.childNodes) {
    if (!(node instanceof Text)) continue
    range.selectNodeContents(node)
    // The text also takes the hits on the rest of its line's height.
    const holds = (box: DOMRect): boolean =>
      x >= box.left - 1 && x <= box.right && y >= box.top - box.height && y <= box.bottom + box.height
    if ([...range.getClientRects()].some(holds)) return slotOf(node)
  }
  return undefined
}

export function focused(): Element | null {
  let active = document.activeElement
  while (active) {
    const inner = shadowOf(active)?.activeElement
    if (!inner) break
    active = inner
  }
  return active
}
