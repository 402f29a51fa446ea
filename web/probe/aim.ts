// Finds the point at which an element can be hit, or what lies over it.

import { elementAt, lineage } from './dom'
import { belongsTo } from './guard'
import type { Point } from './types'

// The middle first, then spots that an icon or a badge is unlikely to share.
const spots = [
  [0.5, 0.5],
  [0.2, 0.5],
  [0.8, 0.5],
  [0.5, 0.2],
  [0.5, 0.8],
] as const

/**
 * Returns a point in the viewport on the control. `face` is the element that is drawn for it, such as its label.
 * Failing that, it returns what is in the way.
 */
export function pointOn(control: Element, face: Element): Point | Element {
  let inTheWay: Element = document.documentElement
  for (const block of [undefined, 'center', 'start', 'end'] as const) {
    if (block) face.scrollIntoView({ block, inline: 'center', behavior: 'instant' })
    for (const box of [...face.getClientRects(), ...(face.firstElementChild?.getClientRects() ?? [])]) {
      for (const [across, down] of spots) {
        const point = { x: Math.floor(box.x + box.width * across), y: Math.floor(box.y + box.height * down) }
        const hit = elementAt(point.x, point.y)
        if (hit && belongsTo(hit, control)) return point
        if (hit && inTheWay === document.documentElement) inTheWay = hit
      }
    }
  }
  return inTheWay
}

/** Turns a point in a frame's viewport into one in this viewport, or returns what is in the way. */
export function pointThrough(frame: Element, inner: Point): Point | Element {
  const style = getComputedStyle(frame)
  const insetX = frame.clientLeft + Number.parseFloat(style.paddingLeft)
  const insetY = frame.clientTop + Number.parseFloat(style.paddingTop)
  let hit: Element | null = null
  for (const scroll of [false, true]) {
    if (scroll) {
      frame.scrollIntoView({ block: 'start', inline: 'nearest', behavior: 'instant' })
      scrollBy({ top: frame.getBoundingClientRect().y + inner.y - innerHeight / 2, behavior: 'instant' })
    }
    const box = frame.getBoundingClientRect()
    const scale = frame instanceof HTMLElement ? box.width / frame.offsetWidth : 1
    const point = { x: box.x + (insetX + inner.x) * scale, y: box.y + (insetY + inner.y) * scale }
    hit = elementAt(point.x, point.y)
    if (hit === frame) return point
  }
  return hit ?? document.documentElement
}

/**
 * Returns the whole box that the hit is part of, if that is lifted over the page. Unless it is fixed, it must be
 * so many times as high as the control, or it is just a neighbour.
 */
export function coverAround(hit: Element, control: Element, times = 1.5): Element | undefined {
  const shared = new Set(lineage(control))
  const own = lineage(hit).filter((el) => !shared.has(el))
  const { height } = control.getBoundingClientRect()
  return own.findLast((el) => {
    const { position } = getComputedStyle(el)
    return position === 'fixed' || (position !== 'static' && el.getBoundingClientRect().height > times * height)
  })
}
