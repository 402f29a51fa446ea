// Looks beside an action that runs by itself. The look must show the element as the action finds it.

import { lacks } from './readiness'
import type { Query } from './view'

// Playwright sends this to each element that an action has just resolved to, for its traces.
const resolvedEvent = '__playwright_mark_target__'
// The walk of a larger page would hold the action up for a noticeable time.
const mostElements = 20_000
// The driver asks again after this, unless the action has ended.
const longestWait = 1000
// Well under the two frames for which Playwright wants an element to stand still.
const readinessPause = 10

/** The look at the element that Playwright resolved last, which may prove to be the step's. */
let early: { step: number; el: Element; text: string } | undefined

/** Returns the look, or waits. A wait that ends with `again` asks the driver to run the locator anew. */
export function watch(query: Query, found: Element[], look: (targets: Element[]) => string): string | Promise<string> {
  const [el] = found
  if (el && early?.step === query.step && early.el === el && found.length === 1) return early.text
  if (document.getElementsByTagName('*').length > mostElements) return '{"skipped":true}'
  if ((found.length > 1 && !query.first) || (el && !lacks(el, query.needs))) return look(found)
  return new Promise((resolve) => {
    const began = performance.now()
    const end = (answer: () => string): void => {
      clearInterval(timer)
      removeEventListener(resolvedEvent, resolved, true)
      try {
        resolve(answer())
      } catch {
        resolve('{"skipped":true}') // an error in a listener or a timer would be reported as the page's own
      }
    }
    const resolved = (event: Event): void =>
      end(() => {
        const [target] = event.composedPath()
        const ready = target instanceof Element && !lacks(target, query.needs)
        early = ready ? { step: query.step, el: target, text: look([target]) } : undefined
        return JSON.stringify({ again: true, resolved: ready })
      })
    const timer = setInterval(
      () => {
        if (el?.isConnected && !lacks(el, query.needs)) end(() => look(found))
        else if (!el?.isConnected || performance.now() - began > longestWait) end(() => '{"again":true}')
      },
      el ? readinessPause : longestWait,
    )
    addEventListener(resolvedEvent, resolved, true)
  })
}
