// Runs the same random actions in plain Playwright and wrapped. All that a test or a page can observe must be equal.

import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, type Page, test as plain } from '@playwright/test'
import { withSurefoot } from 'surefoot-playwright'
import { actions, controls, locatorsOf, type Options, quirks, selectors, witness } from './awkward'

const wrapped = withSurefoot(plain)
const steps = 14
// An action on these never ends, so it gets a short timeout. Any other must not meet its own.
const stuck = /off|hidden|covered|folded|absent|file/

function generator(seed: number): <T>(among: T[]) => T {
  let state = seed * 7919 + 1
  return (among) => {
    state = (state * 48271) % 2147483647
    return among[state % among.length] as (typeof among)[number]
  }
}

/** How often Playwright tried again before a timeout depends on the machine. So does how far it had come. */
function steady(error: Error): string {
  const [head, ...log] = error.message.split('Call log:')
  const lines = log.join('').split('\n')
  const frames = error.stack?.split('\n').filter((line) => /^ {4}at /.test(line))
  return [error.name, head, ...(error.name === 'TimeoutError' ? lines.slice(0, 2) : lines), frames?.[0]].join('\n')
}

async function run(page: Page, seed: number): Promise<unknown[]> {
  const pick = generator(seed)
  const quirk = Object.values(quirks)[seed % Object.keys(quirks).length]
  const record: unknown[] = []
  const heard: string[] = []
  page.on('console', (message) => heard.push(message.text())).on('pageerror', (error) => heard.push(error.message))
  await quirk?.prepare?.(page)
  await page.route('**', (route) =>
    route.fulfill({ contentType: 'text/html', body: `<!doctype html>${witness}${controls}${quirk?.html ?? ''}` }),
  )
  await page.goto('http://localhost/')
  await page.locator('#plain').hover()

  for (let step = 0; step <= steps; step++) {
    if (step === steps) await page.close()
    const [name, action] = pick(Object.entries(actions))
    const [on, selector] = [pick(locatorsOf(page)), pick(selectors)]
    const timeout = stuck.test(name.startsWith('page.') ? selector : String(on)) ? 400 : 30_000
    const more = pick<Partial<Options>>([{}, {}, {}, { force: true }, { trial: true }, { modifiers: ['Shift'] }])
    // What needs no visible element would end near so short a timeout, on a slow machine.
    if (timeout === 400 && !/absent/.test(`${on}`) && (more.force || !/click|hover|tap/.test(name))) continue
    const result = await action(on, { ...more, timeout }, selector).catch(steady)
    const seen = step < steps && (await page.evaluate('seen.splice(0).join(" | ") + " " + globals()'))
    record.push({ step, name, on: String(on), selector, more, result, seen })
  }
  return [...record, heard]
}

// The plain tests run first, in a worker of their own that surefoot has not touched, and leave their records in files.
const first = Number(process.env.FIRST_SEED ?? 0)
const seeds = Array.from({ length: Number(process.env.SEEDS ?? 5) }, (_, i) => first + i)
plain.use({ hasTouch: true })

for (const seed of seeds) {
  plain(`plain ${seed}`, async ({ page }, { project }) => {
    writeFileSync(join(project.testDir, `${seed}.json`), JSON.stringify(await run(page, seed)))
  })
}

for (const seed of seeds) {
  wrapped(`wrapped ${seed}`, async ({ page }, { project }) => {
    const expected = JSON.parse(readFileSync(join(project.testDir, `${seed}.json`), 'utf8'))
    expect(JSON.parse(JSON.stringify(await run(page, seed)))).toEqual(expected)
  })
}
