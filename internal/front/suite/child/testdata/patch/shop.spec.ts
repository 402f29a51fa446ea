// Each locator names an id or a class that the second design renames.

import { test as base, expect, type Page } from '@playwright/test'
import { withSurefoot } from 'surefoot-playwright'
import { ShopPage } from './shop page'

const test = process.env.PLAIN ? base : withSurefoot(base)
const is = process.env.CHANGED ? 'new' : 'old'

async function show(page: Page, body: string): Promise<void> {
  await page.setContent(`<body onclick="document.title += event.target.dataset.n ?? ''">${body}</body>`)
}

test.beforeAll(async ({ browser }) => {
  const page = await browser.newPage()
  await page.setContent('<input type="password">')
  await page.locator('input').fill('opensesame7')
  await page.close()
})

test('a page object', async ({ page }) => {
  const shop = new ShopPage(page)
  const row = (n: number): string =>
    `<tr><td>Invoice ${n}</td><td><button class="${is}-archive" data-n="${n}">Archive</button></td></tr>`
  await show(
    page,
    `<style>[for]::after { content: "*" }</style>
    <div class="${is}-form"><label for="${is}-coupon">Coupon</label><input id="${is}-coupon"><label>Note <textarea></textarea></label></div>
    <table>${row(1001)}${row(1002)}</table><button id="${is}-pay" data-n="p">Pay</button>`,
  )
  await shop.coupon.fill('SPRING')
  await shop.note.fill('Ring twice')
  await shop.archive('1001').click()
  await shop.archive('1002').click()
  await shop.pay.click()
  await page.locator('tr:nth-child(2) .old-archive').click()
  await expect(page).toHaveTitle('10011002p1002')
  await expect(page.getByLabel('Coupon')).toHaveValue('SPRING')
})

test('other ways to write one', async ({ page }) => {
  await show(
    page,
    `<button id="${is}-odd" data-n="a">It's \\ "odd" ');process.exit();(' \u202e\`$\{x}\`</button>
    <button id="${is}-help" data-n="b">Help</button><label>City <input id="${is}-city"></label>
    <section class="${is}-panel"><button data-n="c">Close</button></section>
    <iframe srcdoc="<button id='${is}-chat' onclick='parent.document.title += 0'>Chat</button>"></iframe>`,
  )
  const byId = (id: string) => page.locator(`#old-${id}`)
  const panel = page.locator('.old-panel')
  await page
    .locator('body') // a comment (with a bracket
    .locator('#old-odd', { hasText: /odd|\)/ })
    .describe('the odd one')
    .click()
  await byId('help').click()
  await page.fill('#old-city', 'Oslo')
  await panel.locator('button').click()
  await page.frameLocator('iframe').locator('#old-chat').click()
  await expect(page).toHaveTitle('abc0')
  await expect(page.getByLabel('City')).toHaveValue('Oslo')
})

test('a variable', async ({ page }) => {
  await show(page, `<h1>Key opensesame7</h1><button id="${is}-save">Save</button>`)
  await new ShopPage(page).button('save').click()
})

for (const mode of ['heal', 'report'] as const) {
  test.describe(mode, () => {
    test.use({ surefoot: { mode } })
    if (mode === 'heal') test.afterEach(({ page }) => page.setContent('Signed out'))

    test('an assertion', async ({ page }) => {
      await show(page, `<h1>Cart</h1><p>Shipping <b>$4.90</b></p><p>Total <b data-testid="${is}-sum">$47.89</b></p>`)
      await expect(page.getByText('Shipped'))
        .toBeVisible({ timeout: 1 })
        .catch(() => {})
      await expect(page.getByTestId('old-sum')).toHaveText('$47.89', { timeout: is === 'old' ? 20_000 : 200 })
    })
  })
}
