// Runs the probe in the frames of a page, for one step.

import { setTimeout as sleep } from 'node:timers/promises'
import type { Frame, Locator, Page } from '@playwright/test'
import type { Query } from './child'
import { quietly } from './internals'

interface Probe {
  look(query: Query, targets?: Element[]): string
  placeOf(frame: Element): string
}

/** The page's global object. "surefoot.found" holds, by step, what a locator has just found there. */
type Scope = Record<symbol, unknown>

// A frame that is slower than this is left out, so that an advertisement cannot stall a test.
const frameLimit = 2000
const mostFrames = 24

export class PageReader {
  /** The frames of the last look, in its order. */
  frames: Frame[] = []
  /** Set when scripts are off in the page, so that the probe cannot answer a selector. */
  scriptsOff = false
  private unmatched = false

  constructor(
    private readonly page: Page,
    private readonly probe: string,
    private readonly locator?: Locator,
  ) {}

  look(query: Query, pause: number): Promise<object[]> {
    return quietly(this.page, async () => {
      if (pause > 0) await this.wait(pause)
      try {
        const seen = await this.lookNow(query)
        const views = seen.map(({ path, text }) => ({ ...JSON.parse(text), path }))
        this.frames = seen.map(({ frame }) => frame)
        this.scriptsOff = views.some((view) => view.deaf)
        this.unmatched = !views.some((view) => view.matched)
        return views
      } catch (error) {
        if (this.page.isClosed() || !navigated(error)) throw error
        return []
      }
    })
  }

  /** Playwright's own wait ends as soon as the locator matches, and runs the page's locator handlers. */
  private async wait(pause: number): Promise<void> {
    if (!this.locator || !this.unmatched) await sleep(pause)
    else await this.locator.waitFor({ state: 'attached', timeout: pause }).catch(() => {})
  }

  private async lookNow(query: Query): Promise<{ frame: Frame; path: string[]; text: string }[]> {
    const top = this.page.mainFrame()
    const alone = query.top || top.childFrames().length === 0
    if (this.locator) {
      const found = await this.locator.evaluateAll(lookAtFound, { query, alone })
      if (typeof found === 'string') return [{ frame: top, path: [], text: found }]
      if (alone && found) return [{ frame: top, path: [], text: await this.lookIn(top, query) }]
    } else if (alone) {
      return [{ frame: top, path: [], text: await this.lookIn(top, query) }]
    }
    const walk = async (frame: Frame, path: string[]): ReturnType<PageReader['lookNow']> => {
      const text = await this.lookIn(frame, query)
      const inside = frame.childFrames().slice(0, mostFrames)
      const below = inside.map(async (child) => {
        const place = await (await child.frameElement()).evaluate(placeOf)
        return place ? await walk(child, [...path, place]) : []
      })
      const limited = below.map((one) => Promise.race([one.catch(() => []), sleep(frameLimit, [], { ref: false })]))
      return [{ frame, path, text }, ...(await Promise.all(limited)).flat()]
    }
    return await walk(top, [])
  }

  private async lookIn(frame: Frame, query: Query): Promise<string> {
    const text = await frame.evaluate(lookHere, query)
    return text ?? (await frame.evaluate<string>(`${this.probe};(${lookHere})(${JSON.stringify(query)})`))
  }
}

function navigated(error: unknown): boolean {
  return error instanceof Error && /context was destroyed|navigat|detached|Cannot find context/i.test(error.message)
}

// The rest runs in the page.

function lookHere(query: Query): string | undefined {
  const scope = globalThis as unknown as Scope
  const probe = scope[Symbol.for('surefoot.suite')] as Probe | undefined
  const found = scope[Symbol.for('surefoot.found')] as Map<number, Element[]> | undefined
  const text = probe?.look(query, found?.get(query.step))
  if (text) found?.delete(query.step)
  return text
}

/** Looks at once if that is all it takes. Otherwise it leaves the elements for lookHere, and reports whether this is the top frame. */
function lookAtFound(elements: Element[], { query, alone }: { query: Query; alone: boolean }): string | boolean {
  const scope = globalThis as unknown as Scope
  const probe = scope[Symbol.for('surefoot.suite')] as Probe | undefined
  if (probe && alone && window.top === window) return probe.look(query, elements)
  scope[Symbol.for('surefoot.found')] ??= new Map()
  ;(scope[Symbol.for('surefoot.found')] as Map<number, Element[]>).set(query.step, elements)
  return window.top === window
}

function placeOf(frame: Node): string {
  return ((globalThis as unknown as Scope)[Symbol.for('surefoot.suite')] as Probe).placeOf(frame as Element)
}
