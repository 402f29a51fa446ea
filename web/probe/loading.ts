// How far the document has come.

declare const scheduler: { postTask(task: () => void, options: { priority: string }): unknown }

export function navigation(): PerformanceNavigationTiming | undefined {
  return performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming | undefined
}

/** Reports whether the document is parsed, and the scripts that waited for that have run. */
export function isParsed(): boolean {
  const state = document.readyState
  return state === 'complete' || (state === 'interactive' && (navigation()?.domContentLoadedEventEnd ?? 0) > 0)
}

/** Calls back in the first task after the document is parsed. */
export function onceParsed(then: () => void): void {
  document.addEventListener('DOMContentLoaded', () => scheduler.postTask(then, { priority: 'user-blocking' }))
}

/** Waits for the document to be parsed, for so many milliseconds at most. */
export function parsed(patience: number): Promise<void> {
  return new Promise((done) => {
    onceParsed(done)
    setTimeout(done, patience)
  })
}

const placeholders = '[aria-busy=true], [role=progressbar]:not([aria-valuenow]), [class*=keleton], [class*=shimmer]'

/** Reports whether something on show stands in for content that is still to come. */
export function isBusy(): boolean {
  return [...document.querySelectorAll(placeholders)].some((el) => el.checkVisibility({ visibilityProperty: true }))
}
