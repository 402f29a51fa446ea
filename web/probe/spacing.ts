// Whether text in neighbouring inline elements is one word or two.

import { attr } from './dom'

// Only text outside ASCII needs these patterns, which take a millisecond to compile.
const isLetterOrDigit = (char: string): boolean => (char < '\x80' ? /[a-z\d]/i.test(char) : /[\p{L}\p{N}]/u.test(char))
const badge = /(^|[\s_-])(badge|chip|pill|tag|count|counter)($|[\s_-])/i
// Less than this many pixels is taken for kerning.
const leastGap = 2

/**
 * Reports whether two sibling nodes with no space between them read as two words, as a name and its badge do.
 * `left` ends with the text of the first, and `right` begins with that of the second.
 */
export function readApart(first: Node, second: Node, left: string, right: string): boolean {
  const [end, start] = [left.at(-1), right[0]]
  if (!end || !start || !isLetterOrDigit(end) || !isLetterOrDigit(start)) return false
  const [before, after] = [left.slice(left.lastIndexOf(' ') + 1), right.split(' ', 1)[0] ?? '']
  // An address in two parts would escape the mask.
  if (after.includes('@') || (before.includes('@') && !/@.+\.[a-z]{2,}$/i.test(before))) return false
  if (standsOff(first, 'Right') || standsOff(second, 'Left')) return true
  if (!(first instanceof Element && second instanceof Element) || before.length < 2) return false
  // With no style to go by, a capital or a number begins a word. The rest of a split word begins with neither.
  if (/\d/.test(start)) return !/\d/.test(end)
  return start !== start.toLowerCase() && end === end.toLowerCase()
}

function standsOff(node: Node, side: 'Left' | 'Right'): boolean {
  if (!(node instanceof Element) || node.localName === 'mark') return false
  if (badge.test(attr(node, 'class'))) return true
  const style = getComputedStyle(node)
  if (Number.parseFloat(style[`margin${side}`]) + Number.parseFloat(style[`padding${side}`]) >= leastGap) return true
  const inner = side === 'Left' ? node.firstChild : node.lastChild
  return inner !== null && standsOff(inner, side)
}
