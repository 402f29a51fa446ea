import { clickAt, code, expect, look, open, press, run, signIn, test } from './operator.mjs'

const { SITE, IDENTITY } = process.env

/** point finds a control in a copy of the site's page, and clicks the live view at that place once it shows the page. */
async function point(page, path, role, name) {
  await expect(page.getByLabel('Live view').locator('code')).toHaveText(SITE + path)
  const copy = await page.context().newPage()
  await copy.setViewportSize({
    width: Number(await page.getByLabel('The page.').getAttribute('data-width')),
    height: 800,
  })
  await copy.goto(SITE + path)
  const box = await copy.getByRole(role, { name }).boundingBox()
  await copy.close()
  await clickAt(page, box.x + box.width / 2, box.y + box.height / 2)
}

test('from an empty store to a recorded golden script', async ({ page }) => {
  const scripts = page.getByRole('navigation', { name: 'Scripts' }).getByRole('link')
  await page.goto('/')
  await signIn(page, 'not-the-token')
  await expect(page.getByRole('alert')).toContainText('does not know this token')
  await look(page, 'sign-in')
  await signIn(page)
  await expect(page.getByText('Teach surefoot its first site')).toBeVisible()
  await look(page, 'empty-sites')
  await open(page, 'Decisions')
  await expect(page.getByText('No decisions in this time.')).toBeVisible()
  await look(page, 'empty-decisions')
  await open(page, 'Runs')
  await expect(page.getByText('No runs since')).toBeVisible()
  await look(page, 'empty-runs')

  await run(page, 'Build a site', SITE)
  await expect(page.getByText('Reset requested.')).toBeVisible()
  await look(page, 'build')
  await page.getByRole('link', { name: 'Open the script' }).click()
  await expect(scripts).toHaveCount(1)

  await run(page, 'Record')
  await point(page, '/', 'link', 'Sign in')
  await point(page, '/login', 'link', 'Forgot your password?')
  await point(page, '/forgot', 'link', 'Sign in') // a wrong turn, which the review deletes
  await point(page, '/login', 'link', 'Forgot your password?')
  await point(page, '/forgot', 'textbox', 'Email')
  await page.keyboard.type(`${IDENTITY}x`)
  await page.keyboard.press('Backspace')
  await look(page, 'recording')
  await point(page, '/forgot', 'button', 'Send reset link')
  await expect(page.getByLabel('Live view')).toContainText(`${SITE}/send`)
  await press(page, 'Stop and review')

  await expect(page.getByRole('row', { name: /type __IDENTITY__ into textbox/ })).toBeVisible()
  await expect(page.getByLabel('Make step 7 the commit')).toBeChecked()
  await page.getByLabel('Keep step 4').uncheck()
  await page.getByLabel('Keep step 5').uncheck()
  await page.getByLabel('Name').fill('By hand')
  await look(page, 'review')
  await press(page, 'Save the script')
  await page.getByRole('link', { name: 'Open the script' }).click()
  await expect(scripts).toHaveCount(2)

  await run(page, 'Debug')
  const next = page.getByRole('status').filter({ hasText: 'next' })
  for (const step of ['Sign in', 'Forgot your password?', 'the identity']) {
    await expect(next).toContainText(step)
    await press(page, 'Step')
  }
  await expect(next).toContainText('next: commit')
  await page.reload() // a client that drops finds the run where it was
  await expect(page.getByRole('img', { name: 'The page after step 4' })).toBeVisible()
  await look(page, 'debugger')
  await page.getByRole('radio', { name: 'Snapshot' }).check()
  await expect(page.getByRole('row', { name: 'textbox Email __IDENTITY__' })).toBeVisible()
  await look(page, 'debugger-snapshot')
  await press(page, 'Resume')
  await press(page, 'Send it')
  await expect(page.getByText('Reset requested.')).toBeVisible()

  await page.getByRole('link', { name: 'Open the script' }).click()
  await press(page, 'Make golden')
  await expect(scripts.filter({ hasText: 'By hand' }).getByRole('img', { name: 'golden' })).toBeVisible()

  await open(page, 'Access')
  await press(page, 'Set up')
  const secret = await page.getByTestId('secret').textContent()
  await look(page, 'enrolment')
  await page.getByLabel('Code from').fill(code(secret))
  await press(page, 'Confirm')
  await expect(page.getByRole('button', { name: 'Replace' })).toBeVisible()
  await look(page, 'access')
  await page.goBack()
  await page.reload() // which forgets the grant

  await scripts.filter({ hasText: 'Default Flow' }).click()
  await expect(page.getByRole('heading', { name: 'Default Flow' })).toBeVisible()
  await press(page, 'Delete')
  await press(page, 'Delete')
  await page.getByLabel('Code from').fill(code(secret, 5))
  await press(page, 'Confirm')
  await expect(page.getByRole('alert')).toContainText('not the current code')
  await look(page, 'step-up')
  await page.getByLabel('Code from').fill(code(secret, 1))
  await press(page, 'Confirm')
  await expect(scripts).toHaveText([/By hand/])
  await expect(page.getByRole('dialog')).toHaveCount(0)

  await run(page, 'Replay')
  await expect(page.getByText('4 hits and 0 heals')).toBeVisible()
  await expect(page.getByText('Reset requested.')).toBeVisible()
  await press(page, 'Sign out')
  await page.reload()
  await expect(page.getByLabel('Admin token')).toBeVisible()
})
