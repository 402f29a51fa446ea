// What a test tells the reporter.

/** Playwright's reports leave out an attachment whose name begins so. */
export const attachment = '_surefoot'

export interface Outcome {
  dir?: string
  project: string
  test: string
  passed: boolean
}

/** Returns a test's name in the cache, which is the same on every system. */
export function nameOf([file = '', ...titles]: string[]): string {
  return [file.replaceAll('\\', '/'), ...titles].join(' › ')
}
