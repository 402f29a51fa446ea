import { expect, look, open, press } from './operator.mjs'
import { form, openSite, stepUp, surefoot, test } from './site.mjs'

const row = (page, site) => page.getByRole('row').filter({ hasText: site.key })

test('health follows what happened at a site', async ({ page, serve, api }) => {
  const [gone, silent, down, changed] = await Promise.all([serve(), serve(), serve(), serve()])
  await Promise.all([gone, silent, down, changed].map((site) => api.run('build', site.url)))
  // The spare script has a perfect record of its own.
  const spare = await api.change('clone', (await api.site(gone.key)).scripts[0])
  await api.run('replay', gone.key, { scriptId: spare.scriptId })
  expect((await surefoot('health', gone.key, '--min', '100')).status).toBe(0)

  delete gone.pages['/']
  silent.pages['/sent'] = '<p>Lorem ipsum.'
  changed.pages['/'] = form({ heading: 'Close your account' })
  down.stop()
  const thrice = async (site) => {
    for (let i = 0; i < 3; i++) await api.run('replay', site.key)
  }
  await Promise.all([thrice(gone), thrice(silent), api.run('replay', down.key), api.run('batch-validate', changed.key)])
  expect((await api.site(gone.key)).scripts).toMatchObject([{ scriptId: spare.scriptId, isGolden: true, health: 100 }])

  await page.reload()
  await expect(row(page, gone)).toContainText(/answers with status 404.*0/)
  await expect(row(page, silent)).toContainText(/did not say that it worked.*10/)
  await expect(row(page, down)).toContainText('70')
  await expect(row(page, changed)).toContainText('now says "Close your account"')
  await page.getByRole('radio', { name: 'Healthy' }).check()
  for (const site of [gone, silent, down, changed]) await expect(row(page, site)).toHaveCount(0)
  await page.getByRole('radio', { name: 'All' }).check()
  await look(page, 'health')
  for (const site of [gone, silent]) {
    expect(await surefoot('health', site.key, '--min', '80')).toMatchObject({
      status: 1,
      output: expect.stringContaining('which is below 80'),
    })
  }

  // A site that was never learned has no score, and its page still says what happened.
  const absent = await serve()
  absent.stop()
  await api.run('build', absent.url)
  await openSite(page, absent.key)
  await expect(page.getByText('The site could not be reached')).toBeVisible()
  await page.goBack()

  await row(page, gone).getByRole('link').click()
  await expect(page.getByRole('alert')).toContainText('status 404')
  await page.getByRole('radio', { name: 'Runs' }).check()
  await expect(page.getByRole('row', { name: /Failed/ })).toHaveCount(3)
  await look(page, 'site-runs')
  await page.getByRole('radio', { name: 'Changes' }).check()
  await expect(page.getByRole('row', { name: /three strikes/ })).toContainText(
    /stored → in the trash.*golden script: "Default Flow" .* → "Default Flow \(copy\)"/,
  )

  // A validation that passes clears one that failed.
  changed.pages['/'] = form()
  await openSite(page, changed.key)
  await press(page, 'Validate')
  await press(page, 'Validate')
  await expect(page.getByText('All fit')).toBeVisible()
  await openSite(page, changed.key)
  await expect(page.locator('.score')).toHaveText('Health 100')

  await press(page, 'Delete')
  await press(page, 'Delete')
  await stepUp(page)
  await open(page, 'Sites')
  await expect(row(page, changed)).toContainText('script in the trash')
  await row(page, changed).getByRole('link').click()
  await press(page, 'Restore')
  await expect(page.locator('.score')).toHaveText('Health 100')
})

test('the audit log says what changed, and can be paged and filtered', async ({ page, api }) => {
  const site = 'audited.example'
  await surefoot('annotate', site, '--login-type', 'otp')
  for (let i = 0; i < 210; i++) {
    if (i % 25 === 0) await page.request.post(process.env.AUTHENTICATOR)
    await api('PATCH', `admin/annotations/${site}`, { submit: `#button${i}` })
  }
  await open(page, 'Access')
  await expect(page.getByRole('row').nth(1)).toContainText('submit button: #button208 → #button209')
  await page.getByLabel('Search the log').fill(site)
  await page.waitForResponse(/search=audited/)
  for (const first of [159, 109, 59, 9]) {
    await press(page, 'Older')
    await expect(page.getByRole('row').nth(1)).toContainText(`→ #button${first}`)
  }
  await expect(page.getByRole('row')).toHaveCount(12)
  await expect(page.getByRole('button', { name: 'Older' })).toBeDisabled()
  await look(page, 'audit')
  await press(page, 'Newer')
  await expect(page.getByRole('row').nth(1)).toContainText('→ #button59')
  await page.getByRole('radio', { name: 'Commands' }).check()
  await expect(page.getByRole('row')).toHaveText([/Action/, /login type: password → otp.*command line/])
})
