// Accessible names, in the order of precedence that Chromium follows.

import { attr, childrenOf, formHostOf, has, isFormAssociated, type Root, tidy } from './dom'
import { isChoice, isField } from './roles'
import { readApart } from './spacing'

export type Labels = Map<Element, HTMLLabelElement[]>

/** Lists the labels of each field once, as asking each field would search the whole page each time. */
export function labelsIn(roots: Root[]): Labels {
  const labels: Labels = new Map()
  for (const root of roots) {
    for (const label of root.querySelectorAll('label')) {
      if (label.control) labels.set(label.control, [...(labels.get(label.control) ?? []), label])
    }
  }
  return labels
}

export function nameOf(el: Element, role: string, labels: Labels): string {
  const fromContent = role !== 'iframe' && (!isField(role) || isChoice(role))
  const own = labels.get(el)
  const labelled = (): string => (own ? tidy(own.map((label) => nameText(label, el, false)).join(' ')) : '')
  // A button that only counts as a dropdown has the choice in its aria-label, so that name would change.
  const standsForDropdown = role === 'combobox' && el.localName === 'button' && !has(el, 'role')
  return (
    (standsForDropdown && labelled()) ||
    tidy(referenced(el)) ||
    tidy(attr(el, 'aria-label')) ||
    labelled() ||
    tidy(captionOf(el)) ||
    (fromContent && tidy(inside(el, el, false))) ||
    tidy(attr(el, 'title')) ||
    tidy(attr(el, 'placeholder') || attr(el, 'aria-placeholder')) ||
    (isField(role) ? borrowedName(el, labels) : '')
  )
}

/** Names a field after the form-associated element that it is in, or a dropdown after its hidden input. */
function borrowedName(el: Element, labels: Labels): string {
  const other = formHostOf(el) ?? (isFormAssociated(el) ? null : el.querySelector('input[role=combobox]'))
  return other ? nameOf(other, 'textbox', labels) : ''
}

/** Returns the words on an input that is drawn as a button. */
export function captionOf(el: Element): string {
  if (!(el instanceof HTMLInputElement)) return ''
  switch (el.type) {
    case 'image':
      return el.alt || attr(el, 'value') || el.title || 'Submit'
    case 'submit':
      return has(el, 'value') ? el.value : 'Submit'
    case 'reset':
      return has(el, 'value') ? el.value : 'Reset'
  }
  return el.type === 'button' ? el.value : ''
}

function referenced(el: Element): string {
  const ids = attr(el, 'aria-labelledby')
  if (!ids) return ''
  const root = el.getRootNode() as Root
  const sources = ids.split(/\s+/).flatMap((id) => root.getElementById(id) ?? [])
  return sources.map((source) => nameText(source, null, !source.checkVisibility())).join(' ')
}

/** Returns what a node adds to the name of the element being named. */
function nameText(node: Node, named: Element | null, evenHidden: boolean): string {
  if (node instanceof Text) return node.data
  if (!(node instanceof Element) || node === named || /^(script|style|noscript)$/.test(node.localName)) return ''
  const style = getComputedStyle(node)
  const hidden = style.display === 'none' || style.visibility !== 'visible' || attr(node, 'aria-hidden') === 'true'
  if (hidden && !evenHidden) return ''
  const stated = attr(node, 'aria-label') || attr(node, 'alt') || captionOf(node)
  if (stated) return ` ${stated} `
  if (node instanceof SVGSVGElement) return ` ${node.querySelector(':scope > title')?.textContent ?? ''} `
  if (node instanceof HTMLSelectElement) return ` ${node.selectedOptions[0]?.label ?? ''} `
  // What was typed stays out, or a name would change as its form is filled in.
  if (node instanceof HTMLTextAreaElement || node.localName === 'br') return ' '
  const text = inside(node, named, evenHidden) || (node.localName === 'img' ? attr(node, 'title') : '')
  return style.display === 'inline' || style.display === 'contents' ? text : ` ${text} `
}

function inside(el: Element, named: Element | null, evenHidden: boolean): string {
  let text = generated(el, '::before')
  let last: Node | undefined
  for (const child of childrenOf(el)) {
    const more = nameText(child, named, evenHidden)
    if (!more) continue
    text += last && readApart(last, child, text, more) ? ` ${more}` : more
    last = child
  }
  return text + generated(el, '::after')
}

function generated(el: Element, pseudo: string): string {
  const style = getComputedStyle(el, pseudo)
  const text = style.content === 'none' ? '' : (/^"([^"\\]*)"$/.exec(style.content)?.[1] ?? '')
  // A tab may hold a hidden copy of its words, which keeps room for them in bold.
  return text && style.visibility === 'visible' && style.display !== 'none' ? text : ''
}
