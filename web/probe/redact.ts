// Greys out private text for a screenshot.

import { byRef } from './refs'
import { takesText } from './roles'
import { longestText, paragraphs, wordsOf } from './texts'
import { walk } from './walk'

const styles = new Map<HTMLElement, string>()

/**
 * Greys out every field that takes text, the given elements, and every paragraph but those named as harmless. So
 * text that came after the driver's last look is greyed out too.
 */
export function redact(harmless: string[], nodes: number[], drawings = false): void {
  const drawn = walk(new Set())
  const plain = new Set(harmless)
  const secret = paragraphs(drawn).filter((pieces) => {
    const words = wordsOf(pieces)
    return !plain.has(words) || words.length > 0.9 * longestText
  })
  const boxes = [
    ...secret.flat().map(({ scope }) => (scope.el instanceof HTMLSlotElement ? scope.parent?.el : scope.el)),
    ...drawn.controls.filter(({ role }) => takesText(role)).map(({ el }) => el),
    ...nodes.map(byRef),
    ...(drawings ? drawn.roots.flatMap((root) => [...root.querySelectorAll('canvas, img, object, embed')]) : []),
  ]
  for (const el of boxes) {
    if (!(el instanceof HTMLElement) || styles.has(el)) continue
    styles.set(el, el.style.cssText)
    el.style.setProperty('transition', 'none', 'important')
    el.style.setProperty('background', 'gray', 'important')
    el.style.setProperty('filter', 'contrast(0)', 'important')
  }
}

export function unredact(): void {
  for (const [el, style] of styles) el.style.cssText = style
  styles.clear()
}
