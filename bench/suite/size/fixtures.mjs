// The admin is signed in through the API, as in most suites, so that no test repeats the steps of another for that.

import { test as base } from '@playwright/test'
import { withSurefoot } from 'surefoot-playwright'

export const test = withSurefoot(base).extend({
  /** Opens a page of the dashboard as the admin. */
  open: async ({ page, request }, use) => {
    const data = { identity: process.env.IDENTITY, password: process.env.PASSWORD }
    const { token, admin } = await (await request.post('/api/admins/auth-with-password', { data })).json()
    await page.addInitScript(
      (auth) => localStorage.setItem('pb_admin_auth', auth),
      JSON.stringify({ token, model: admin }),
    )
    await use((path) => page.goto(`./#/${path}`))
  },
  button: async ({ page }, use) => await use((name) => page.getByRole('button', { name })),
  link: async ({ page }, use) => await use((name) => page.getByRole('link', { name })),
  field: async ({ page }, use) => await use((label) => page.getByLabel(label).last()),
})
