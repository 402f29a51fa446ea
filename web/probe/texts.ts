// The page's text, paragraph by paragraph.

import { hintsOf, tidy } from './dom'
import type { TextBlock } from './types'
import type { Drawn, Piece, Scope } from './walk'

// Longer than any message from a form, and short enough that an article does not swell a snapshot.
export const longestText = 1000

export function paragraphs(drawn: Drawn): [Piece, ...Piece[]][] {
  const all: [Piece, ...Piece[]][] = []
  for (const piece of drawn.pieces) {
    const last = all.at(-1)
    if (last?.[0].block === piece.block) last.push(piece)
    else all.push([piece])
  }
  return all
}

export function wordsOf(pieces: Piece[]): string {
  let words = ''
  for (const { text } of pieces) words += text
  return tidy(words, longestText)
}

/** The words on a button that was pressed count as the page's own, as it may turn into the answer. */
export function textsOf(drawn: Drawn, forms: ReadonlyMap<Element, number>, pressed?: Element): TextBlock[] {
  const hints = new Map<Scope, string>()
  return paragraphs(drawn).map((pieces) => {
    const { scope } = pieces.find((piece) => !piece.scope.control && !piece.scope.inLabel) ?? pieces[0]
    return {
      text: wordsOf(pieces),
      form: formAround(scope, forms),
      layer: scope.layer,
      heading: scope.inHeading,
      control: scope.control ? scope.control.el !== pressed : scope.inLabel,
      live: scope.live,
      hints: hintsAround(scope, hints),
    }
  })
}

function formAround(scope: Scope, forms: ReadonlyMap<Element, number>): number {
  for (let box: Scope | undefined = scope; box && forms.size > 0; box = box.parent) {
    const number = forms.get(box.el)
    if (number) return number
  }
  return 0
}

/** Gathers the hints of the boxes that hold little but this text, as those of a message do. */
function hintsAround(scope: Scope, known: Map<Scope, string>): string {
  let hints = ''
  for (let box: Scope | undefined = scope, depth = 0; box?.parent && depth < 4; box = box.parent, depth++) {
    const wide = box.to.pieces - box.from.pieces > 8 || box.to.textFields > box.from.textFields
    if (wide && box !== scope) break
    const own = known.get(box) ?? hintsOf(box.el, 'id', 'class')
    known.set(box, own)
    if (own) hints = hints ? `${hints} ${own}` : own
  }
  return hints.length > 240 ? tidy(hints, 240) : hints
}
