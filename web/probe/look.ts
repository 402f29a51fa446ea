// The snapshot of this document.

import { headingsOver, introOf } from './context'
import { dataOf, hrefOf } from './describe'
import { attr, boxOf, hintsOf, lineage, type Root, tidy } from './dom'
import { formOf, type Grouping, groupForms, targetOf } from './forms'
import { labelsIn } from './names'
import { landmarkOf } from './roles'
import { findByPlace, matchByWords, xpathWriter } from './selectors'
import { textsOf } from './texts'
import type { Form, Frame, Selectors, Snapshot, SnapshotElement } from './types'
import { type Control, type Drawn, type Scope, walk } from './walk'

/** A snapshot, with the live things behind it. */
export interface Survey {
  snapshot: Snapshot
  drawn: Drawn
  selectors: Selectors
  described: Map<Element, { control: Control; data: SnapshotElement }>
}

// Menus hold a few hundred links at most. What is beyond that is content.
const mostTucked = 400

/** Takes a snapshot. The cover is the box that last lay over a target. */
export function survey(selectors: Selectors, knownRoots: Root[], cover?: Element): Survey {
  let found = findByPlace(selectors, knownRoots)
  const drawn = walk(new Set(found.flatMap(([, elements]) => (elements.length === 1 ? elements : []))))
  if (drawn.roots.length > 1) found = findByPlace(selectors, drawn.roots)
  const page = { drawn, labels: labelsIn(drawn.roots), xpathOf: xpathWriter() }
  const grouping = groupForms(drawn)
  const headings = headingsOver(drawn)

  const described: Survey['described'] = new Map()
  drawn.controls.forEach((control, i) => {
    if (described.has(control.el)) return
    const data = dataOf(control, headings[i], grouping.ofControl[i] ?? 0, page)
    data.matches = matchByWords(selectors, data)
    described.set(control.el, { control, data })
  })
  for (const [kind, elements] of found) {
    for (const el of elements) {
      // A recorder may have named the text inside a button, or the label of a field.
      const line = lineage(el).map((at) => (at instanceof HTMLLabelElement && at.control) || at)
      const owner = line.find((at) => described.has(at))
      if (owner) described.get(owner)?.data.matches?.push(kind)
    }
  }

  const unseen = (css: string): Element[] =>
    drawn.roots.flatMap((root) => [...root.querySelectorAll(css)]).filter((el) => !described.has(el))
  const snapshot: Snapshot = {
    frames: [frameOf(unseen('input[name], textarea[name]'), grouping)],
    elements: [...described.values()].map(({ data }) => data),
    forms: formsOf(drawn, grouping, headings, page.xpathOf),
    layers: drawn.layers.map(({ el }) => ({
      dialog: landmarkOf(el) === 'dialog',
      covering: el === cover,
      hints: hintsOf(el, 'id', 'class', 'aria-label'),
      box: boxOf(el),
    })),
    texts: textsOf(drawn, grouping.numbers),
    tucked: unseen('a[href]')
      .slice(0, mostTucked)
      .map((link) => ({ text: tidy(link.textContent ?? '', 80), href: hrefOf(link, 'link') })),
  }
  return { snapshot, drawn, selectors, described }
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
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[]
  const parsed = document.readyState === 'complete' || (navigation?.domContentLoadedEventEnd ?? 0) > 0
  return {
    url: location.href,
    title: tidy(document.title),
    lang: document.documentElement ? attr(document.documentElement, 'lang') : '',
    status: navigation?.responseStatus ?? 0,
    loading: !parsed,
    hidden: hiddenFields.slice(0, 100).map((el) => ({
      name: tidy(attr(el, 'name')),
      filled: 'value' in el && el.value !== '',
      form: grouping.numbers.get(formOf(el) ?? el) ?? 0,
    })),
  }
}
