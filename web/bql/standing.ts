// When a page has stopped changing.

import type { Snapshot } from '../probe/types'
import { digest } from './baton'
import { note, noted } from './notes'

/** Returns for how long the page has shown the same, apart from its numbers. It goes on counting across evaluations. */
export function stillFor({ texts, elements }: Snapshot, mark: string): number {
  const shape = `${mark}:${digest(JSON.stringify([texts.map(({ text }) => text.replace(/\d/g, '')), elements.length]))}`
  const [last, since] = (noted('still') ?? '').split(' ')
  if (last === shape) return performance.now() - Number(since)
  note('still', `${shape} ${performance.now()}`)
  return 0
}

/** Returns the time since a script last got an answer, which it may yet act on. */
export function idleFor(): number {
  const entries = performance.getEntriesByType('resource') as PerformanceResourceTiming[]
  const answers = entries.filter(({ initiatorType }) => /^(fetch|xmlhttprequest)$/.test(initiatorType))
  return performance.now() - Math.max(0, ...answers.map(({ responseEnd }) => responseEnd))
}

/** A style sheet that a script has added does not hold up the document's load, and may yet hide a field. */
export function isLoaded(): boolean {
  const links = [...document.querySelectorAll<HTMLLinkElement>('link[rel=stylesheet][href]')]
  const ended = (link: HTMLLinkElement): boolean => performance.getEntriesByName(link.href).length > 0
  return document.readyState === 'complete' && links.every((link) => link.sheet || link.disabled || ended(link))
}
