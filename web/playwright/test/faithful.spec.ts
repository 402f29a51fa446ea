// What the mode heal must not do to a suite. The pages change when CHANGED is set.

import { test as base, expect } from '@playwright/test'
import { withSurefoot } from 'surefoot-playwright'
import { changed, did, rows, show } from './pages'

const test = withSurefoot(base)

test('what the pointer and the focus do is no drift', async ({ page }) => {
  await show(
    page,
    `<input id="town" placeholder="Your town" onfocus="placeholder = ''"> <input id="code" onfocus="ariaLabel = 'Typing'">
    <ul><li><span>Ann</span> <i>Monday</i> <button data-is="ann"
      onmouseover="textContent = 'Unfollow'; previousElementSibling.textContent = '4 May'">Following</button></ul>`,
  )
  await page.locator('#town').fill('Leeds')
  await page.locator('#code').pressSequentially('LS1')
  await page.locator('li button').click()
  await expect(page.locator('#town')).toHaveValue('Leeds')
  await expect(page.locator('#code')).toHaveValue('LS1')
  await did(page, 'ann')
})

test('positions, counts and generated text', async ({ page }) => {
  const user = `User${String.fromCharCode(...[1, 2, 3, 4, 5, 6].map(() => 97 + Math.random() * 26))}`
  await show(
    page,
    `<a href="#" data-is="inbox">Inbox (${changed ? 12 : 3})</a>${rows(...(changed ? ['Cy'] : []), 'Ann', user)}
    <svg width="90" height="40"><rect data-is="bar" width="30" height="30"/></svg>`,
  )
  await page.getByRole('link', { name: 'Inbox' }).click()
  await page.getByRole('button').first().click()
  await page.click('button')
  await page.getByRole('listitem').filter({ hasText: user }).getByRole('button').click()
  await page.locator('rect').click()
  await did(page, 'inbox', changed ? 'Cy' : 'Ann', changed ? 'Cy' : 'Ann', user, 'bar')
})

test('a slow step is waited for', async ({ page }) => {
  await show(
    page,
    `<main><button id="pay" data-is="pay">Continue</button></main><script>
      const next = (id) => { document.querySelector('main').innerHTML = id.replace(/.+/, '<button id="$&" data-is="$&">Continue</button>') }
      addEventListener('click', async ({ target: { id } }) => {
        if (id === 'pay') setTimeout(next, ${changed ? 1000 : 50}, 'finish')
        if (id === 'finish') ${changed} && next('other'), await fetch('/slow'), next('last')
      })</script>`,
  )
  await page.route('**/slow', (route) => void setTimeout(() => route.fulfill(), changed ? 1000 : 0))
  for (const id of ['pay', 'finish', 'last']) await page.locator(`#${id}`).click()
  await did(page, 'pay', 'finish', 'last')
})

test('handlers, late frames and missing globals', async ({ page }) => {
  await show(
    page,
    `<main hidden><button data-is="save">Save</button></main><iframe src="/first"></iframe>
    <aside><button onclick="document.querySelector('main').hidden = false; parentNode.remove()">Got it</button></aside>
    <script>for (const name of ['MutationObserver', 'Node', 'Element', 'WeakRef', 'getComputedStyle']) delete window[name]</script>`,
    { '/first': '<p>Wait', '/second': '<button data-is="framed">Go</button>' },
  )
  await page.addLocatorHandler(page.getByText('Got it'), (notice) => notice.click())
  await page.locator('main button').click()
  await page.evaluate(`setTimeout(() => { frames[0].frameElement.outerHTML = '<iframe src="/second"></iframe>' }, 100)`)
  await page.frameLocator('iframe').locator('button').click()
  await did(page, 'save', 'framed')
})

test('a menu whose row changes while it is disabled gets no choice', async ({ page }) => {
  const row = (name: string): string =>
    `<li><span>${name}</span> <select aria-label="Role" onchange="(window.did ??= []).push(previousElementSibling.textContent)"><option>Guest<option>Admin</select>`
  await show(page, `<ul>${row('Ann')}${row('Bob')}</ul>`)
  const menu = page.locator('li:first-child select')
  if (changed) {
    await menu.evaluate((el: HTMLSelectElement) => {
      el.disabled = true
      setTimeout(() => {
        for (const [i, span] of document.querySelectorAll('span').entries()) span.textContent = ['Bob', 'Ann'][i] ?? ''
        el.disabled = false
      }, 500)
    })
  }
  await menu.selectOption('Admin')
  await did(page, 'Ann')
  await expect(menu).toHaveValue(changed ? 'Guest' : 'Admin')
})
