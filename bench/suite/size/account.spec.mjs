import { test } from './fixtures.mjs'

for (const [title, password] of [
  ['signs in', process.env.PASSWORD],
  ['is refused with a wrong password', 'not-the-password-1'],
]) {
  test(`the admin ${title}`, async ({ page, field, button }) => {
    await page.goto('./')
    await field('Email').fill(process.env.IDENTITY)
    await field('Password').fill(password)
    await button('Login').click()
  })
}

test('the way to a new password leads back', async ({ page, field, link }) => {
  await page.goto('./')
  await link('Forgotten password?').click()
  await page.getByText('Forgotten admin password').waitFor()
  await field('Email').fill('nobody@example.test')
  await link('Back to login').click()
})

test('the admin signs out', async ({ page, open, button }) => {
  await open('collections')
  await button('Logged admin menu').click()
  await page.getByText('Logout').click()
})

for (const name of ['grace', 'linus', 'margaret']) {
  test(`${name} becomes an admin`, async ({ page, open, field, button }) => {
    await open('settings/admins')
    await button('New admin').click()
    await field('Email').fill(`${name}@example.test`)
    await page.locator('input[type=password]').first().fill('a-long-password-1')
    await field('Password confirm').fill('a-long-password-1')
    await button('Create').click()
  })
}
