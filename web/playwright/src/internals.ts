// All that is used of Playwright beyond its documented API.

import type { BrowserContext, Frame, Page, PlaywrightWorkerArgs } from '@playwright/test'

type Playwright = PlaywrightWorkerArgs['playwright']

interface Instrumentation {
  addListener(listener: object): void
  removeListener(listener: object): void
}

interface InnerFrame {
  _wrapApiCall?<T>(call: () => Promise<T>, options: { internal: boolean }): Promise<T>
  _timeout?(options: object): { timeout: number }
}

/** Keeps the looks at a page out of the report and the trace, which they would flood. */
export function quietly<T>(page: Page, call: () => Promise<T>): Promise<T> {
  const frame: Frame & InnerFrame = page.mainFrame()
  return frame._wrapApiCall ? frame._wrapApiCall(call, { internal: true }) : call()
}

/** Returns the page's timeout for actions, which has a setter but no getter. */
export function defaultTimeout(page: Page): number | undefined {
  const frame: Frame & InnerFrame = page.mainFrame()
  return frame._timeout?.({}).timeout
}

/** Tells of every context that the worker opens, in whatever way. */
export function onContext(playwright: Playwright, told: (context: BrowserContext) => void): void {
  listen(playwright, { runAfterCreateBrowserContext: async (context: BrowserContext) => told(context) })
}

/** The calls that type, by the parameter that holds the text. Those of locators and pages come down to these. */
const typing: Record<string, string> = {
  fill: 'value',
  type: 'text',
  keyboardType: 'text',
  keyboardInsertText: 'text',
  accept: 'promptText',
}

/** Tells of every text that the worker is about to type, in whatever way. Returns the way to stop. */
export function onTyping(playwright: Playwright, told: (value: unknown, where: string) => void): () => void {
  return listen(playwright, {
    onApiCallBegin(_: unknown, { method, params }: { method: string; params?: Record<string, unknown> }): void {
      const holder = typing[method]
      if (holder) told(params?.[holder], String(params?.selector ?? method))
    },
  })
}

function listen(playwright: Playwright, listener: object): () => void {
  const { _instrumentation: inner } = playwright as { _instrumentation?: Instrumentation }
  if (!inner) throw new Error('surefoot: this version of Playwright is not known; use 1.66')
  inner.addListener(listener)
  return () => inner.removeListener(listener)
}
