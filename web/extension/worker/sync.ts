// When the copy is brought up to date: on a timer or when the person asks, and never because of a page.

import type { Kept, Server } from '../types'
import { call } from './module'

const { local } = chrome.storage
const everyMinutes = 30

export async function sync(): Promise<void> {
  const { server } = await local.get<Kept>('server')
  if (!server) throw new Error('no server is set; give one in the options')
  const synced = await call('sync', server)
  const { sync: last } = await local.get<Kept>('sync')
  const at = Date.now()
  await local.set<Kept>({ sync: { ...synced, at, completedAt: synced.error ? last?.completedAt : at } })
}

/** The browser may drop an alarm when it restarts or updates the extension. */
export async function schedule(): Promise<void> {
  const { server } = await local.get<Kept>('server')
  if (server && !(await chrome.alarms.get('sync'))) {
    await chrome.alarms.create('sync', { periodInMinutes: everyMinutes })
  }
}

export async function test(typed: Server): Promise<{ sites: number; server: Server }> {
  const server = await call('clean', typed)
  return { sites: await call('test', server), server }
}

export async function save(typed: Server): Promise<Server> {
  const server = await call('clean', typed)
  await local.set<Kept>({ server })
  await schedule()
  await sync()
  return server
}
