// All that is used of Playwright beyond its documented API.

import type { BrowserContext, Frame, Page, PlaywrightWorkerArgs } from '@playwright/test'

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
export function onContext(
  playwright: PlaywrightWorkerArgs['playwright'],
  told: (context: BrowserContext) => void,
): void {
  const { _instrumentation: inner } = playwright as { _instrumentation?: { addListener(listener: object): void } }
  if (!inner) throw new Error('surefoot: withSurefoot does not know this version of Playwright; use 1.66')
  inner.addListener({ runAfterCreateBrowserContext: async (context: BrowserContext) => told(context) })
}
