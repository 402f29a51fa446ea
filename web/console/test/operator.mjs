// What an operator does in the console, and what must hold on every view.
import { createHmac } from 'node:crypto'
import { test as base, expect } from '@playwright/test'
import axe from 'axe-core'

export { expect }

/** Each test fails on a script error, a breach of the content policy, or a request to elsewhere. */
export const test = base.extend({
  page: async ({ page, baseURL }, use, info) => {
    const faults = []
    page.on('pageerror', (error) => faults.push(error.message))
    page.on(
      'console',
      (message) => /Content Security Policy|Trusted/.test(message.text()) && faults.push(message.text()),
    )
    page.on('request', (request) => {
      const url = decodeURIComponent(request.url())
      if (!(url.startsWith(baseURL) || url.startsWith('data:')) || url.includes(process.env.IDENTITY)) faults.push(url)
    })
    await use(page)
    if (info.errors.length) console.log('The page showed:', await page.locator('body').innerText())
    expect(faults).toEqual([])
  },
})

/** look has axe check the view in light, in dark and on a phone. With SUREFOOT_SHOTS set, it leaves pictures there. */
export async function look(page, name) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source)
  await expect(page.getByText('Loading…')).toHaveCount(0)
  // The rules that do not depend on colour or width are run once.
  for (const [variant, colorScheme, width, runOnly] of [
    ['dark', 'dark', 1280, ['color-contrast']],
    ['narrow', 'light', 390, ['scrollable-region-focusable']],
    ['light', 'light', 1280],
  ]) {
    await page.emulateMedia({ colorScheme })
    await page.setViewportSize({ width, height: 800 })
    const faults = await page.evaluate(async (runOnly) => {
      const { violations } = await window.axe.run({ resultTypes: ['violations'], ...(runOnly && { runOnly }) })
      const grave = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')
      const found = grave.flatMap(({ id, nodes }) =>
        nodes.slice(0, 3).map((node) => `${id} ${node.target} ${node.failureSummary}`),
      )
      return document.documentElement.scrollWidth > innerWidth ? [...found, 'it scrolls sideways'] : found
    }, runOnly)
    expect.soft(faults, `${name}, ${variant}`).toEqual([])
    if (process.env.SUREFOOT_SHOTS)
      await page.screenshot({ path: `${process.env.SUREFOOT_SHOTS}/${name}-${variant}.png` })
  }
}

/** press presses a button, in the dialog if one is open. */
export async function press(page, name) {
  const dialog = page.locator('dialog[open]').last()
  await ((await dialog.count()) ? dialog : page).getByRole('button', { name, exact: true }).click()
}

export const open = (page, section) =>
  page.getByRole('navigation', { name: 'Sections' }).getByRole('link', { name: section }).click()

export async function signIn(page, token = process.env.TOKEN) {
  await page.getByLabel('Admin token').fill(token)
  await page.keyboard.press('Enter')
}

/** run starts a run with the button of that name, and the same one in its dialog. */
export async function run(page, button, site) {
  await press(page, button)
  if (site) await page.getByRole('dialog').getByLabel('Site', { exact: true }).fill(site)
  await page.getByLabel('Identity', { exact: true }).fill(process.env.IDENTITY)
  await press(page, button.split(' ')[0])
  await expect(page.getByRole('dialog')).toHaveCount(0)
}

/** clickAt clicks in the live view, at a point of the remote page. */
export async function clickAt(page, x, y) {
  const glass = page.getByLabel('The page.')
  const scale = (await glass.boundingBox()).width / Number(await glass.getAttribute('data-width'))
  await glass.click({ position: { x: x * scale, y: y * scale } })
}

/** code is an authenticator's, so many periods from now. */
export function code(secret, periods = 0) {
  const bits = [...secret.replaceAll(' ', '')].map((c) =>
    'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'.indexOf(c).toString(2).padStart(5, '0'),
  )
  const key = Buffer.from(
    bits
      .join('')
      .match(/.{8}/g)
      .map((byte) => Number.parseInt(byte, 2)),
  )
  const counter = Buffer.alloc(8)
  counter.writeBigUInt64BE(BigInt(Math.floor(Date.now() / 30_000) + periods))
  const mac = createHmac('sha1', key).update(counter).digest()
  return String((mac.readUInt32BE(mac[19] & 15) & 0x7fffffff) % 1e6).padStart(6, '0')
}
