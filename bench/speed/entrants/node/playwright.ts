// The flow as Playwright's documentation would have it written.

import { chromium } from 'playwright-core'
import { identity, run } from './lane'

// The default waits for every image and font.
const waitUntil = process.env.WAIT_UNTIL === 'domcontentloaded' ? 'domcontentloaded' : undefined

await run(async (executablePath) => {
  const browser = await chromium.launch({ executablePath })
  return {
    async open(url) {
      const page = await browser.newPage()
      return {
        async reset() {
          await page.goto(url, { waitUntil })
          await page.getByRole('textbox', { name: 'Email' }).fill(identity)
          await page.getByRole('button', { name: 'Send reset link' }).click()
          await page.getByText('We sent you a link').waitFor()
        },
        close: () => page.close(),
      }
    },
    quit: () => browser.close(),
  }
})
