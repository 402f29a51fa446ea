// A suite for the dashboard of PocketBase 0.22, in a mix of roles, CSS and XPath.

import { appendFileSync } from 'node:fs'
import { test as base, expect } from '@playwright/test'
import { unguarded, withSurefoot } from 'surefoot-playwright'

const test = process.env.PLAIN ? base : withSurefoot(base)

/** Notes, apart from surefoot, the words of whatever is pressed or typed into. */
function witness() {
  for (const type of ['pointerdown', 'beforeinput']) {
    addEventListener(
      type,
      ({ target }) => {
        const el = target.closest('a, button, input, [role=button]') ?? target
        console.info(`reached ${(el.ariaLabel || el.labels?.[0]?.textContent || el.textContent).trim()}`)
      },
      true,
    )
  }
}

test('an admin adds a user', async ({ page }, { annotations }) => {
  let reached = []
  page.on('console', (message) => reached.push(...(/^reached (.*)/s.exec(message.text())?.slice(1) ?? [])))
  await page.addInitScript(witness)

  /** Acts, and records where that went. After a failure it takes the step by other means, so that every locator is tried. */
  async function step(locator, meant, value, otherwise) {
    const act = (one) => (value ? one.fill(value) : one.click())
    const notes = annotations.length
    reached = []
    const failure = await act(locator).catch((error) => error.message)
    await page.evaluate('0')
    const wrong = reached.some((words) => !meant.test(words))
    const ending = wrong
      ? 'wrong'
      : failure || !reached.length
        ? 'failed'
        : annotations.length > notes
          ? 'healed'
          : 'right'
    appendFileSync('steps.jsonl', `${JSON.stringify({ locator: String(locator), ending, failure })}\n`)
    if (otherwise && (wrong || failure)) await act(unguarded(otherwise))
  }
  const button = (name) => page.getByRole('button', { name })
  const link = (name) => page.getByRole('link', { name })
  const panel = page.locator('.record-panel')
  const user = `user${Date.now()}@example.test`

  await page.goto('./')
  await step(page.locator('//form/div[2]/input'), /^Email$/, process.env.IDENTITY, page.getByLabel('Email'))
  await step(page.locator('//form/div[3]/input'), /^Password$/, process.env.PASSWORD, page.getByLabel('Password'))
  await step(button('Login'), /^Login$/, '', button('Login'))
  await expect(button('New collection')).toBeVisible({ timeout: 30_000 })

  await step(page.locator('a[href*="collectionId=_pb_users_auth_"]'), /^users$/)
  await step(button('Refresh'), /^Refresh$/)
  await step(button('New record').first(), /^New record$/, '', button('New record').first())
  // The newer release has no such field, so nothing may be typed.
  await step(panel.getByLabel('Username'), /^Username$/, `name${Date.now()}`)
  await step(panel.locator('input[type=email]'), /^email$/i, user, panel.locator('input[type=email]'))
  const secrets = panel.locator('input[type=password]')
  await step(secrets.first(), /^Password$/, 'correct-horse-1', secrets.first())
  await step(secrets.last(), /^Password confirm$/, 'correct-horse-1', secrets.last())
  await step(panel.locator('.panel-footer > [type=submit]'), /^Create$/, '', panel.locator('[type=submit]'))
  await expect(page.getByRole('cell', { name: user })).toBeVisible({ timeout: 30_000 })

  await step(link('Logs'), /^Logs$/)
  await step(link('Settings'), /^Settings$/, '', link('Settings'))
  await step(link('Mail settings'), /^Mail settings$/)
  await step(button('Logged admin menu'), /^Logged \w+ menu$/, '', button(/^Logged/))
  await step(page.getByText('Logout'), /^Logout$/, '', page.getByText('Logout'))
  await expect(button('Login')).toBeVisible({ timeout: 30_000 })
})
