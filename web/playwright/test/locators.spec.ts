import { test as base, errors, expect } from '@playwright/test'
import { unguarded, withSurefoot } from 'surefoot-playwright'
import { changed, did, rows, show, swapped } from './pages'

const test = withSurefoot(
  base.extend<{ greeting: string }>({ greeting: ['hello', { option: true }] }).extend({ greeting: 'hi' }),
)

test('locators stay as they are', async ({ page, greeting }) => {
  expect(greeting).toBe('hi')
  await show(
    page,
    `<h1>Ticket ${Date.now() % 1e6}</h1>${rows('Ann', 'Bob')}
    <button data-is="late" id="late" hidden disabled>Late</button>
    <button data-is="faint" style="opacity: 0"><i>Faint</i></button>
    <p><label>Size <select><option value="s">Small<option value="l">Large</select></label>
    <p><label>Agree <input type="checkbox"></label> <input type="file" hidden> <input type="range" aria-label="Level">
    <p><input aria-label="Note" data-qa="note">
    <div id="from" draggable="true">Card</div><div id="to" ondragover="return false" ondrop="did.push('dropped')">Done</div>
    <x-box><template shadowrootmode="open"><button data-is="shadow">Inside</button></template></x-box>
    <script>setTimeout(() => { late.hidden = false }, 400); setTimeout(() => { late.disabled = false }, 800)</script>`,
  )
  await page.locator('#late').click({ modifiers: ['Shift'] })
  await page.getByRole('listitem').filter({ hasText: 'Bob' }).getByRole('button').click()
  await page.getByRole('button', { name: 'Delete' }).first().click({ trial: true })
  await page.getByText('Faint').click()
  await page.getByText('Inside').click()
  await page.locator('#from').dragTo(page.locator('#to'))
  await did(page, 'late with shift', 'Bob', 'faint', 'shadow', 'dropped')

  expect(await page.getByLabel('Size').selectOption({ label: 'Large' })).toEqual(['l'])
  await page.getByLabel('Agree').setChecked(true)
  await page.getByLabel('Level').fill('7')
  await page.locator('[type=file]').setInputFiles({ name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from('a') })
  await page.getByTestId('note').pressSequentially('abc')
  await page.getByTestId('note').selectText()
  await page.locator('body').press('Escape')
  await expect(page.getByLabel('Agree')).toBeChecked()
  await expect(page.getByTestId('note')).toHaveValue('abc')

  await expect(page.getByRole('button', { name: 'Delete' }).click()).rejects.toThrow('strict mode violation')
  await expect(page.getByText('Nowhere').click({ timeout: 300 })).rejects.toBeInstanceOf(errors.TimeoutError)
})

test('frames, pop-ups and new contexts are gated', async ({ page, browser }) => {
  await show(page, `<iframe src="/list"></iframe><a href="/list" target="_blank">More</a>`, { '/list': swapped })
  await page.frameLocator('iframe').locator('li:first-child button').click()
  await did(page, 'Ann')

  const [popup] = await Promise.all([page.waitForEvent('popup'), page.getByRole('link').click()])
  await popup.click('li:first-child button')
  await unguarded(popup.locator('li:first-child button')).click()
  await did(popup, 'Ann', changed ? 'Bob' : 'Ann')

  const other = await browser.newPage()
  await show(other, swapped)
  await other.locator('li:last-child button').click()
  await did(other, 'Bob')
  await other.close()
})

test('a row that is recycled as the pointer comes is not clicked', async ({ page }) => {
  const recycle = `<script>console.debug = () => {}; document.querySelector('button').addEventListener('mouseover', () => {
    document.querySelector('ul').querySelectorAll('li').forEach((li, i) => {
      li.firstChild.textContent = li.lastChild.dataset.is = ['Cy', 'Ann'][i]
    })
  }, { once: true })</script>`
  await show(page, rows('Ann', 'Bob') + (changed ? recycle : ''))
  await page.locator('li:first-child button').click()
  await did(page, 'Ann')
})

test('a row with a running clock is clicked, but never one that is recycled at each try', async ({ page }) => {
  const clock = `<script>
    const [button, name] = ['button', 'span'].map((tag) => document.querySelector(tag))
    const time = name.parentNode.appendChild(document.createElement('time'))
    setInterval(() => { time.textContent = ' Ticket ' + Math.round(performance.now()) }, 5)
    const call = (who) => { name.textContent = button.dataset.is = who }
    let recycled = ${changed ? 0 : 6}
    addEventListener('pointerdown', () => recycled++ < 6 && call('Cy'), true)
    addEventListener('click', () => setTimeout(call, 0, 'Ann'), true)
  </script>`
  await show(page, rows('Ann', 'Bob') + clock)
  await expect(page.getByText('Ticket')).toBeVisible()
  await page.locator('li:first-child button').click()
  await did(page, 'Ann')
})

test('a bare span is healed to, and absence is not', async ({ page }) => {
  const save = changed ? '<span id="save" data-is="save">Save</span>' : '<button id="save" data-is="save">Save</button>'
  const publish = changed ? '' : '<button data-is="publish">Publish</button>'
  await show(page, `<h1>Publish</h1><nav>${save} ${publish} <button data-is="all">Publish all</button></nav>`)
  await page.getByRole('button', { name: 'Save' }).click()
  const published = page.getByRole('button', { name: 'Publish' }).first()
  if (changed) await expect(published.click({ timeout: 3000 })).rejects.toThrow('name_drift')
  else await published.click()
  await did(page, ...(changed ? ['save'] : ['save', 'publish']))
})

test.describe('by default', () => {
  test.use({ surefoot: {} })
  test('a miss is only reported', async ({ page }) => {
    await show(page, swapped)
    await page.locator('li:first-child button').click()
    await did(page, changed ? 'Bob' : 'Ann')
  })
})

test.describe('with scripts off', () => {
  test.use({ javaScriptEnabled: false })
  test('a link is followed', async ({ page }) => {
    await show(page, '<a href="/next">Next</a>', { '/next': '<h1>There</h1>' })
    await page.getByRole('link').click()
    await expect(page.getByRole('heading')).toHaveText('There')
  })
})
