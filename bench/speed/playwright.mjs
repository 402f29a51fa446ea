// The reset as Playwright's documentation would have it written.
// Usage: node playwright.mjs BROWSER URL IDENTITY

import { createRequire } from 'node:module'

const { chromium } = createRequire(new URL('../../web/', import.meta.url))('playwright-core')
const [executablePath, url, identity] = process.argv.slice(2)

const browser = await chromium.launch({ executablePath })
const page = await browser.newPage()
await page.goto(url)
await page.getByRole('textbox', { name: 'Email' }).fill(identity)
await page.getByRole('button', { name: 'Send reset link' }).click()
await page.getByText('We sent you a link').waitFor()
await browser.close()
