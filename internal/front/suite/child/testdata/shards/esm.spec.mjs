import { expect, test } from 'surefoot-playwright'

test('passes when retried', async ({ page, intent }, { retry }) => {
  await page.setContent(`<button onclick="this.after('Done')">${retry ? 'Save' : 'Save draft'}</button>`)
  await intent.click('the save button')
  await expect(page.getByText('Done')).toBeVisible()
  expect(retry).toBe(1)
})
