// Words, as far as matching a step needs them. What they mean is in the plan.

import type { SnapshotElement } from '../probe/types'
import type { Filter, Plan, Rule, Terms } from './plan'

export const labelOf = (el: SnapshotElement): string => el.name || el.text || el.caption

// The words are those of Go's compare.Words, which has split the rule's.
const unspaced = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]/u.source
const number = /(?:(?<!\S)[-+−])?\p{Nd}+(?:[.,:]\p{Nd}+)*|[\p{Sc}%]/u.source
const word = new RegExp(`${unspaced}|\\p{L}(?:(?!${unspaced})[\\p{L}\\p{M}])*|${number}`, 'gu')

export function fold(text: string): string {
  // Go lowers each letter by itself, to one letter.
  return text.normalize('NFKC').replace(/Σ/g, 'σ').replace(/İ/g, 'i').toLowerCase().replace(/\s+/g, ' ').trim()
}

export function wordsIn(text: string): string[] {
  return fold(text).match(word) ?? []
}

/** Returns where the words of part stand in a row among all, or -1. */
export function indexOf(all: string[], part: string[]): number {
  return part.length === 0 ? -1 : all.findIndex((_, at) => part.every((one, i) => all[at + i] === one))
}

/** Returns those of the words that are in the text, in the singular or the plural. */
export function shared({ plurals }: Rule, words: string[] | undefined, text: string): string[] {
  const list = wordsIn(text)
  const alike = (a: string, b: string): boolean => ['', ...plurals].some((end) => a + end === b || b + end === a)
  return (words ?? []).filter((one) => list.some((other) => alike(one, other)))
}

/** Reports whether text has a term of English, of the page's language or of the run's. */
export function mentions(plan: Plan, terms: Terms, text: string): boolean {
  const bare = text
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, ' ')
  const languages = ['mul', 'en', plan.language, document.documentElement.lang.toLowerCase().split('-')[0] ?? '']
  return languages.some((language) => terms[language]?.some((term) => ` ${bare} `.includes(term)))
}

/** Returns the positions of the success patterns that the texts hold. */
export function patternsIn(plan: Plan, texts: { text: string }[]): number[] {
  const blocks = texts.map(({ text }) => wordsIn(text))
  return (plan.patterns ?? []).flatMap((pattern, i) =>
    blocks.some((block) => indexOf(block, wordsIn(pattern)) >= 0) ? [i] : [],
  )
}

export function matches(el: SnapshotElement, filter: Filter | undefined): boolean {
  const holds = ([name, pattern]: [string, string]): boolean =>
    new RegExp(pattern).test((Reflect.get(el, name.replace('!', '')) ?? '').toLowerCase()) !== name.startsWith('!')
  return filter !== undefined && Object.entries(filter).every(holds)
}
