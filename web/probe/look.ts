// The snapshot of this document.

import { bareTexts } from './bare'
import { headingsOver, introOf } from './context'
import { briefOf, dataOf, hrefOf, type Surroundings } from './describe'
import { attr, boxOf, hintsOf, lineage, type Root, tidy } from './dom'
import { formOf, type Grouping, groupForms, targetOf } from './forms'
import { Skipping } from './lists'
import { isBusy, isParsed, navigation } from './loading'
import { labelsIn, nameOf } from './names'
import { isField, landmarkOf } from './roles'
import { findByPlace, matchByWords, worded, xpathWriter } from './selectors'
import { textsOf } from './texts'
import type { Brief, Form, Frame, SelectorKind, Selectors, Snapshot, SnapshotElement } from './types'
import { type Control, type Drawn, type Scope, walk } from './walk'

/** A snapshot, with the live things behind it. */
export interface Survey<E = SnapshotElement> {
  snapshot: Snapshot<E>
  drawn: Drawn
  selectors: Selectors
  described: Map<Element, { control: Control; data: SnapshotElement }>
}

// Menus hold a few hundred links at most. What is beyond that is content.
const mostHiddenLinks = 400
// With up to this many controls, a brief look would save too little to be worth the risk of a second look.
const fewControls = 100
// A form's button may stand this many controls after a field. internal/account/forms looks no further.
const reachOfField = 3

/** One walk, and what the selectors of place found on the way. */
interface Reading extends Surroundings {
  grouping: Grouping
  headings: (Scope | undefined)[]
  found: [SelectorKind, Element[]][]
}

/** With words, it skips the items of long lists that have none of them. */
function read(selectors: Selectors, knownRoots: Root[], words?: string[]): Reading {
  const found = findByPlace(selectors, knownRoots)
  const named = new Set(found.flatMap(([, elements]) => (elements.length === 1 ? elements : [])))
  const drawn = walk(named, { skipping: words && new Skipping(words, named) })
  return readingOf(drawn, drawn.roots.length > 1 ? findByPlace(selectors, drawn.roots) : found)
}

function readingOf(drawn: Drawn, found: Reading['found']): Reading {
  const [labels, grouping, headings] = [labelsIn(drawn.roots), groupForms(drawn), headingsOver(drawn)]
  return { drawn, labels, xpathOf: xpathWriter(), grouping, headings, found }
}

function describe(page: Reading, control: Control, index: number): SnapshotElement {
  const { skipping } = page.drawn
  const heading = page.headings[index]
  // A button among what was skipped would have ended the heading's reach.
  for (let box: Scope | undefined = heading; skipping && box && index >= box.to.controls; box = box.parent) {
    skipping.unsure ||= box.partial
  }
  return dataOf(control, heading, page.grouping.ofControl[index] ?? 0, page)
}

/** Describes one element of a survey as it is now, and if asked counts the controls that have its role and its name. */
export function redescribe(el: Element, seen: Survey<unknown>, counts: boolean): [SnapshotElement, number] | undefined {
  for (const words of [seen.drawn.skipping?.words, undefined]) {
    const page = read(seen.selectors, seen.drawn.roots, words)
    const index = page.drawn.controls.findIndex((control) => control.el === el)
    const control = page.drawn.controls[index]
    if (!control) return undefined
    const data = describe(page, control, index)
    if (!page.drawn.skipping?.unsure) return [data, counts ? namesakes(page, data) : 0]
  }
  return undefined
}

function namesakes({ drawn, labels }: Reading, { role, name }: SnapshotElement): number {
  const alike = drawn.controls.filter((other) => other.role === role && nameOf(other.el, role, labels) === name)
  return new Set(alike.map(({ el }) => el)).size
}

/** Takes a snapshot. The cover is the box that last lay over a target. */
export function survey(selectors: Selectors, knownRoots: Root[], cover?: Element): Survey {
  return surveyOf<never>(read(selectors, knownRoots), selectors, cover, () => undefined)
}

/** Is a survey of a walk that was just made. */
export function surveyOfWalk(drawn: Drawn, selectors: Selectors, cover?: Element): Survey {
  return surveyOf<never>(readingOf(drawn, findByPlace(selectors, drawn.roots)), selectors, cover, () => undefined)
}

/**
 * Is a survey that, on a large page, gives only the role and name of controls that are outside forms and layers
 * and that no selector finds. With words to focus on, it skips the items of long lists that have none of them.
 */
