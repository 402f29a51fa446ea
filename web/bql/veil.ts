// Greys out private text for a screenshot. Go cannot look first, so this errs towards grey.

import type { Survey } from '../probe/look'
import { takesText } from '../probe/roles'
import { longestText, paragraphs, wordsOf } from '../probe/texts'
import { allows } from './guards'
import { bearers, erase, note, noted } from './notes'
import type { Plan } from './plan'

// An address, a phone number, a starred-out one of either, or something encoded.
const shapes = /\S@\S|%[0-9a-f]{2}|&#|\\u|(\d[ ()-]*){7}|[*•●∙]{2}|[\w+/=-]{28}/i

export function isSecret(plan: Plan, text: string): boolean {
  const lower = text.toLowerCase()
  return (plan.secrets ?? []).some((secret) => lower.includes(secret.toLowerCase()))
}

export function veil(plan: Plan, { drawn, described }: Survey): void {
  // Another party's page could watch its own text being searched for the secrets.
  const foreign = !allows(plan, location.href)
  const hides = (text: string): boolean =>
    foreign || text.length > 0.9 * longestText || shapes.test(text) || isSecret(plan, text)
  const boxes = paragraphs(drawn)
    .filter((pieces) => hides(wordsOf(pieces)))
    .flat()
    .map(({ scope }) => (scope.el instanceof HTMLSlotElement ? scope.parent?.el : scope.el))
  for (const [el, { data }] of described) {
    const words = [data.name, data.text, data.value].join(' ')
    if (takesText(data.role) || data.role === 'iframe' || hides(words)) boxes.push(el)
  }
  // A page may have drawn what was typed.
  boxes.push(...drawn.roots.flatMap((root) => [...root.querySelectorAll('canvas, svg:has(text)')]))
  for (const el of boxes) {
    if (!(el instanceof HTMLElement || el instanceof SVGElement) || noted('style', el) !== undefined) continue
    note('style', el.style.cssText, el)
    el.style.setProperty('transition', 'none', 'important')
    el.style.setProperty('background', 'gray', 'important')
    el.style.setProperty('filter', 'contrast(0)', 'important')
  }
}

export function unveil({ drawn }: Survey): void {
  erase('veiled')
  for (const root of drawn.roots) {
    for (const el of bearers('style', root)) (el as HTMLElement).style.cssText = noted('style', el) ?? ''
    erase('style', root)
  }
}
