import { test } from './fixtures.mjs'

for (const [name, type] of [
  ['posts', 'Plain text'],
  ['prices', 'Number'],
  ['flags', 'Bool'],
  ['contacts', 'Email'],
  ['links', 'Url'],
  ['events', 'DateTime'],
]) {
  test(`a collection gets a field of the type ${type}`, async ({ page, open, button }) => {
    await open('collections')
    await button('New collection').click()
    await page.getByPlaceholder('eg. "posts"').fill(name)
    await button('New field').click()
    await page.locator('.field-types-dropdown').getByText(type, { exact: true }).click()
    await page.locator('.panel-footer').getByRole('button', { name: 'Create' }).click()
    await page.getByText('Successfully created').waitFor()
  })
}

for (const tab of ['API Rules', 'Options']) {
  test(`the users have the tab ${tab}`, async ({ page, open, button }) => {
    await open('collections?collectionId=_pb_users_auth_')
    await button('Edit collection').click()
    await page.locator('.tabs-header').getByRole('button', { name: tab }).click()
    await button('Cancel').click()
  })
}

for (const topic of ['View', 'Create', 'Update', 'Realtime', 'Auth refresh']) {
  test(`the API preview explains ${topic}`, async ({ page, open, button }) => {
    await open('collections?collectionId=_pb_users_auth_')
    await button('API Preview').click()
    await page.locator('.docs-sidebar').getByRole('button', { name: topic, exact: true }).click()
    await button('Close').last().click()
  })
}
