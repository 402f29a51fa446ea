import { test } from './fixtures.mjs'

const users = 'collections?collectionId=_pb_users_auth_'
const people = ['Ada Byron', 'Alan Turing', 'Edsger Dijkstra', 'Barbara Liskov']

for (const name of people) {
  test(`${name} is added`, async ({ page, open, field, button }) => {
    await open(users)
    await button('New record').first().click()
    await page.locator('input[type=password]').first().fill('correct-horse-1')
    await field('Password confirm').fill('correct-horse-1')
    await page.getByRole('textbox', { name: /\bname$/ }).fill(name)
    await page.locator('.panel-footer [type=submit]').click()
    await page.getByRole('cell', { name }).waitFor()
  })
}

for (const column of ['username', 'name', 'created']) {
  test(`the users are sorted by ${column}`, async ({ page, open, button }) => {
    await open(users)
    await page.locator(`th[title=${column}]`).click()
    await button('Refresh').click()
  })
}

for (const name of people.slice(0, 2)) {
  test(`${name} is verified`, async ({ page, open, button }) => {
    await open(users)
    await page.getByRole('cell', { name }).click()
    await page.locator('.record-panel label', { hasText: 'Verified' }).click()
    await button('Yes').click()
    await button('Save changes').click()
  })
}

for (const name of people.slice(2)) {
  test(`${name} is deleted`, async ({ page, open, button }) => {
    await open(users)
    await page.getByRole('row', { name }).locator('label').click()
    await button('Delete selected').click()
    await button('Yes').click()
  })
}
