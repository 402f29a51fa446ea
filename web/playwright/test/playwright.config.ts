import { defineConfig } from '@playwright/test'
import type { SurefootOptions } from 'surefoot-playwright'

// internal/front/suite/child/playwright_test.go runs these: to learn, again, and with CHANGED set.
export default defineConfig<SurefootOptions>({
  testIgnore: 'differential/**',
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    launchOptions: { executablePath: process.env.SUREFOOT_BROWSER },
    testIdAttribute: 'data-qa',
    surefoot: { mode: 'heal', brokenAfter: 300, masks: [/ticket \d+/i] },
  },
})
