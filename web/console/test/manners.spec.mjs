import { expect, look, open, press, run, signIn } from './operator.mjs'
import { anotherTab, openSite, test } from './site.mjs'

test('signing out ends every tab, and forgets the identity', async ({ page, serve }) => {
  await run(page, 'Build a site', (await serve()).url)
  await expect(page.getByText('Reset requested.')).toBeVisible()
  await open(page, 'Sites')
  const [other, away] = [await anotherTab(page), await anotherTab(page)]
  await away.goto('/healthz')
  await press(page, 'Build a site')
  await expect(page.getByLabel('Identity', { exact: true })).toHaveValue(process.env.IDENTITY)
  await press(other, 'Sign out')
  await away.goBack()
  for (const tab of [page, other, away]) await expect(tab.getByLabel('Admin token')).toBeVisible()
  await expect(page.getByRole('dialog')).toHaveCount(0)
  await signIn(page)
  await press(page, 'Build a site')
  await expect(page.getByLabel('Identity', { exact: true })).toHaveValue('')
})

test('search finds the words on screen and a pasted URL, and survives Back', async ({ page }) => {
  const [search, sites] = [page.getByLabel('Search sites'), page.getByRole('row').getByRole('link')]
  for (const [words, site] of [
    ['single sign-on', 'intranet.foundry.example'],
    ['2 strikes harbor', 'mail.harbor.example'],
    ['no script velodrome', 'tickets.velodrome.example'],
    ['HTTPS://www.Orchard.example/login?next=/x', 'orchard.example'],
    ['https://login.papermill.example/', 'papermill.example'],
  ]) {
    await search.fill(words)
    await expect(sites).toHaveText([site])
  }
  await search.press('Enter')
  await expect(page.getByRole('heading', { name: 'papermill.example' })).toBeVisible()
  await page.goBack()
  await expect(sites).toHaveText(['papermill.example'])
  await expect(search).toHaveValue('https://login.papermill.example/')
})

test('a double click acts once, and scripts get names that differ', async ({ page, api }) => {
  const [script] = (await api.site('orchard.example')).scripts
  const names = page.getByRole('navigation', { name: 'Scripts' }).locator('strong')
  await openSite(page, script.site)
  // The second click comes after the first has been answered.
  await page.getByRole('button', { name: 'Pin', exact: true }).click()
  await page.getByRole('button', { name: 'Unpin' }).hover()
  await page.mouse.down({ clickCount: 2 })
  await page.mouse.up({ clickCount: 2 })
  await page.getByRole('button', { name: 'Clone' }).dblclick()
  await expect(names).toHaveCount(2)
  await api.change('clone', script)
  await page.reload()
  await expect(names).toHaveText(['Default Flow', 'Default Flow (copy)', 'Default Flow (copy) 2'])
  expect((await api.site(script.site)).scripts[0].pinned).toBe(true)
  await press(page, 'Rename')
  await page.getByLabel('Name', { exact: true }).fill('Default Flow')
  await press(page, 'Rename')
  await expect(page.getByRole('alert')).toContainText('has that name')
})

test('a link to an unknown script says so', async ({ page, api }) => {
  const { trash } = await api.site('mail.harbor.example')
  await openSite(page, 'mail.harbor.example', 'no-such-id')
  await expect(page.getByText('This site has no such script')).toBeVisible()
  await expect(page.getByRole('button', { name: 'Replay' })).toHaveCount(0)
  await openSite(page, 'mail.harbor.example', trash[0].scriptId)
  await expect(page.getByText('That script is in the trash')).toBeVisible()
  await look(page, 'unknown-script')
})

test('a failed load can be tried again', async ({ page }) => {
  await page.route('**/action-cache?domain=*', (route) => route.abort(), { times: 1 })
  await openSite(page, 'quill.example')
  await expect(page.getByRole('alert')).toContainText('does not answer')
  await look(page, 'failed-load')
  await press(page, 'Try again')
  await expect(page.getByRole('button', { name: 'Replay' })).toBeVisible()
})

test('the queue is shown', async ({ page, api }) => {
  for (const site of ['first.example', 'second.example'])
    await api('POST', 'resets', { site, identity: process.env.IDENTITY }, { 'Idempotency-Key': site })
  await open(page, 'Runs')
  await page.getByRole('radio', { name: 'Queue' }).check()
  const queue = page.getByRole('region', { name: 'Queue' })
  await expect(queue).toContainText('2 waiting')
  await look(page, 'queue')
  await queue.getByRole('row', { name: 'first.example' }).getByRole('button', { name: 'Cancel' }).click()
  await press(page, 'Cancel the job')
  await expect(queue).toContainText('1 waiting')
  await queue.getByRole('radio', { name: 'Ended' }).check()
  await expect(queue.getByRole('row', { name: 'first.example' })).toContainText('Cancelled')
})
