// The service worker. It listens to the extension's own pages and to the browser, and to no web page:
// there is no content script, no external message and no resource that a page may load.

import type { Answer, Services } from '../types'
import { call } from './module'
import { dismiss, liveConn, recover, start, stop } from './run'
import { save, schedule, sync, test } from './sync'

const services: Services = { lookUp: (address) => call('lookUp', address), start, stop, dismiss, test, save, sync }

const awake = Promise.allSettled([
  recover(),
  schedule(),
  chrome.storage.local.setAccessLevel({ accessLevel: 'TRUSTED_CONTEXTS' }),
])

chrome.runtime.onMessage.addListener(
  (message: { name: keyof Services; args: never[] }, sender, respond: (answer: Answer<unknown>) => void) => {
    if (sender.origin !== location.origin || !Object.hasOwn(services, message.name)) return false
    const service: (...args: never[]) => Promise<unknown> = services[message.name]
    awake
      .then(() => service(...message.args))
      .then(
        (value) => respond({ value }),
        (error: Error) => respond({ error: error.message }),
      )
    return true
  },
)

// Without a server there is nothing to sync, and whatever else goes wrong is in the state of the last sync.
const syncQuietly = () => void sync().catch(() => {})
chrome.alarms.onAlarm.addListener(syncQuietly)
chrome.runtime.onStartup.addListener(syncQuietly)
chrome.runtime.onInstalled.addListener(({ reason }) => {
  if (reason === 'install') void chrome.runtime.openOptionsPage()
  else syncQuietly()
})

// These also wake a worker that was stopped in mid-run, which then lets the tab go.
chrome.debugger.onEvent.addListener((source, method, params) => liveConn()?.onEvent(source, method, { ...params }))
chrome.debugger.onDetach.addListener(({ tabId }, reason) => tabId && liveConn()?.detached(tabId, reason))
