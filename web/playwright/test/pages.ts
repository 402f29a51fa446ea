import { expect, type Page } from '@playwright/test'

export const changed = Boolean(process.env.CHANGED)

// Each click is noted under the data-is of what it reached.
const noting = `<script>
  addEventListener('click', (e) => {
    const is = e.composedPath()[0].closest('[data-is]')?.dataset.is
    if (is) (top.did ??= []).push(is + (e.shiftKey ? ' with shift' : ''))
  })
</script>`

/** Shows a page. No request leaves the browser. */
export async function show(page: Page, html: string, others: Record<string, string> = {}): Promise<void> {
  await page.context().route('**', (route) => {
    const body = others[new URL(route.request().url()).pathname] ?? html
    return route.fulfill({ contentType: 'text/html; charset=utf-8', body: `<!doctype html>${noting}${body}` })
  })
  await page.goto('http://localhost/')
}

export async function did(page: Page, ...wanted: string[]): Promise<void> {
  expect(await page.evaluate('window.did ?? []')).toEqual(wanted)
}

export function rows(...names: string[]): string {
  return `<ul>${names.map((name) => `<li><span>${name}</span> <button data-is="${name}">Delete</button>`).join('')}</ul>`
}

export const swapped = changed ? rows('Bob', 'Ann') : rows('Ann', 'Bob')
