// Controls that are only drawn, as on a canvas: a spot on the element that they are drawn on.

import { elementAt } from './dom'
import { arm, belongsTo } from './guard'
import { byRef } from './refs'
import { xpathWriter } from './selectors'
import type { Box, Point } from './types'
import { notify } from './watch'

/** Reports whether the canvas has been painted over since its area was last shown. */
let repainted = (): boolean => false

export const pixels = {
  viewport: (): Box => ({ x: 0, y: 0, width: innerWidth, height: innerHeight }),

  /** Returns the XPath of what is drawn at a point of the viewport. */
  surface(x: number, y: number): string {
    const hit = elementAt(x, y)
    return hit ? xpathWriter()(hit.closest('svg') ?? hit) : ''
  },

  /** Returns an element's box in the viewport, after scrolling the given area of it into view. */
  show(node: number, area: Box | null): Box | null {
    const el = byRef(node)
    if (!el || !area) return el ? boxIn(el) : null
    const left = boxIn(el).x + area.x
    const top = boxIn(el).y + area.y
    if (left < 0 || top < 0 || left + area.width > innerWidth || top + area.height > innerHeight) {
      el.scrollIntoView({ block: 'start', inline: 'start', behavior: 'instant' })
      const { x, y } = boxIn(el)
      scrollBy({ left: x + area.x, top: y + area.y - innerHeight / 2, behavior: 'instant' })
    }
    const before = paintOf(el, area)
    repainted = () => paintOf(el, area) !== before
    return boxIn(el)
  },

  /** Moves an aim to a spot on its element. The click is vetoed if that is painted over first. */
  spot(node: number, x: number, y: number): Point | { refusal: string } {
    const el = byRef(node)
    if (!el || repainted()) return { refusal: 'changed' }
    const point = { x: boxIn(el).x + x, y: boxIn(el).y + y }
    const hit = elementAt(point.x, point.y)
    if (!hit || !belongsTo(hit, el)) return { refusal: 'changed' }
    addEventListener('pointerdown', vetoIfRepainted, { capture: true, once: true })
    return point
  },
}

function vetoIfRepainted(event: Event): void {
  if (!repainted()) return
  event.preventDefault()
  event.stopImmediatePropagation()
  arm(undefined)
  notify({ kind: 'vetoed', touched: false })
}

function boxIn(el: Element): Box {
  const { x, y, width, height } = el.getBoundingClientRect()
  return { x: Math.round(x), y: Math.round(y), width: Math.floor(width), height: Math.floor(height) }
}

/** Returns an area of a canvas as text, or '' where the browser does not let it be read. */
function paintOf(el: Element, area: Box): string {
  if (!(el instanceof HTMLCanvasElement)) return ''
  const copy = new OffscreenCanvas(area.width, area.height).getContext('2d')
  try {
    copy?.drawImage(el, -area.x, -area.y, el.clientWidth, el.clientHeight)
    return copy?.getImageData(0, 0, area.width, area.height).data.join() ?? ''
  } catch {
    return ''
  }
}
