// `rotation BROWSER VAULT` changes each password of a JSON file by sign-in, with Playwright.
// The sites run side by side, and each has one account under way at a time.

import { randomBytes } from 'node:crypto'
import { open, readFile, rename } from 'node:fs/promises'
import { dirname } from 'node:path'
import { chromium, type Page } from 'playwright-core'

interface Login {
  url: string
  name: string
  password: string
  pending?: string
}

const [executablePath, vault = ''] = process.argv.slice(2)
const logins: Login[] = JSON.parse(await readFile(vault, 'utf8'))
const browser = await chromium.launch({ executablePath })

async function write(): Promise<void> {
  const file = await open(`${vault}.new`, 'w', 0o600)
  await file.writeFile(JSON.stringify(logins))
  await file.sync()
  await file.close()
  await rename(`${vault}.new`, vault)
  const folder = await open(dirname(vault))
  await folder.sync()
  await folder.close()
}

let lastWrite = Promise.resolve()
function save(): Promise<void> {
  lastWrite = lastWrite.then(write)
  return lastWrite
}

/** Returns a page in a fresh context. */
async function signIn({ url, name }: Login, password: string): Promise<Page> {
  const page = await browser.newPage()
  await page.goto(url)
  await page.getByLabel('Email').fill(name)
  await page.getByLabel('Password').fill(password)
  await page.getByRole('button', { name: 'Log in' }).click()
  await page.getByRole('link', { name: 'Log out' }).waitFor()
  return page
}

async function rotate(login: Login): Promise<void> {
  const page = await signIn(login, login.password)
  await page.goto(new URL('/me', login.url).href)
  const fresh = randomBytes(18).toString('base64url')
  login.pending = fresh
  await save()
  await page.getByLabel('Old password').fill(login.password)
  await page.getByLabel('New password').fill(fresh)
  await page.getByLabel('Once more').fill(fresh)
  await page.getByRole('button', { name: 'Change it' }).click()
  await page.getByText('Your password was changed').waitFor()
  await page.close()

  const proof = await signIn(login, fresh)
  login.password = fresh
  login.pending = undefined
  await Promise.all([save(), proof.close()])
}

async function rotateSite(url: string): Promise<void> {
  for (const login of logins) if (login.url === url) await rotate(login)
}

try {
  await Promise.all([...new Set(logins.map((login) => login.url))].map(rotateSite))
} finally {
  await browser.close()
}
