// Fifty steps in four ways. bench/suite learns the first repeat, and copies its entries to the others.

import { appendFileSync } from 'node:fs'
import { test as base, expect } from '@playwright/test'
import { unguarded, withSurefoot } from 'surefoot-playwright'

const gated = withSurefoot(base)
// Only the way that is named for it runs in the mode report.
const test = gated.extend({
  surefoot: ({ surefoot }, use, { title }) => use(title.includes('report') ? { mode: 'report' } : surefoot),
})

const fields = ['Name', 'Company', 'Street', 'City', 'Postcode', 'Country', 'Phone', 'Email', 'Tax number', 'Reference']
const boxes = ['Paper copy', 'Reminders', 'Gift wrap', 'Express', 'Insurance']
const tools = ['Refresh', 'Export', 'Print', 'Share', 'Preview']
const links = ['Home', 'Orders', 'Customers', 'Products', 'Reports', 'Billing', 'Settings', 'Help']

const html = (rows) => `<!doctype html><title>Billing</title>
  <nav>${links.map((name) => `<a href="/${name}">${name}</a>`).join(' ')}</nav>
  <main><h1>Billing</h1><p>${tools.map((name) => `<button>${name}</button>`).join(' ')}
  <form><h2>Customer</h2>
    ${fields.map((name) => `<p><label>${name} <input name="${name}"></label>`).join('')}
    ${boxes.map((name) => `<label><input type="checkbox"> ${name}</label>`).join(' ')}</form>
  <h2>Invoices</h2><table>
    ${Array.from({ length: rows }, (_, i) => `<tr><td>Invoice ${1001 + i}<td>$${7 * i}<td><button>Archive</button>`).join('')}
  </table></main><p role="status">0</p>
  <script>for (const type of ['click', 'input']) addEventListener(type, ({ target }) => {
    if (type === 'input' || target.localName === 'button') document.querySelector('[role=status]').textContent++
  })</script>`

// Five rounds of ten: four fills, a tick, two buttons and three buttons in rows.
async function scenario({ fill, check, click, archive }) {
  for (let round = 0; round < 5; round++) {
    for (let i = 0; i < 4; i++) await fill(fields[(4 * round + i) % 10], `value ${round}${i}`)
    await check(boxes[round])
    for (let i = 0; i < 2; i++) await click(tools[(2 * round + i) % 5])
    for (let i = 0; i < 3; i++) await archive(1001 + 3 * round + i)
  }
}

const byRole = (page, as) => ({
  fill: (name, value) => as(page.getByRole('textbox', { name })).fill(value),
  check: (name) => as(page.getByRole('checkbox', { name })).check(),
  click: (name) => as(page.getByRole('button', { name })).click(),
  archive: (n) => as(page.getByRole('row', { name: `Invoice ${n}` }).getByRole('button', { name: 'Archive' })).click(),
})

const ways = {
  getByRole: (page) => byRole(page, unguarded),
  intents: (_, intent) => ({
    fill: (name, value) => intent.fill(`the ${name} field`, value),
    check: (name) => intent.check(`the ${name} checkbox`),
    click: (name) => intent.click(`the ${name} button`),
    archive: (n) => intent.click(`Archive for invoice ${n}`),
  }),
  withSurefoot: (page) => byRole(page, (locator) => locator),
  report: (page) => byRole(page, (locator) => locator),
}

// A located element is validated, and nothing is done to it.
const validations = (_, intent) => ({
  fill: (name) => intent.locate(`the ${name} field`),
  check: (name) => intent.locate(`the ${name} checkbox`),
  click: (name) => intent.locate(`the ${name} button`),
  archive: (n) => intent.locate(`Archive for invoice ${n}`),
})

for (const rows of process.env.ROWS.split(',').map(Number)) {
  // The ways take turns, so that they meet the same machine.
  for (let repeat = 0; repeat < Number(process.env.REPEATS); repeat++) {
    for (const [way, steps] of Object.entries({ ...ways, validations })) {
      test(`${rows} rows, ${way}, repeat ${repeat}`, async ({ page, intent }) => {
        await page.setContent(html(rows))
        const began = performance.now()
        await scenario(steps(page, intent))
        const ms = performance.now() - began
        await expect(page.getByRole('status')).toHaveText(way === 'validations' ? '0' : '50')
        appendFileSync('times.jsonl', `${JSON.stringify({ rows, way, repeat, ms })}\n`)
      })
    }
  }
}
