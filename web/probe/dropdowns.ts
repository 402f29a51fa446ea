// What a dropdown that is no native menu shows as its choice.

import { join } from './context'
import { statedRole } from './roles'
import type { Control, Drawn, Piece } from './walk'

/** Returns the text drawn in the dropdown, without that of its options. */
export function choiceIn(drawn: Drawn, control: Control): string {
  const { from, to } = control.scope
  if (control.scope.el !== control.el) {
    // A label that stands in for the dropdown hides the choice from screen readers, which get it from the button.
    return join(drawn, from.pieces, to.pieces, ({ scope }) => scope.el.closest('[aria-hidden=true]') !== null)
  }
  const own = ({ scope }: Piece): boolean => !scope.inLabel && !/^(option|listbox)$/.test(scope.control?.role ?? '')
  return join(drawn, from.pieces, to.pieces, own)
}

// Libraries wrap the input of a dropdown in up to this many boxes before the one that also holds the choice.
const mostWrappers = 3

/** Returns the choice of a dropdown whose input is only for searching, and stays empty. */
export function choiceBeside(drawn: Drawn, { el, scope }: Control): string {
  if (statedRole(el) !== 'combobox') return ''
  const { height } = el.getBoundingClientRect()
  for (let box = scope.parent, depth = 0; box && depth < mostWrappers; box = box.parent, depth++) {
    if (box.to.textFields - box.from.textFields > 1 || box.el.getBoundingClientRect().height > 2.5 * height) break
    const text = join(drawn, box.from.pieces, box.to.pieces, (piece) => !piece.scope.inLabel && !piece.scope.control)
    if (text) return text
  }
  return ''
}
