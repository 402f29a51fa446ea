// What an entrant written for Node runs in. ../../lane has the orders that it takes.

import { createInterface } from 'node:readline'

export const identity = 'mary@example.test'
export const [field, button, confirmation] = ['#email', '#send', '#sent']
/** The race has its own time limit. A peer's 30 s are too few for the largest page on a busy machine. */
export const noTimeout = 0

export interface Entrant {
  /** Returns a blank page for a reset at the URL. A fresh one has a context of its own. */
  open(url: string, fresh: boolean): Promise<Page>
  quit(): Promise<void>
}

export interface Page {
  reset(): Promise<void>
  close(): Promise<void>
}

export async function run(launch: (browser: string) => Promise<Entrant>): Promise<void> {
  const [browser = '', url] = process.argv.slice(2)
  const entrant = await launch(browser)
  try {
    if (url) await (await entrant.open(url, false)).reset()
    else await serve(entrant)
  } finally {
    await entrant.quit()
  }
}

async function serve(entrant: Entrant): Promise<void> {
  const pages = new Map<string, Page>()
  async function obey(slot: string, order: string, url: string): Promise<void> {
    if (order === 'open') pages.set(slot, await entrant.open(url, true))
    else await pages.get(slot)?.[order === 'reset' ? 'reset' : 'close']()
  }
  for await (const line of createInterface(process.stdin)) {
    const [slot = '', order = '', url = ''] = line.split(' ')
    obey(slot, order, url).then(
      () => console.log(slot, 'ok'),
      (error) => console.log(slot, JSON.stringify(String(error))),
    )
  }
}
