import type { ChildProcess } from 'node:child_process'
import { subscribe } from 'node:diagnostics_channel'
import { test } from 'surefoot-playwright'
import { changed } from './pages'

const started: ChildProcess[] = []
subscribe('child_process', (message) => started.push((message as { process: ChildProcess }).process))

// A worker of its own, so that its program is started after the line above.
test.use({ screenshot: { mode: 'off' } })

test('the program dies', async ({ page, intent }) => {
  test.skip(!changed)
  await page.setContent('<p>Nothing')
  setTimeout(() => started.find(({ spawnargs }) => spawnargs.includes('serve'))?.kill('SIGKILL'), 300)
  await intent.click('what never comes')
})
