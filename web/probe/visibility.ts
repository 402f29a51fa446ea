// What a person cannot see, though it is in the page.

/** Reports whether the element and all inside it are out of sight. */
export function concealed(el: Element, style: CSSStyleDeclaration): boolean {
  // Each read of a computed style is a call into the browser.
  const { display, position } = style
  if (display === 'none' || style.contentVisibility === 'hidden') return true
  if (el === document.documentElement || el === document.body) return style.opacity === '0'
  // A styled tick or menu is often a clear native one over a drawing.
  if (style.opacity === '0' && !el.matches('select, [type=radio], [type=checkbox]')) return true
  if (display === 'contents') return false
  const lifted = position === 'absolute' || position === 'fixed'
  if (lifted && /^rect\(([01]px,? ?){4}\)$/.test(style.clip)) return true
  if (/^(inset\((50|100)%|circle\(0)/.test(style.clipPath)) return true
  const clips = style.overflow !== 'visible'
  const moved = position !== 'static' || style.transform !== 'none'
  if (!clips && !moved) return false
  const box = el.getBoundingClientRect()
  if (clips && (box.width < 2 || box.height < 2)) return !holdsFixed(el)
  return moved && offPage(box, position)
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
  if (box.right + scrollX < -4000) return false
  if (box.width >= 2 && box.height >= 2) return true
  // A link around floated content has no size of its own.
  return el.localName === 'a' && el.firstElementChild !== null && hasArea(el.firstElementChild)
}

export function onShow(el: Element): boolean {
  const style = getComputedStyle(el)
  return style.visibility === 'visible' && !concealed(el, style) && hasArea(el)
}
