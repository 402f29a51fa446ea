// Whether an element can take its action yet, and whether the page is still working.

import { lineage } from '../probe/dom'
import { isBusy } from '../probe/loading'
import { isDisabled } from '../probe/roles'
import type { Drawn } from '../probe/walk'

/** What an action waits for. With `checked`, a box that is so already needs nothing. */
export interface Needs {
  visible?: boolean
  enabled?: boolean
  checked?: boolean
}

/** Returns the state that the element still lacks, or ''. */
export function lacks(el: Element, needs: Needs = {}): '' | 'visible' | 'enabled' {
  const field = el.closest('label')?.control ?? el
  if (needs.checked === field.matches(':checked, [aria-checked=true]')) return ''
  if (needs.visible && !laidOut(el)) return 'visible'
  const control = el.closest('button, [role=button], a, [role=link]') ?? field
  return needs.enabled && isDisabled(control) ? 'enabled' : ''
}

function laidOut(el: Element): boolean {
  const style = getComputedStyle(el)
  if (style.visibility !== 'visible' || lineage(el).some((one) => isFolded(one, el))) return false
  const { width, height } = el.getBoundingClientRect()
  return style.display === 'contents' || (width > 0 && height > 0)
}

function isFolded(box: Element, el: Element): boolean {
  return box !== el && box.matches('details:not([open])') && !box.querySelector('summary')?.contains(el)
}

const spinner = /spin|load|progress|busy/i
const workingWords = /^(\p{L}+ing\b[^.…]{0,30}|please wait|one moment)\s*(…|\.\.\.)$/iu

/** Reports whether the page shows a spinner, a placeholder or words such as "Saving…". */
export function isWorking(drawn: Drawn): boolean {
  const spins = ({ effect, playState }: Animation): boolean => {
    const el = effect instanceof KeyframeEffect ? effect.target : null
    const endless = playState === 'running' && effect?.getTiming().iterations === Infinity
    const names = el ? `${el.getAttribute('class')} ${el.parentElement?.getAttribute('class')}` : ''
    return endless && spinner.test(names) && el?.checkVisibility({ opacityProperty: true }) === true
  }
  return (
    isBusy() ||
    [...document.querySelectorAll('progress:not([value])')].some((el) => el.checkVisibility()) ||
    document.getAnimations().some(spins) ||
    drawn.pieces.some(({ text, scope }) => workingWords.test(text.trim()) && scope.control?.role !== 'link')
  )
}
