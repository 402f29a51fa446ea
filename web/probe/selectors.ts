// The seven selectors: how they are written, and what they find.

import { attr, type Root, shadowOf } from './dom'
import type { SelectorKind, Selectors, SnapshotElement } from './types'

/** Returns a writer of absolute XPaths that counts the children of each parent only once. */
export function xpathWriter(): (el: Element) => string {
  const paths = new Map<Element, string>()
  return function pathOf(el: Element): string {
    const parent = el.parentNode
    if (!paths.has(el) && parent) {
      const above =
        parent instanceof ShadowRoot ? `${pathOf(parent.host)}/` : parent instanceof Element ? pathOf(parent) : ''
      const counts = new Map<string, number>()
      for (let child = parent.firstElementChild; child; child = child.nextElementSibling) {
        const position = (counts.get(child.localName) ?? 0) + 1
        counts.set(child.localName, position)
        paths.set(child, `${above}/${child.localName}[${position}]`)
      }
    }
    return paths.get(el) ?? ''
  }
}

export function testIdOf(el: Element): string {
  return attr(el, 'data-testid') || attr(el, 'data-test')
}

export function cssOf(el: Element): string {
  const id = attr(el, 'id')
  const quoted = (name: string): string => {
    const value = attr(el, name)
    return value && !/\p{Cc}/u.test(value) ? `[${name}='${value.replace(/['\\]/g, '\\$&')}']` : ''
  }
  const ident = /^[a-z][\w-]*$/i.test(id) ? `#${id}` : quoted('id')
  return CSS.escape(el.localName) + ident + ['name', 'type', 'data-testid', 'data-test'].map(quoted).join('')
}

/** Returns the elements that the selectors of place find. A malformed one finds nothing. */
export function findByPlace(selectors: Selectors, roots: Root[]): [SelectorKind, Element[]][] {
  const { xpath, cssSelector, dataTestId } = selectors
  const query = (css: string): Element[] => roots.flatMap((root) => [...root.querySelectorAll(css)])
  const testId = CSS.escape(dataTestId ?? '')
  const finders: [SelectorKind, () => Element[]][] = [
    ['xpath', () => (xpath ? byXPath(xpath) : [])],
    ['cssSelector', () => (cssSelector ? query(cssSelector) : [])],
    ['dataTestId', () => (testId ? query(`[data-testid="${testId}"], [data-test="${testId}"]`) : [])],
  ]
  return finders.map(([kind, find]) => {
    try {
      return [kind, find()]
    } catch {
      return [kind, []]
    }
  })
}

function byXPath(xpath: string): Element[] {
  const own = /^(\/\/?[\w:.-]+\[\d+\])+$/.test(xpath) ? follow(xpath) : undefined
  if (own) return [own]
  const result = document.evaluate(xpath, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE)
  const nodes = Array.from({ length: result.snapshotLength }, (_, i) => result.snapshotItem(i))
  return nodes.filter((node) => node instanceof Element)
}

/** Follows an absolute path by hand, as the browser's XPath knows no shadow roots. */
function follow(xpath: string): Element | undefined {
  let at: Element | undefined
  for (const [, slashes, tag, position] of xpath.matchAll(/(\/\/?)([\w:.-]+)\[(\d+)\]/g)) {
    const parent: ParentNode | undefined = slashes === '//' ? at && shadowOf(at) : (at ?? document)
    const children = [...(parent?.childNodes ?? [])].filter((node) => node instanceof Element)
    at = children.filter((child) => child.localName === tag)[Number(position) - 1]
    if (!at) return undefined
  }
  return at
}

/** The attributes that a selector of wording can name. */
export const worded = ['aria-label', 'name', 'placeholder']

/** Returns the selectors of wording that find a described element. */
export function matchByWords(selectors: Selectors, el: SnapshotElement): SelectorKind[] {
  const offered: [SelectorKind, ...string[]][] = [
    ['textContent', el.text],
    ['ariaLabel', el.ariaLabel, el.name],
    ['name', el.nameAttr],
    ['placeholder', el.placeholder],
  ]
  return offered
    .filter(([kind, ...values]) => selectors[kind] && values.includes(selectors[kind].trim()))
    .map(([kind]) => kind)
}
