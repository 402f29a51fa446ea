// A look for a step that reads: it also lists the spans of text and the regions, as a test's does.

import { PageIndex } from '../suite/pageindex'
import { join } from './context'
import { tidy } from './dom'
import { type Survey, surveyOfWalk } from './look'
import type { Selectors } from './types'

// An element's own text is cut at 200 characters. What is read may have this many.
const longestRead = 4000
// A box with more texts than this is the page's layout.
const mostPieces = 400

export function readingSurvey(selectors: Selectors, cover?: Element): Survey {
  const index = new PageIndex({ step: 0, reading: true }, new Set())
  const seen = surveyOfWalk(index.drawn, selectors, cover)
  for (const subject of index.all()) {
    if (subject.index >= 0) continue
    const { control } = subject
    const data = { ...index.describe(subject), value: '' }
    const { from, to } = control.scope
    if (data.text.length > 100) {
      const end = Math.min(to.pieces, from.pieces + mostPieces)
      const whole = join(index.drawn, from.pieces, end, undefined, 2 * longestRead)
      data.value = whole.length > longestRead || end < to.pieces ? `${tidy(whole, longestRead)}…` : whole
    }
    seen.described.set(control.el, { control, data })
    seen.snapshot.elements.push(data)
  }
  // A test names neither of these, and a site may answer with no more.
  const loose = index.drawn.pieces.filter(({ scope }) => scope.el === document.body || scope.el.localName === 'output')
  for (const scope of new Set(loose.map((piece) => piece.scope))) {
    if (seen.described.has(scope.el) || index.known(scope.el)) continue
    const control = { el: scope.el, role: 'text', scope }
    const text = join(index.drawn, scope.from.pieces, scope.to.pieces, (piece) => piece.scope === scope)
    const data = { ...index.describe({ control, index: -1 }), text }
    seen.described.set(control.el, { control, data })
    seen.snapshot.elements.push(data)
  }
  return seen
}
