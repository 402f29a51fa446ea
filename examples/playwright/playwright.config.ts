import { defineConfig } from '@playwright/test'
import type { SurefootOptions } from 'surefoot-playwright'

const { SHOP_URL, DESIGN = 'before', SUREFOOT_BROWSER, FIREFOX } = process.env

export default defineConfig<SurefootOptions>({
  reporter: [['list'], ['surefoot-playwright/reporter']],
  webServer: SHOP_URL ? undefined : { command: 'node serve.mjs', port: 4173 },
  use: {
    baseURL: `${SHOP_URL ?? 'http://127.0.0.1:4173'}/${DESIGN}/`,
    // FIREFOX is the path of an ordinary Firefox, which Playwright drives over BiDi.
    ...(FIREFOX && { browserName: 'firefox', channel: 'moz-firefox' }),
    launchOptions: { executablePath: FIREFOX ?? SUREFOOT_BROWSER },
    actionTimeout: 5000,
    surefoot: { mode: 'heal', brokenAfter: 500 },
  },
})
