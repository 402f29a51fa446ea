// The flow as Puppeteer's guide would have it written, with locators of the quickest kind.

import puppeteer from 'puppeteer-core'
import { button, confirmation, field, identity, noTimeout, run } from './lane'

await run(async (executablePath) => {
  const args = process.getuid?.() === 0 ? ['--no-sandbox'] : []
  const browser = await puppeteer.launch({ executablePath, headless: 'shell', args })
  return {
    async open(url, fresh) {
      const context = fresh ? await browser.createBrowserContext() : browser.defaultBrowserContext()
      const page = await context.newPage()
      page.setDefaultTimeout(noTimeout)
      return {
        async reset() {
          await page.goto(url)
          await page.locator(field).fill(identity)
          await page.locator(button).click()
          await page.waitForSelector(confirmation)
        },
        close: () => context.close(),
      }
    },
    quit: () => browser.close(),
  }
})
