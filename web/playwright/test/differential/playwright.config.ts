import { defineConfig } from '@playwright/test'

// internal/front/suite/child/playwright_test.go runs this. SEEDS sets the number of runs, and FIRST_SEED where they begin.
export default defineConfig({
  timeout: 240_000,
  workers: 1,
  use: { launchOptions: { executablePath: process.env.SUREFOOT_BROWSER } },
})
