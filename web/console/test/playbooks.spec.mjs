import { mkdirSync, writeFileSync } from 'node:fs'
import { expect, look, open, press } from './operator.mjs'
import { stepUp, test } from './site.mjs'

const book = (entryUrl, more = {}) =>
  JSON.stringify(
    {
      version: 1,
      entryUrl,
      steps: [
        { action: 'type', target: '__IDENTITY__' },
        { action: 'click', target: 'Send reset link' },
      ],
      ...more,
    },
    null,
    2,
  )

const editor = (page) => page.getByLabel('Playbook as JSON')
const verdict = (page) => page.locator('.verdict')

test('valid means that Save takes it, and a changed host is pointed out', async ({ page, api }) => {
  await api('PUT', 'admin/playbooks/edited.example', book('https://edited.example/forgot'))
  await page.goto('/#/playbooks/edited.example')
  const text = await editor(page).inputValue()
  await editor(page).fill(text.replace('__IDENTITY__', 'someone'))
  await expect(verdict(page)).toContainText('asks for no reset')
  await expect(page.getByRole('button', { name: 'Save' })).toBeDisabled()
  await editor(page).fill(text.replace('"version"', '"owner": "ops", "version"').replace('//edited.', '//other.'))
  await expect(verdict(page)).toContainText(/Valid.*host has changed: it now opens other.example.*"owner" is kept/)
  await expect(verdict(page)).not.toContainText('--')
  await look(page, 'playbook-warnings')

  await editor(page).fill(text.replace('Send reset link', 'Mine'))
  await page.reload()
  await api('PUT', 'admin/playbooks/edited.example', book('https://edited.example/theirs'), { 'If-Match': '*' })
  await press(page, 'Save')
  await expect(page.getByLabel('The stored text')).toHaveValue(/theirs/)
  await expect(page.locator('body')).not.toContainText('If-Match')
  await look(page, 'playbook-conflict')
  await press(page, 'Replace it')
  await expect(page.getByText('Saved the playbook')).toBeVisible()
  expect((await api('GET', 'admin/playbooks/edited.example')).text).toContain('Mine')
})

test('a damaged playbook can be opened, replaced and deleted', async ({ page }) => {
  const folder = `${process.env.SUREFOOT_DATA}/reset-playbooks`
  mkdirSync(folder, { recursive: true })
  for (const site of ['mended.example', 'dropped.example'])
    writeFileSync(`${folder}/${site}.json`, book(`https://${site}/`).replace('"steps":', '"steps"'))
  await open(page, 'Playbooks')
  await page.getByRole('link', { name: 'mended.example damaged' }).click()
  await expect(verdict(page)).toContainText('Line 4')
  await look(page, 'playbook-damaged')
  await editor(page).fill((await editor(page).inputValue()).replace('"steps"', '"steps":'))
  await press(page, 'Save')
  await expect(page.getByRole('link', { name: 'mended.example', exact: true })).toBeVisible()
  await page.getByRole('link', { name: 'dropped.example damaged' }).click()
  await expect(editor(page)).toHaveValue(/dropped/)
  await press(page, 'Delete')
  await press(page, 'Delete')
  await stepUp(page)
  await expect(page.getByRole('link', { name: 'dropped.example' })).toHaveCount(0)
})

test('a playbook can be tried from its page', async ({ page, serve }) => {
  const site = await serve()
  await open(page, 'Playbooks')
  await editor(page).fill(book(site.url))
  await press(page, 'Try')
  await page.getByLabel('Identity', { exact: true }).fill(process.env.IDENTITY)
  await press(page, 'Try')
  await expect(page.getByText('Ready to send.')).toBeVisible()
  expect(site.posts).toEqual([])
  await press(page, 'Back')
  await expect(editor(page)).toHaveValue(book(site.url))
})

test('a named flow is saved, tried with its values, and deleted', async ({ page, serve }) => {
  const site = await serve({
    '/': `<h1>Archive an invoice</h1><form method="post" action="/done"><label>Invoice <input name="invoice"></label>
      <label>Shelf <select name="shelf"><option>Attic<option>Basement</select></label><button>Archive</button></form>`,
    '/done': '<h1>Archived</h1><p>Receipt number: <b>R-77</b></p>',
  })
  const steps = [
    { instruction: 'Type into Invoice', action: 'type', target: '__INVOICE__' },
    { action: 'select', target: 'Shelf', value: 'Basement' },
    { action: 'click', target: 'Archive' },
    { action: 'read', target: 'the receipt number', as: 'receipt' },
  ]
  await open(page, 'Playbooks')
  await page.getByRole('link', { name: 'New flow' }).click()
  await expect(editor(page)).toHaveValue(/order-status/)
  await editor(page).fill(book(site.url, { name: 'archive invoice', steps }))
  await expect(verdict(page)).toContainText('cannot name a flow')
  await editor(page).fill(book(site.url, { name: 'archive', steps }))
  await press(page, 'Save')
  await expect(page.getByRole('heading', { name: 'archive', exact: true })).toBeVisible()
  await expect(page.locator('.steps')).toContainText(
    /select Basement in Shelf.*commit.*read the receipt number as receipt/,
  )

  await press(page, 'Try')
  await page.getByLabel('INVOICE', { exact: true }).fill('4711')
  await page.getByLabel('Dry run').uncheck()
  await press(page, 'Try')
  await expect(page.getByRole('region', { name: 'Outputs' })).toContainText(/receipt.*R-77/)
  expect(site.posts).toEqual(['invoice=4711&shelf=Basement'])
  await look(page, 'flow-outputs')
  await press(page, 'Back')
  await expect(page.getByRole('link', { name: 'archive 100' })).toBeVisible()
  await look(page, 'flow')
  await press(page, 'Delete')
  await press(page, 'Delete')
  await stepUp(page)
  await expect(page.getByRole('link', { name: 'archive' })).toHaveCount(0)
})
