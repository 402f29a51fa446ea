const { test: base } = require('@playwright/test')
const { expect, withSurefoot } = require('surefoot-playwright')

const test = withSurefoot(base)

test('passes at once', async ({ page }) => {
  await page.setContent(`<button onclick="this.after('Done')">Send</button>`)
  await page.getByRole('button').click()
  await expect(page.getByText('Done')).toBeVisible()
})
