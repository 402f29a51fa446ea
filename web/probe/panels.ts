// Panels that are drawn but turned away: the back of a card, the rest of a sliding track, a closed drawer.

import { lineage } from './dom'

/** A box that cuts off what it holds, and that a person cannot scroll. */
export interface Clip {
  el: Element
  across: boolean
  down: boolean
  /** How many levels below the box its panels may still lie. */
  levels: number
}

// A box holds a track, perhaps in a wrapper, and the track holds the panels. Looking deeper would slow large pages.
const panelLevels = 3
// A narrower box is an icon or a cell of a grid.
const narrowestPanel = 150
// A lower one is a row of a list, which a script may scroll.
const lowestPanel = 100

/** Returns the clip for an element's children, given the one that it lies in itself. */
export function clipWithin(el: Element, style: CSSStyleDeclaration, outer: Clip | undefined): Clip | undefined {
  // The overflow of these two is the window's.
  if (el.localName === 'html' || el.localName === 'body') return undefined
  const { overflow } = style
  if (overflow === 'visible') {
    return outer && outer.levels > 1 && style.position !== 'fixed' ? { ...outer, levels: outer.levels - 1 } : undefined
  }
  const [x, y = x] = overflow.split(' ').map(cutsOff)
  return x || y ? { el, across: x === true, down: y === true, levels: panelLevels } : undefined
}

function cutsOff(overflow: string): boolean {
  return overflow === 'hidden' || overflow === 'clip'
}

/** Reports whether the element is a panel that lies wholly outside its clip. */
export function isSlidAway(el: Element, style: CSSStyleDeclaration, clip: Clip): boolean {
  const box = el.getBoundingClientRect()
  if (box.width < narrowestPanel || box.height < 2) return false
  const frame = clip.el.getBoundingClientRect()
  // Edges that meet may overlap by a rounded pixel.
  const beside = clip.across && (box.left >= frame.right - 2 || box.right <= frame.left + 2)
  const beyond = clip.down && (box.top >= frame.bottom - 2 || box.bottom <= frame.top + 2)
  if (!beside && !beyond) return false
  const { position } = style
  if (position === 'fixed') return false
  if (position === 'absolute') {
    // It is cut off only by a box that it is placed in.
    const anchor = el instanceof HTMLElement ? el.offsetParent : null
    if (!anchor || !lineage(anchor).includes(clip.el)) return false
    if (box.height >= lowestPanel) return true
  }
  if (beside) return box.width >= frame.width / 2
  // Scripts scroll long content and whole screens in such boxes too. A panel is of its card's height.
  return Math.abs(box.height - frame.height) < frame.height / 5 && frame.height < innerHeight * 0.9
}

/** Reports whether the box is a drawer at a side of the page to which a person cannot scroll. */
export function besidePage(el: Element, box: DOMRect): boolean {
  if (box.width < narrowestPanel || box.height < lowestPanel) return false
  const root = document.documentElement
  const [left, right] = [box.right <= 0, box.left >= root.clientWidth]
  if ((!left && !right) || scrollX !== 0) return false
  const around = lineage(el).slice(1)
  const ofWindow = (at: Element): boolean => at === root || at === document.body
  if (around.some((at) => !ofWindow(at) && /auto|scroll/.test(getComputedStyle(at).overflowX))) return false
  const atStart = getComputedStyle(document.body ?? root).direction === 'rtl' ? right : left
  return atStart || around.some((at) => ofWindow(at) && cutsOff(getComputedStyle(at).overflowX))
}

/** Reports whether the element shows its back, with the turns of the boxes that share its 3D space. */
export function facesAway(el: Element): boolean {
  let turned = new DOMMatrix()
  for (const at of lineage(el)) {
    const style = getComputedStyle(at)
    if (style.display === 'contents') continue
    if (at !== el && style.transformStyle !== 'preserve-3d') break
    turned = rotationOf(style).multiply(new DOMMatrix(style.transform)).multiply(turned)
  }
  return turned.inverse().m33 < 0
}

/** Reads the `rotate` property: an angle, after an axis as a letter or as three numbers. */
function rotationOf({ rotate }: CSSStyleDeclaration): DOMMatrix {
  const axis = rotate.split(' ')
  const angle = axis.pop()
  if (axis.length === 0) return new DOMMatrix()
  return new DOMMatrix(axis.length === 1 ? `rotate${axis[0]}(${angle})` : `rotate3d(${axis.join()},${angle})`)
}
