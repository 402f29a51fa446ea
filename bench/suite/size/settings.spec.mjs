import { test } from './fixtures.mjs'

for (const name of ['Mail settings', 'Files storage', 'Backups', 'Export collections', 'Import collections']) {
  test(`the menu leads to ${name}`, async ({ open, link }) => {
    await open('collections')
    await link('Settings').click()
    await link(name).click()
  })
}

for (const [path, label, value] of [
  ['settings', 'Application name', 'Acme shop'],
  ['settings/mail', 'Sender name', 'Acme support'],
  ['settings/mail', 'Sender address', 'help@example.test'],
  ['settings/tokens', 'Auth record authentication token', '7200'],
  ['settings/tokens', 'Admins password reset token', '900'],
]) {
  test(`${label} is saved`, async ({ open, field, button }) => {
    await open(path)
    await field(label).fill(value)
    await button('Save changes').click()
  })
}

for (const provider of ['Google', 'GitHub', 'Apple', 'Discord']) {
  test(`${provider} can be set up`, async ({ page, open, field, button }) => {
    await open('settings/auth-providers')
    await page.locator('.provider-card', { hasText: provider }).getByRole('button').click()
    await field('Client ID').fill('shop')
    await button('Close').last().click()
  })
}

test('a backup can be begun', async ({ open, field, button }) => {
  await open('settings/backups')
  await button('Initialize new backup').click()
  await field('Backup name').fill('nightly.zip')
  await button('Cancel').click()
})

test('the storage asks for a bucket', async ({ page, open, field }) => {
  await open('settings/storage')
  await page.getByText('Use S3 storage').click()
  await field('Bucket').fill('uploads')
  await field('Region').fill('north')
})

test('the logs keep more days', async ({ open, field, button }) => {
  await open('logs')
  await button('Logs settings').click()
  await field('Max days retention').fill('30')
  await button('Save changes').click()
})

test('the logs are refreshed', async ({ page, open, link, button }) => {
  await open('collections')
  await link('Logs').click()
  await page.getByText('Include requests by admins').click()
  await button('Refresh').click()
})
