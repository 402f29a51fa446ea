// The flow as Playwright's documentation would have it written.

import { chromium, type Page } from 'playwright-core'
import { identity, noTimeout, run } from './lane'

// The default waits for every image and font.
const waitUntil = process.env.WAIT_UNTIL === 'domcontentloaded' ? 'domcontentloaded' : undefined
const blocked = new Set(['image', 'font', 'media'])

async function ownPage(page: Page): Promise<void> {
  await page.getByRole('textbox', { name: 'Email' }).fill(identity)
  await page.getByRole('button', { name: 'Send reset link' }).click()
  await page.getByText('We sent you a link').waitFor()
}

const labApps: Record<string, (page: Page) => Promise<void>> = {
  async django(page) {
    await page.getByLabel('Email address').fill(identity)
    await page.getByRole('button', { name: 'Reset my password' }).click()
    await page.getByRole('heading', { name: 'Password reset sent' }).waitFor()
  },
  async devise(page) {
    await page.getByLabel('Email').fill(identity)
    await page.getByRole('button', { name: 'Send me reset password instructions' }).click()
    await page.getByText('You will receive an email with instructions').waitFor()
  },
  async flask_security(page) {
    // The label points at the field's wrapper.
    await page.locator('input[name=email]').fill(identity)
    await page.getByRole('button', { name: 'Recover Password' }).click()
    await page.getByText('Instructions to reset your password have been sent').waitFor()
  },
}
const request = labApps[process.env.FLOW ?? ''] ?? ownPage

await run(async (executablePath) => {
  const browser = await chromium.launch({ executablePath })
  return {
    async open(url) {
      const page = await browser.newPage()
      page.setDefaultTimeout(noTimeout)
      if (process.env.BLOCK) {
        await page.route('**/*', (route) =>
          blocked.has(route.request().resourceType()) ? route.abort() : route.continue(),
        )
      }
      return {
        async reset() {
          await page.goto(url, { waitUntil })
          await request(page)
        },
        close: () => page.close(),
      }
    },
    quit: () => browser.close(),
  }
})
