// No work is lost silently.
import { clickAt, expect, look, open, press, run } from './operator.mjs'
import { anotherTab, openSite, test } from './site.mjs'

const { IDENTITY, HASTY } = process.env

test('a recording is not cancelled unasked, and its review outlasts a reload', async ({ page, serve, api }) => {
  const site = await serve()
  site.pages['/'] += '<a href="/" style="position:absolute;top:140px;width:200px;height:40px">Start again</a>'
  await run(page, 'Record', site.url)
  const steps = page.getByRole('log')
  await expect(page.getByLabel('Live view').locator('code')).toHaveText(`${site.url}/`)
  await expect(async () => {
    await clickAt(page, 100, 30)
    await page.keyboard.press('Control+a')
    await page.keyboard.insertText(IDENTITY)
    await clickAt(page, 100, 90)
    await expect.poll(() => site.posts, { timeout: 5000 }).not.toEqual([])
  }).toPass()
  await expect(steps).toContainText('Send reset link')
  await press(page, 'Cancel run')
  await look(page, 'discard')
  await press(page, 'Keep recording')
  await press(page, 'Stop and review')

  const told = page.waitForResponse((response) => response.request().postData()?.includes('Mine'))
  await page.getByLabel('Keep step 2').uncheck()
  await page.getByLabel('Name').fill('Mine')
  await told
  await page.reload()
  await expect(page.getByLabel('Keep step 2')).not.toBeChecked()
  await expect(page.getByLabel('Name')).toHaveValue('Mine')

  const other = await anotherTab(page)
  await other.getByLabel('Keep step 2').check()
  await expect(page.getByLabel('Keep step 2')).toBeChecked()
  await press(page, 'Save the script')
  await expect(page.getByText('Saved as')).toContainText('Mine')
  expect((await api.site(site.key)).scripts).toHaveLength(1)
})

test.describe('on a server that waits only seconds', () => {
  test.use({ baseURL: HASTY })

  test('a review lasts while it is open', async ({ page, serve }) => {
    await run(page, 'Record', (await serve()).url)
    await page.getByLabel('Name').fill('Slow')
    // Four of these are the server's whole patience.
    for (let i = 0; i < 5; i++)
      await page.waitForResponse((r) => r.ok() && r.request().postData()?.includes('keep-alive'))
    await expect(page.getByLabel('Name')).toHaveValue('Slow')
    await open(page, 'Runs')
    await expect(page.getByText('Timed out')).toBeVisible()
  })
})

test('unsaved annotations stay, and so does what another changed meanwhile', async ({ page, api }) => {
  const domain = 'drafted.example'
  await api('PATCH', `admin/annotations/${domain}`, { addSuccess: ['first'] })
  await openSite(page, domain)
  await page.getByRole('radio', { name: 'Annotations' }).check()
  await page.getByLabel('Words of success').fill('first\nmine')
  await page.getByLabel('captcha found').check()
  await page.getByLabel('New note').fill('half a thought')
  await api('PATCH', `admin/annotations/${domain}`, { addSuccess: ['theirs'], submit: '#go' })

  await page.getByRole('radio', { name: 'Scripts' }).check()
  await page.getByRole('radio', { name: 'Annotations not saved' }).check()
  await page.reload()
  await expect(page.getByLabel('Submit button')).toHaveValue('#go')
  await expect(page.getByLabel('Words of success')).toHaveValue('first\nmine')
  await expect(page.getByLabel('New note')).toHaveValue('half a thought')
  await look(page, 'annotations-unsaved')
  await press(page, 'Save')
  await expect(page.getByLabel('Words of success')).toHaveValue('first\ntheirs\nmine')
  await press(page, 'Add note')
  await expect(page.getByText('not saved')).toHaveCount(0)
  expect((await api.site(domain)).annotation).toMatchObject({
    flags: ['captcha_found'],
    notes: [{ text: 'half a thought' }],
  })
})

test('a conflict in notes keeps both texts, or the one chosen', async ({ page, api }) => {
  const [script] = (await api.site('quill.example')).scripts
  await openSite(page, script.site)
  for (const [theirs, choice, kept] of [
    ['theirs', 'Keep both', 'theirs\nmine'],
    ['theirs again', 'Replace theirs', 'mine'],
  ]) {
    await press(page, 'Edit notes')
    await page.getByLabel('Notes', { exact: true }).fill('mine')
    await page.keyboard.press('Escape')
    await api.change('set-notes', script, { notes: theirs })
    await press(page, 'Edit notes')
    await press(page, 'Save')
    await expect(page.getByRole('dialog')).toContainText(theirs)
    if (choice === 'Keep both') await look(page, 'conflict')
    await press(page, choice)
    if (choice === 'Keep both') await press(page, 'Save')
    await expect(page.getByRole('dialog')).toHaveCount(0)
    await expect(page.locator('.note')).toHaveText(kept)
  }
})
