import { expect, test } from 'surefoot-playwright'
import { changed, did, rows, show, swapped } from './pages'

test('every verb', async ({ page, intent }) => {
  const typed = `secret-${Math.random().toString(36).slice(2)}@example.test`
  await show(
    page,
    `<h1>Team</h1>
    <form onsubmit="list.innerHTML += '<li>' + this.email.value + ' <button data-is=new>Remove</button>'; return false">
      <label>Email address <input name="email"></label>
      <label>Role <select><option>Guest<option>Admin</select></label>
      <input type="checkbox" id="notify" hidden><label for="notify">Notify me</label>
    </form>
    <ul id="list"><li>ann@example.test <button data-is="ann">Remove</button></ul>
    <p><span onmouseover="did.push('hovered')">Help</span>
    <iframe src="/frame"></iframe>`,
    { '/frame': '<button data-is="pay">Pay now</button>' },
  )
  await intent.fill('the email field', typed)
  expect(await intent.select('the role dropdown', 'Admin')).toEqual(['Admin'])
  await intent.check('Notify me')
  await intent.press('the email field', 'Enter')
  await intent.click(`Remove for ${typed}`)
  await intent.hover('Help')
  await intent.click('Pay now')
  await did(page, 'new', 'hovered', 'pay')
  await expect(await intent.locate('the Notify me checkbox')).toBeChecked()
  await expect(await intent.locate('the email field')).toHaveValue(typed)
})

test('what is typed without an intent is masked too', async ({ page, intent }) => {
  await show(
    page,
    '<h1>Keys</h1><input aria-label="Key"><ul><li><span></span> <button data-is="key">Revoke</button></ul>',
  )
  const [a, b, c] = [1, 2, 3].map(() => `secret-${Math.random().toString(36).slice(2)}`) as [string, string, string]
  await page.getByLabel('Key').fill(a)
  await page.mainFrame().fill('input', b)
  await page.keyboard.insertText(c)
  await page.locator('span').evaluate((el, text) => el.append(text), `${a} ${b} ${c}`)
  await intent.click('Revoke')
  await did(page, 'key')
})

test('what is located stays the same thing', async ({ page, intent }) => {
  const invoices = (changed ? [1002, 1001] : [1001, 1002]).map((n) => `<tr><td>${n}<td data-n="${n}">$5`).join('')
  const tip = changed ? '<dt>Tip</dt>' : '<dt>Tip</dt><dd>$1</dd>'
  await page.setContent(
    `<table><tr><th>Invoice<th>Amount${invoices}</table><p id="sum">Total: <b>$10</b></p><dl>${tip}</dl>`,
  )
  await expect(await intent.locate('the amount for invoice 1002')).toHaveAttribute('data-n', '1002')
  if (changed) await expect(intent.locate('the tip', { timeout: 2000 })).rejects.toThrow('not_found')
  else await expect(await intent.locate('the tip')).toHaveText('$1')

  const total = await intent.locate('the total')
  await page.evaluate(`sum.innerHTML = 'Total: <b>$12</b>'`)
  await expect(total).toHaveText('$12')
  await page.evaluate(`sum.innerHTML = 'Refund: <b>$12</b>'`)
  await expect(total).toBeHidden()
})

test.describe('after the first step', () => {
  const first = '<nav><button data-is="first">Refresh</button></nav>'
  const lists = `<style>.shut { display: none }</style>${rows('Ann', 'Bob')}<div class="shut">${rows('Ann')}</div>`

  test('a hit is taken from the survey', async ({ page, intent }) => {
    await show(page, first + lists)
    await intent.click('Refresh')
    await intent.click('Delete for Bob')
    await did(page, 'first', 'Bob')
  })

  test('a row that is recycled is not taken on trust', async ({ page, intent }) => {
    await show(page, first + lists)
    await intent.click('Refresh')
    if (changed) {
      await page.evaluate(`document.querySelector('ul').querySelectorAll('li').forEach((li, i) => {
        li.firstChild.textContent = li.lastChild.dataset.is = ['Bob', 'Ann'][i]
      })`)
    }
    await intent.click('Delete for Ann')
    await did(page, 'first', 'Ann')
  })

  test('a twin that a style brings out is noticed', async ({ page, intent }) => {
    await show(page, first + lists)
    await intent.click('Refresh')
    if (changed) {
      await page.evaluate('document.styleSheets[0].deleteRule(0)')
      await expect(intent.click('Delete for Ann')).rejects.toThrow('ambiguous')
    } else await intent.click('Delete for Ann')
    await did(page, 'first', ...(changed ? [] : ['Ann']))
  })
})

test('an ambiguous intent lists the candidates', async ({ page, intent }) => {
  await show(page, rows('Ann', 'Bob'))
  await expect(intent.click('Delete')).rejects.toThrow(/2 elements fit.*"Delete" in "Ann".*"Delete" in "Bob"/s)
  await did(page)
})

test.describe('frozen', () => {
  test.use({ surefoot: { mode: changed ? 'frozen' : 'heal' } })
  test('a miss fails', async ({ page, intent }) => {
    await show(page, `${swapped}<button data-is="out">${changed ? 'Log out' : 'Sign out'}</button>`)
    await intent.click('Delete for Ann')
    if (changed) await expect(intent.click('Sign out', { timeout: 2000 })).rejects.toThrow('the cache is frozen')
    else await intent.click('Sign out')
    await did(page, ...(changed ? ['Ann'] : ['Ann', 'out']))
  })
})

test('within a part of the page', async ({ page, intent }) => {
  const form = (id: string): string =>
    `<form id="${id}" onsubmit="return false"><label>City <input></label><button data-is="${id}">Save</button></form>`
  await show(page, `${changed ? form('b') + form('a') : form('a') + form('b')}<iframe src="/frame"></iframe>`, {
    '/frame': form('c'),
  })
  const part = intent.within(page.locator('#b'))
  await part.fill('the city field', 'Leeds')
  await part.click('Save')
  await intent.within(page.frameLocator('iframe').locator('form')).click('Save')
  await did(page, 'b', 'c')
  await expect(page.locator('#b input')).toHaveValue('Leeds')
  expect(await (await part.locate('the city field')).evaluateAll((all) => all.length)).toBe(1)
  await expect(intent.within(page.locator('form')).click('Save')).rejects.toThrow('strict mode violation')
})

test('a dropdown that is no native menu', async ({ page, intent }) => {
  await show(
    page,
    `<p data-is="decoy">Large</p><span id="title">Size</span>
    <div role="combobox" aria-labelledby="title" aria-expanded="false" tabindex="0" onclick="setTimeout(unfold, 50)">Small</div>
    <script>
      const unfold = () => document.body.insertAdjacentHTML('beforeend',
        '<div onclick="remove()"><div data-is="xl">Extra large</div><div data-is="large"><b>Large</b></div></div>')
    </script>`,
  )
  expect(await intent.select('the size dropdown', 'Large')).toEqual(['Large'])
  await expect(intent.select('the size dropdown', 'Tiny', { timeout: 1500 })).rejects.toThrow('"Extra large","Large"')
  await did(page, 'large')
})
