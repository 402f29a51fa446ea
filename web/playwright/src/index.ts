// The fixtures.

import { dirname } from 'node:path'
import { test as base, type Locator, mergeTests, type TestType } from '@playwright/test'
import { typedBy } from './actions'
import { handle } from './calls'
import { Child } from './child'
import { engineSource } from './engine'
import { type Intent, intentsFor } from './intents'
import { beforeClosing, intercept, onContext, type Playwright, partsOf } from './internals'
import { recordOrigins } from './origins'
import { attachment, nameOf } from './outcome'
import { Requests } from './requests'
import { unguardedMark } from './selector'
import { Session, warn } from './session'
import { modeOf, plain, type SurefootOptions } from './settings'

export { expect } from '@playwright/test'
export type { Intent } from './intents'
export type { Settings, SurefootOptions } from './settings'

export interface SurefootFixtures extends SurefootOptions {
  intent: Intent
}

/** Returns the same locator, with its actions left to Playwright alone. What is chained from it is gated again. */
export function unguarded(locator: Locator): Locator {
  const { frame, selector } = partsOf(locator)
  return frame.locator(selector + unguardedMark)
}

/** The test in progress. Outside one, calls go on untouched. */
let current: Session | undefined
/** What a hook or a worker's fixture has typed since the last test. */
const typedOutside: { value: string; where: string }[] = []
// Workers are set up anew for other options, and Playwright refuses an engine that it already has.
let installed: Promise<void> | undefined

async function install(playwright: Playwright): Promise<void> {
  await playwright.selectors.register('surefoot', engineSource(), { contentScript: true })
  intercept(playwright, (call) => {
    try {
      const value = current ? undefined : typedBy(call)
      if (value) typedOutside.push({ value, where: String(call.params.selector ?? '') })
      return current && handle(current, call)
    } catch (error) {
      return current?.onlyWatches ? warn(error) : Promise.reject(error)
    }
  })
  onContext(playwright, (context) => void (current?.onlyWatches === false && Requests.of(context)))
  onContext(playwright, (context) => void (current?.onlyWatches || recordOrigins(context)))
  beforeClosing(playwright, () => current?.suggestions.look())
}

// The time that surefoot's fixtures take is not the test's.
const automatic = { auto: true, box: true, timeout: 120_000 } as const

const withIntents = base.extend<SurefootFixtures & { _surefootSession: Session }, { _surefootChild: () => Child }>({
  surefoot: [{}, { option: true, box: true }],

  _surefootChild: [
    async ({ playwright }, use) => {
      installed ??= install(playwright)
      await installed.catch(warn)
      let child = new Child()
      await use(() => {
        if (child.hasDied) child = new Child()
        return child
      })
      await child.stop()
    },
    { ...automatic, scope: 'worker' },
  ],

  _surefootSession: [
    async ({ _surefootChild: child, surefoot, testIdAttribute }, use, info) => {
      const root = info.config.configFile ? dirname(info.config.configFile) : process.cwd()
      const key = { project: info.project.name, test: nameOf(info.titlePath) }
      const begin = { ...key, root, testIdAttribute, settings: plain(surefoot), typed: typedOutside.splice(0) }
      const testId = surefoot?.testIdAttribute || testIdAttribute
      const session = new Session(child(), info, modeOf(surefoot) === 'report', testId, begin)
      if (!session.onlyWatches) await Promise.all([installed, session.ready()])
      current = session
      await use(session)
      current = undefined
      await session.suggestions.show(!session.onlyWatches)
      const outcome = await session.end(info.status === 'passed' && info.expectedStatus === 'passed')
      const body = outcome && Buffer.from(JSON.stringify(outcome))
      if (body) info.attachments.push({ name: attachment, contentType: 'application/json', body })
    },
    automatic,
  ],

  intent: [async ({ _surefootSession: session, page }, use) => await use(intentsFor(session, page)), { box: true }],
})

const withGate = withIntents.extend<{ _surefootGate: undefined }>({
  _surefootGate: [
    async ({ _surefootSession: session }, use) => {
      session.gatesLocators = true
      await use(undefined)
    },
    automatic,
  ],
})

type Base = typeof base extends TestType<infer T, infer W> ? [T, W] : never

/** Playwright's `test` with the fixture `intent`. Its ordinary locators are not gated. */
export const test: TestType<Base[0] & SurefootFixtures, Base[1]> = withIntents as never

/** Adds `intent` to a suite's own `test`, and puts every action of its locators behind the gate. */
export function withSurefoot<T extends object, W extends object>(
  own: TestType<T, W>,
): TestType<T & SurefootFixtures, W> {
  // Ours come first, so that what the suite's own automatic fixtures do is gated too.
  return mergeTests(withGate, own) as never
}
