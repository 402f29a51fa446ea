// A suite in plain words.

import { expect, test } from 'surefoot-playwright'

test('swapped row', async ({ page, intent }) => {
  await page.goto('invoices.html')
  await intent.click('Archive for invoice 1002')
  await expect(page.getByRole('status')).toHaveText('Archived.')
})

test('recycled component', async ({ page, intent }) => {
  await page.goto('cart.html')
  await intent.click('Remove for Green tea')
  await expect(page.getByRole('status')).toHaveText('Removed.')
})

test('portal move', async ({ page, intent }) => {
  await page.goto('account.html')
  await intent.click('the Save address button')
  await expect(page.getByRole('status')).toHaveText('Saved.')
})

test('label inside the band', async ({ page, intent }) => {
  await page.goto('cart.html')
  await intent.click('Add gift note')
  await expect(page.getByRole('status')).toHaveText('Note added.')
})

test('label outside the band', async ({ page, intent }) => {
  await page.goto('cart.html')
  await intent.click('the checkout button')
  await expect(page.getByRole('status')).toHaveText('Order placed.')
})

test('label turned round', async ({ page, intent }) => {
  await page.goto('account.html')
  await intent.click('the Subscribe button')
  await expect(page.getByRole('status')).toHaveText('Saved.')
})

test('button turned span', async ({ page, intent }) => {
  await page.goto('cart.html')
  await intent.fill('the coupon field', 'SPRING')
  await intent.click('the Apply button')
  await expect(page.getByRole('status')).toHaveText('Coupon applied.')
})

test('changed price', async ({ page, intent }) => {
  await page.goto('cart.html')
  await expect(await intent.locate('the order total')).toHaveText('$47.89')
})
