// What a person cannot see, though it is in the page.

import { besidePage, facesAway } from './panels'

// Of the boxes that flow in a line, only these can be moved or clip what they hold.
const replaced = new Set(['img', 'svg', 'canvas', 'video', 'iframe', 'object', 'embed'])

/** Reports whether the element and all inside it are out of sight. Each read of a style is a call into the browser. */
export function isHidden(
  el: Element,
  style: CSSStyleDeclaration,
  display = style.display,
  position = style.position,
): boolean {
  const tag = el.localName
  const plain = display === 'inline' && position === 'static' && !replaced.has(tag)
  if (display === 'none' || (!plain && style.contentVisibility === 'hidden')) return true
  if (tag === 'html' || tag === 'body') return style.opacity === '0'
  // A styled tick or menu is often a clear native one over a drawing.
  if (style.opacity === '0' && !el.matches('select, [type=radio], [type=checkbox]') && !liesUnderLabel(el, position))
    return true
  if (display === 'contents') return false
  const lifted = position === 'absolute' || position === 'fixed'
  if (lifted && /^rect\(([01]px,? ?){4}\)$/.test(style.clip)) return true
  const { clipPath } = style
  if (clipPath !== 'none' && /^(inset\((50|100)%|circle\(0)/.test(clipPath)) return true
  if (plain) return false
  if (style.backfaceVisibility === 'hidden' && facesAway(el)) return true
  const clips = style.overflow !== 'visible'
  const moved = position !== 'static' || style.transform !== 'none'
  if (!clips && !moved) return false
  const box = el.getBoundingClientRect()
  if (clips && (box.width < 2 || box.height < 2)) return !holdsFixed(el)
  return moved && (offPage(box, position) || (position === 'absolute' && besidePage(el, box)))
}

/**
 * Reports whether an input has its own label's words drawn on it. Some floating labels keep their input clear until
 * it has the focus. A trap for robots has no such label.
 */
function liesUnderLabel(el: Element, position: string): boolean {
  if (!(el instanceof HTMLInputElement) || el.tabIndex < 0 || position === 'absolute' || position === 'fixed')
    return false
  const box = el.getBoundingClientRect()
  const range = new Range()
  const drawnOnInput = (node: Node): boolean => {
    if (node instanceof Element)
      return node !== el && !isHidden(node, getComputedStyle(node)) && [...node.childNodes].some(drawnOnInput)
    if (
      !(node instanceof Text) ||
      !node.parentElement?.checkVisibility({ opacityProperty: true, visibilityProperty: true })
    )
      return false
    range.selectNodeContents(node)
    const { x, y, width, height } = range.getBoundingClientRect()
    const [across, down] = [x + width / 2, y + height / 2]
    return width > 2 && across > box.left && across < box.right && down > box.top && down < box.bottom
  }
  return [...(el.labels ?? [])].some(drawnOnInput)
}

/** A fixed box escapes the clipping of its parent, and dialogs are often mounted so. */
function holdsFixed(el: Element): boolean {
  const child = el.firstElementChild
  return child !== null && getComputedStyle(child).position === 'fixed'
}

function offPage(box: DOMRect, position: string): boolean {
  // A box with no size may be only the anchor of what it holds.
  const slack = box.width === 0 || box.height === 0 ? 500 : 0
  if (position === 'fixed') {
    const beyond = Math.max(
      -box.right,
      -box.bottom,
      box.left - document.documentElement.clientWidth,
      box.top - innerHeight,
    )
    return beyond >= slack
  }
  // Nearer than this, a box may just be scrolled out of a pane.
  const far = position === 'absolute' ? 400 : 4000
  return box.right + scrollX < -far || (position === 'absolute' && (box.left > 5000 || farAbove(box)))
}

function farAbove(box: DOMRect): boolean {
  return box.bottom + scrollY < -900
}

/** Reports whether a control has a place on the page at which it can be hit. */
export function hasArea(el: Element): boolean {
  const box = el.getBoundingClientRect()
  if (box.right < 0 && box.right + scrollX < -4000) return false
  if (box.width >= 2 && box.height >= 2) return true
  // A link around floated content has no size of its own.
  return el.localName === 'a' && el.firstElementChild !== null && hasArea(el.firstElementChild)
}

export function isVisible(el: Element): boolean {
  const style = getComputedStyle(el)
  return style.visibility === 'visible' && !isHidden(el, style) && hasArea(el)
}
