import type { Locator, Page } from '@playwright/test'

const selectors = { pay: '#old-pay' }

export class ShopPage {
  readonly coupon: Locator
  readonly form: Locator
  readonly note: Locator

  constructor(readonly page: Page) {
    this.coupon = page.locator('#old-coupon')
    this.form = page.locator('.old-form')
    this.note = this.form.locator('textarea')
  }

  get pay(): Locator {
    return this.page.locator(selectors.pay)
  }

  archive(invoice: string): Locator {
    return this.page.getByRole('row', { name: invoice }).locator('.old-archive')
  }

  button(id: string): Locator {
    return this.page.locator(`#old-${id}`)
  }
}
