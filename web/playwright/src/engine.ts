// The selector "surefoot=STEP.NODE.GESTURE" finds the very element that the gate
// saw, and marks nothing in the page to do so. web/suite/pins.ts answers it.
// With ".SURVEY" after it, the gate saw the element in that survey, and the probe compares it anew.

/** What an action sends, which the probe watches as it arrives. */
export type Gesture = 'pointer' | 'keys' | 'none'

export const stale = 'surefoot: the element changed after it was checked'

/** Runs in Playwright's own world of the page, so it can use nothing from outside itself. */
function createEngine(staleMessage: string) {
  // The driver hears this without a further round trip. The page's own console may well be silenced.
  const tell = (event: Event): void => console.debug(`surefoot vetoed ${(event as CustomEvent).detail}`)

  function queryAll(root: Node, pin: string): Element[] {
    const found: Element[] = []
    const hear = (event: Event): void => {
      event.stopImmediatePropagation()
      if (event.composedPath().includes(root)) found.push(event.composedPath()[0] as Element)
    }
    addEventListener('surefoot:vetoed', tell, true)
    addEventListener('surefoot:here', hear, true)
    dispatchEvent(new CustomEvent('surefoot:where', { detail: pin }))
    removeEventListener('surefoot:here', hear, true)
    // An action must not wait for an element that cannot come back. An assertion is to see that it is gone.
    if (found.length === 0 && !pin.endsWith('.read')) throw new Error(staleMessage)
    return found
  }
  return { queryAll, query: (root: Node, pin: string) => queryAll(root, pin)[0] }
}

export const engineSource = `(${createEngine})(${JSON.stringify(stale)})`
