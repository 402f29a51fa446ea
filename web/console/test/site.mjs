// Sites that a test can change, and the server's API and the command line beside the console.
import { spawn } from 'node:child_process'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { test as base, expect, signIn } from './operator.mjs'

const { TOKEN, IDENTITY, SUREFOOT, AUTHENTICATOR } = process.env

/** form has its field at (100, 30), its button at (100, 90), and room for more at (100, 160). */
export const form = ({ heading = 'Forgot your password?', action = '/sent', more = '' } = {}) => `
  <h1 style="margin-left:340px">${heading}</h1><form method="post" action="${action}">
  <input name="email" type="email" aria-label="Email" style="position:absolute;top:10px;width:200px;height:40px">${more}
  <button style="position:absolute;top:70px;width:200px;height:40px">Send reset link</button></form>`

export const confirmation = '<p>We sent you a reset link. Check your inbox.'

export const test = base.extend({
  /** serve starts a site. Its `pages` may be changed, and `posts` has the forms that it got. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  serve: async ({}, use) => {
    const servers = []
    await use(async (pages = {}) => {
      const site = { pages: { '/': form(), '/sent': confirmation, ...pages }, posts: [], gets: [] }
      const server = createServer(async (request, response) => {
        const body = await text(request)
        if (request.method === 'POST') site.posts.push(decodeURIComponent(body))
        else site.gets.push(request.url)
        const page = site.pages[request.url]
        response.writeHead(page ? 200 : 404, { 'Content-Type': 'text/html; charset=utf-8' })
        response.end(`<!doctype html><body style="font-family:sans-serif">${page ?? '<h1>Not found</h1>'}`)
      })
      servers.push(server)
      await new Promise((listening) => server.listen(0, '127.0.0.1', listening))
      const key = `127.0.0.1:${server.address().port}`
      return Object.assign(site, { key, url: `http://${key}`, stop: () => server.close().closeAllConnections() })
    })
    for (const server of servers) server.close().closeAllConnections()
  },
  api: async ({ request }, use) => {
    // Time passes between tests, so that their changes are no burst.
    await request.post(AUTHENTICATOR)
    async function api(method, path, data, more = {}) {
      const headers = { Authorization: `Bearer ${TOKEN}`, 'Content-Type': 'application/json', ...more }
      const response = await request.fetch(`/api/${path}`, { method, data, headers, timeout: 0 })
      expect(response.ok(), await response.text()).toBe(true)
      return response.headers()['content-type'] === 'application/json' ? response.json() : undefined
    }
    /** run makes a run, and waits for its end. */
    api.run = (action, domain, more) =>
      api('POST', 'admin/action-cache', { action, domain, identity: IDENTITY, ...more })
    api.site = (domain) => api('GET', `admin/action-cache?domain=${domain}`)
    api.change = (action, { site, scriptId }, more) =>
      api('PUT', 'admin/action-cache', { action, domain: site, scriptId, ...more })
    await use(api)
  },
  page: async ({ page, api: _ }, use) => {
    await page.goto('/')
    await signIn(page)
    await expect(page.getByRole('heading', { name: 'Sites' })).toBeVisible()
    await use(page)
  },
})

/** stepUp answers the question for a code. */
export async function stepUp(page) {
  await page.getByLabel('Code from').fill(await (await page.request.post(AUTHENTICATOR)).text())
  await page.keyboard.press('Enter')
  await expect(page.getByRole('dialog')).toHaveCount(0)
}

/** surefoot runs a command on the server's store. */
export async function surefoot(...args) {
  const child = spawn(SUREFOOT, args, { env: { ...process.env, AS_SUREFOOT: '1' } })
  const exit = new Promise((ended) => child.on('exit', ended))
  const [out, err, status] = await Promise.all([text(child.stdout), text(child.stderr), exit])
  return { status, output: out + err }
}

/** anotherTab opens the page's view once more, with a sign-in of its own. */
export async function anotherTab(page) {
  const other = await page.context().newPage()
  await other.goto(page.url())
  await signIn(other)
  await expect(other.getByRole('navigation', { name: 'Sections' })).toBeVisible()
  return other
}

/** openSite goes to a site's page, or to one of its scripts. */
export async function openSite(page, key, scriptId = '') {
  await page.goto(`/#/sites/${encodeURIComponent(key)}/${scriptId}`)
  await expect(page.getByRole('heading', { name: key, exact: true })).toBeVisible()
}
