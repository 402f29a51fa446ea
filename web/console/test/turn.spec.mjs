// The person's turn is theirs, and what a run says fits the console.
import { clickAt, expect, look, open, press, run } from './operator.mjs'
import { anotherTab, form, openSite, test } from './site.mjs'

const { IDENTITY } = process.env

const field = (name, label, more = '') =>
  `<input name="${name}" aria-label="${label}" required ${more} style="position:absolute;top:140px;width:200px;height:40px">`

// The page checks the address as its field is left, and tells when the typing has paused for three seconds.
const withCode = () =>
  `${form({ more: field('captcha', 'Captcha', `oninput="clearTimeout(window.t); t = setTimeout(() => fetch('/paused'), 3000)"`) })}
  <script>document.forms[0].email.onblur = (e) => fetch('/known', {method: 'PUT', body: e.target.value})</script>`

test('half a picture code is never sent', async ({ page, serve, api }) => {
  const site = await serve({ '/': withCode() })
  await run(page, 'Build a site', site.url)
  await expect(page.getByText('Type its code')).toBeVisible()
  await clickAt(page, 100, 160)
  await page.keyboard.type('xk7')
  await look(page, 'code')
  await expect.poll(() => site.gets).toContain('/paused')
  expect(site.posts).toEqual([])
  await page.keyboard.type('wq')
  await press(page, 'Continue')
  await expect(page.getByText('Reset requested.')).toBeVisible()
  expect(site.posts).toEqual([`email=${IDENTITY}&captcha=xk7wq`])
  expect((await api.site(site.key)).scripts).toHaveLength(1)
})

test('a build in which the person sent the form saves a script, or says why not', async ({ page, serve, api }) => {
  const site = await serve({ '/': withCode() })
  await run(page, 'Build a site', site.url)
  await expect(page.getByText('Type its code')).toBeVisible()
  await clickAt(page, 100, 160)
  await page.keyboard.type('xk7wq\n')
  await page.getByRole('link', { name: 'Open the script' }).click()
  await expect(page.locator('.steps .step')).toHaveText([
    /open/,
    /type __IDENTITY__/,
    /Send reset link.*commit/,
    /done/,
  ])
  expect(site.posts).toHaveLength(1)

  const widget = `<div class="cf-turnstile" data-sitekey="k" style="position:absolute;top:130px;width:300px;height:65px">
    Verify that you are human<iframe src="/challenges.cloudflare.com" style="height:20px"></iframe></div><input type="hidden" name="cf-turnstile-response">`
  const guarded = await serve({ '/': form({ more: widget }) })
  await open(page, 'Runs')
  await run(page, 'Build a site', guarded.url)
  await expect(page.getByText('Pass its challenge')).toBeVisible()
  await clickAt(page, 100, 30)
  await page.keyboard.type(`${IDENTITY}\n`)
  await expect(page.getByText('No script was saved, as you filled and sent the form yourself')).toBeVisible()
  expect((await api.site(guarded.key)).scripts).toEqual([])
})

test('a question about one commit does not approve the next', async ({ page, serve, api }) => {
  const site = await serve({
    '/': form({ action: '/how' }),
    '/how': `<h1>Reset your password</h1><form method="post" action="/sent">
      <label><input type="radio" name="by" value="mail" checked>Email</label><label><input type="radio" name="by" value="sms">Text message</label>
      <button>Continue</button></form>`,
  })
  await api.run('build', site.url)
  expect(site.posts.splice(0)).toHaveLength(2)
  await openSite(page, site.key)
  await run(page, 'Debug')
  const next = (tab) => tab.getByRole('status').filter({ hasText: 'next' })
  await expect(next(page)).toContainText('the identity')
  await page.getByRole('button', { name: 'Step', exact: true }).dblclick()
  await expect(next(page)).toContainText('Send reset link')

  // One tab's answer is held up on its way, and another's question stays open, while a third goes on.
  const [slow, other] = [await anotherTab(page), await anotherTab(page)]
  const held = new Promise((resolve) => slow.route('**/action-cache', resolve))
  await expect(next(slow)).toContainText('next: commit')
  await press(slow, 'Step')
  await press(slow, 'Send it')
  await press(page, 'Step')
  await expect(page.getByRole('dialog')).toContainText('Send reset link')
  await press(other, 'Step')
  await press(other, 'Send it')
  await expect(next(other)).toContainText(/Continue.*next: commit/)
  await expect(page.getByRole('dialog')).toHaveCount(0)
  const late = slow.waitForResponse('**/action-cache')
  await (await held).continue()
  expect((await late).status()).toBe(409)
  expect(site.posts).toHaveLength(1)

  // A second run waits for the site. Neither it nor the first has failed when it is cancelled.
  await openSite(other, site.key)
  await run(other, 'Replay')
  for (const tab of [other, page]) {
    await press(tab, 'Cancel run')
    await expect(tab.locator('.about')).toContainText('Cancelled')
    await expect(tab.getByRole('main')).not.toContainText(/Failed|context/)
  }
  await look(page, 'cancelled')
  expect((await api.site(site.key)).health.health).toBe(100)
})

test('advice names what the console has', async ({ page, serve }) => {
  const site = await serve({ '/': form({ more: field('postcode', 'Postcode') }) })
  await run(page, 'Build a site', site.url)
  await expect(page.getByText('Run again, and give it under Further values.')).toBeVisible()
  await expect(page.getByRole('main')).not.toContainText('--')
  await look(page, 'needs-input')
  const [, name] = /the value (\w+)/.exec(await page.getByRole('main').textContent())
  await press(page, 'Run again')
  await page.getByLabel('Further values').fill(`${name}=1010`)
  await press(page, 'Build')
  await expect(page.getByText('Reset requested.')).toBeVisible()

  // An earlier release stored its advice for the command line.
  await openSite(page, 'tickets.velodrome.example')
  await expect(page.getByText('pass its challenge in the live view')).toBeVisible()
  await expect(page.getByRole('main')).not.toContainText('--headed')
})
