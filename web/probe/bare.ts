// Short texts that nothing marks as controls. A listener further up may still take a click on one.

import { textOf } from './context'
import type { BareText } from './types'
import type { Drawn, Scope } from './walk'

// A link or an option has no more characters than this.
const longest = 60
// What is beyond this many is content.
const most = 200

export function bareTexts(drawn: Drawn, xpathOf: (el: Element) => string): BareText[] {
  const found = new Set<Scope>()
  for (const { scope, text } of drawn.pieces) {
    const { from, to } = scope
    const alone = to.controls === from.controls && to.pieces - from.pieces <= 3 && scope.parent?.parent
    if (alone && !scope.control && !scope.inLabel && text.trim().length <= longest) found.add(scope)
    if (found.size === most) break
  }
  return [...found].map((scope) => ({
    text: textOf(drawn, scope),
    xpath: xpathOf(scope.el),
    heading: scope.inHeading,
  }))
}
