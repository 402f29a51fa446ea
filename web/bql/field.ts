// How a name fits a field. internal/match/intent/fieldfit.go does the same, and explains each part.

import type { SnapshotElement } from '../probe/types'
import type { FieldName, Name } from './plan'
import { labelOf, matches, wordsIn } from './words'

export const Fit = { unfit: 0, byKind: 1, byMarkup: 2, longerLabel: 3, shortLabel: 4, wholeLabel: 5 }

export function bare({ lists }: FieldName, words: string[]): string[] {
  return words.filter((word) => ![lists.unnamed, lists.pointers, lists.repeats].some((list) => list.includes(word)))
}

function has({ foreign }: FieldName, list: string[], word: string): boolean {
  return list.some((other) => {
    if (other === word || /\d/.test(word)) return other === word
    let stem = 0
    while (stem < word.length && word[stem] === other[stem]) stem++
    const inflected = foreign && stem >= 4 && Math.max(word.length, other.length) - stem <= 2
    return inflected || `${word}s` === other || `${other}s` === word
  })
}

export const hasAll = (f: FieldName, list: string[], words: string[]): boolean =>
  words.every((word) => has(f, list, word))

export const repeats = (f: FieldName, el: SnapshotElement): boolean =>
  wordsIn(labelOf(el)).some((word) => f.lists.repeats.includes(word))

export function fitOf(f: FieldName, name: Name, el: SnapshotElement, around: string[]): number {
  const markup = wordsIn(el.nameAttr.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2'))
  const fit = Math.max(
    labelFit(f, name, labelOf(el), around),
    Math.min(labelFit(f, name, el.placeholder, around), Fit.byMarkup),
    hasAll(f, markup, name.words) && hasAll(f, markup.slice(-1), name.words.slice(-1)) ? Fit.byMarkup : Fit.unfit,
    name.kinds?.some((kind) => matches(el, kind)) ? Fit.byKind : Fit.unfit,
  )
  return f.again && !repeats(f, el) && fit < Fit.shortLabel ? Fit.unfit : fit
}

function labelFit(f: FieldName, { words }: Name, text: string, around: string[]): number {
  const { endings, pointers, qualifiers } = f.lists
  const ofLabel = (some: string[]): string[] => (bare(f, some).length > 0 ? bare(f, some) : some)
  const heads = (some: string[]): string[] => some.slice(endings.includes(some.at(-1) ?? '') ? -2 : -1)
  const all = wordsIn(text.split('(')[0] ?? '')
  const [label, full] = [ofLabel(all), ofLabel(wordsIn(text))]
  if ([label.join(''), full.join('')].includes(words.join(''))) return Fit.wholeLabel
  const pointer = all.findIndex((word) => pointers.includes(word))
  const subject = pointer > 0 ? bare(f, all.slice(0, pointer)) : label
  if (!f.foreign && !heads(words).some((head) => has(f, heads(subject), head))) return Fit.unfit
  const needed = words.filter((word) => !qualifiers.includes(word) && !endings.includes(word))
  const explained = label.length > 0 && hasAll(f, f.said ?? [], label)
  if (hasAll(f, full, words)) return explained ? Fit.wholeLabel : Fit.longerLabel
  return explained && hasAll(f, words, label) && hasAll(f, around, needed) ? Fit.shortLabel : Fit.unfit
}
