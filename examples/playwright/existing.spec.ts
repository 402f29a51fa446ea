// A suite with stored selectors, as a recorder leaves them. Only the line that makes `test` is new.

import { test as base, expect } from '@playwright/test'
import { withSurefoot } from 'surefoot-playwright'

const test = process.env.PLAIN ? base : withSurefoot(base)

test('swapped row', async ({ page }) => {
  await page.goto('invoices.html')
  await page.locator('tbody tr:nth-child(2) button').click()
  await expect(page.getByRole('status')).toHaveText('Archived.')
})

test('recycled component', async ({ page }) => {
  await page.goto('cart.html')
  await page.locator('#line-2').getByRole('button').click()
  await expect(page.getByRole('status')).toHaveText('Removed.')
})

test('portal move', async ({ page }) => {
  await page.goto('account.html')
  await page.locator('main .panel .primary').click()
  await expect(page.getByRole('status')).toHaveText('Saved.')
})

test('label inside the band', async ({ page }) => {
  await page.goto('cart.html')
  await page.locator('#note').click()
  await expect(page.getByRole('status')).toHaveText('Note added.')
})

test('label outside the band', async ({ page }) => {
  await page.goto('account.html')
  await page.getByRole('button', { name: 'Sign out' }).click()
  await expect(page.getByRole('status')).toHaveText('Goodbye.')
})

test('label turned round', async ({ page }) => {
  await page.goto('account.html')
  await page.locator('#news').click()
  await expect(page.getByRole('status')).toHaveText('Saved.')
})

test('button turned span', async ({ page }) => {
  await page.goto('cart.html')
  await page.getByLabel('Coupon code').fill('SPRING')
  await page.locator('#apply').click()
  await expect(page.getByRole('status')).toHaveText('Coupon applied.')
})

test('changed price', async ({ page }) => {
  await page.goto('cart.html')
  await expect(page.locator('#total')).toHaveText('$47.89')
})