export function briefSurvey(
  selectors: Selectors,
  knownRoots: Root[],
  cover?: Element,
  focus?: string[],
): Survey<SnapshotElement | Brief> {
  const page = read(selectors, knownRoots, focus)
  const words = new Set(Object.values(selectors).map((selector) => selector.trim()))
  words.delete('')
  let lastField = -Infinity
  return surveyOf(page, selectors, cover, (control, index) => {
    const { el, role, scope } = control
    if (isField(role) || el.localName === 'select') lastField = index
    const matters =
      index - lastField <= reachOfField || role === 'iframe' || scope.layer || page.grouping.ofControl[index]
    if (matters || (page.drawn.controls.length <= fewControls && !skipsAny(page.drawn))) return undefined
    const brief = briefOf(control, page)
    const offered = [brief.name, brief.text, ...worded.map((name) => tidy(attr(el, name)))]
    return offered.some((one) => words.has(one)) ? undefined : brief
  })
}

function skipsAny({ skipping }: Drawn): boolean {
  return skipping?.any === true
}

function surveyOf<B>(
  page: Reading,
  selectors: Selectors,
  cover: Element | undefined,
  abridge: (control: Control, index: number) => B | undefined,
): Survey<SnapshotElement | B> {
  const { drawn, grouping, headings } = page
  const placed = new Map(drawn.controls.map(({ el }): [Element, SelectorKind[]] => [el, []]))
  for (const [kind, elements] of page.found) {
    for (const el of elements) {
      // A recorder may have named the text inside a button, or the label of a field.
      const line = lineage(el).map((at) => (at instanceof HTMLLabelElement && at.control) || at)
      const owner = line.find((at) => placed.has(at))
      if (owner) placed.get(owner)?.push(kind)
    }
  }

  const described: Survey['described'] = new Map()
  const elements: (SnapshotElement | B)[] = []
  drawn.controls.forEach((control, i) => {
    if (described.has(control.el)) return
    const kinds = placed.get(control.el) ?? []
    const brief = abridge(control, i)
    if (brief && kinds.length === 0) {
      elements.push(brief)
      return
    }
    const data = describe(page, control, i)
    data.matches = [...matchByWords(selectors, data), ...kinds]
    described.set(control.el, { control, data })
    elements.push(data)
  })

  const unseen = (css: string): Element[] =>
    drawn.roots.flatMap((root) => [...root.querySelectorAll(css)]).filter((el) => !placed.has(el))
  const snapshot: Snapshot<SnapshotElement | B> = {
    frames: [frameOf(unseen('input[name], textarea[name]'), grouping)],
    elements,
    forms: formsOf(drawn, grouping, headings, page.xpathOf),
    layers: drawn.layers.map(({ el }) => ({
      dialog: landmarkOf(el) === 'dialog',
      covering: el === cover,
      hints: hintsOf(el, 'id', 'class', 'aria-label'),
      box: boxOf(el),
    })),
    texts: textsOf(drawn, grouping.numbers),
    hiddenLinks: (skipsAny(drawn) ? linksIn(drawn.concealed) : unseen('a[href]'))
      .slice(0, mostHiddenLinks)
      .map((link) => ({ text: tidy(link.textContent ?? '', 80), href: hrefOf(link, 'link') })),
    bareTexts: described.size === elements.length && !skipsAny(drawn) ? bareTexts(drawn, page.xpathOf) : [],
    partial: skipsAny(drawn),
    skipped: [...(drawn.skipping?.lines ?? [])],
  }
  return { snapshot, drawn, selectors, described }
}

function linksIn(boxes: Element[]): Element[] {
  return [...new Set(boxes.flatMap((box) => (box.matches('a[href]') ? box : [...box.querySelectorAll('a[href]')])))]
}

function formsOf(
  drawn: Drawn,
  grouping: Grouping,
  headings: (Scope | undefined)[],
  xpathOf: (el: Element) => string,
): Form[] {
  const members = Map.groupBy(drawn.controls, (_, i) => grouping.ofControl[i])
  return [...grouping.numbers].map(([box, number]) => {
    const controls = members.get(number) ?? []
    const loose = !(box instanceof HTMLFormElement)
    return {
      loose,
      action: targetOf(box),
      method: loose ? '' : attr(box, 'method').toLowerCase() || 'get',
      hints: hintsOf(box, 'id', 'name', 'class', 'role', 'aria-label'),
      xpath: xpathOf(box),
      intro: introOf(drawn, controls, headings[controls[0]?.scope.from.controls ?? -1]),
    }
  })
}

function frameOf(hiddenFields: Element[], grouping: Grouping): Frame {
  return {
    url: location.href,
    title: tidy(document.title),
    lang: document.documentElement ? attr(document.documentElement, 'lang') : '',
    status: navigation()?.responseStatus ?? 0,
    loading: !isParsed(),
    busy: isBusy(),
    hidden: hiddenFields.slice(0, 100).map((el) => ({
      name: tidy(attr(el, 'name')),
      filled: 'value' in el && el.value !== '',
      form: grouping.numbers.get(formOf(el) ?? el) ?? 0,
    })),
  }
}
