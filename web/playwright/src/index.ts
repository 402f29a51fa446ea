// The fixtures.

import { dirname } from 'node:path'
import { test as base, mergeTests, type TestType } from '@playwright/test'
import { Child } from './child'
import { engineSource } from './engine'
import { type Intent, intentsFor } from './intents'
import { onContext, onTyping } from './internals'
import { gateLocators, watch } from './locators'
import { attachment, nameOf } from './outcome'
import { Session } from './session'
import { plain, type SurefootOptions } from './settings'

export { expect } from '@playwright/test'
export type { Intent } from './intents'
export { unguarded } from './locators'
export type { Settings, SurefootOptions } from './settings'

export interface SurefootFixtures extends SurefootOptions {
  intent: Intent
}

// Workers are set up anew for other options, and Playwright refuses an engine that it already has.
let registered: Promise<void> | undefined

const withIntents = base.extend<SurefootFixtures & { _surefootSession: Session }, { _surefootChild: Child }>({
  surefoot: [{}, { option: true, box: true }],

  _surefootChild: [
    async ({ playwright }, use) => {
      registered ??= playwright.selectors.register('surefoot', engineSource, { contentScript: true })
      await registered
      const child = await Child.start()
      await use(child)
      await child.stop()
    },
    { scope: 'worker', auto: true, box: true },
  ],

  _surefootSession: [
    async ({ _surefootChild: child, playwright, surefoot, testIdAttribute, actionTimeout }, use, info) => {
      const root = info.config.configFile ? dirname(info.config.configFile) : process.cwd()
      const key = { project: info.project.name, test: nameOf(info.titlePath) }
      const dir = await child.call<string>({ begin: { ...key, root, testIdAttribute, settings: plain(surefoot) } })
      const session = new Session(child, info, actionTimeout ?? 0)
      const stop = onTyping(playwright, (value, where) => session.observedTyping(value, where))
      await use(session)
      stop()
      const passed = info.status === 'passed' && info.expectedStatus === 'passed'
      const outcome = await child.call<object>({ end: { passed } })
      const body = Buffer.from(JSON.stringify({ ...outcome, dir }))
      info.attachments.push({ name: attachment, contentType: 'application/json', body })
    },
    { auto: true, box: true },
  ],

  intent: [async ({ _surefootSession: session, page }, use) => await use(intentsFor(session, page)), { box: true }],
})

const withGate = withIntents.extend<{ _surefootGate: undefined }, { _surefootWatch: undefined }>({
  _surefootWatch: [
    async ({ playwright }, use) => {
      onContext(playwright, watch)
      await use(undefined)
    },
    { scope: 'worker', auto: true, box: true },
  ],
  _surefootGate: [
    async ({ _surefootSession: session }, use) => {
      gateLocators(session)
      await use(undefined)
      gateLocators(undefined)
    },
    { auto: true, box: true },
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
