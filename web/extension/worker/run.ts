// The one run at a time: its tab, what the popup is shown of it, and what is left of it when the worker has died.

import type { Progress, Request, Run, Session } from '../types'
import { Conn, detachAll } from './conn'
import { call, replay } from './module'

let live: { conn: Conn; stop: AbortController } | undefined

export const liveConn = () => live?.conn
export const stop = async () => live?.stop.abort()

async function show(run: Run | undefined): Promise<void> {
  const [text, color] = badgeOf(run)
  // A tab's own badge lasts until it navigates, after which the outcome is no longer of interest.
  const onTabs = (run?.result ? run.tabs : []).flatMap((tabId) => [
    chrome.action.setBadgeText({ text, tabId }),
    chrome.action.setBadgeBackgroundColor({ color, tabId }),
  ])
  await Promise.all([
    run ? chrome.storage.session.set<Session>({ run }) : chrome.storage.session.remove('run'),
    chrome.action.setBadgeText({ text: run?.result ? '' : text }),
    chrome.action.setBadgeBackgroundColor({ color }),
    Promise.allSettled(onTabs),
  ])
}

function badgeOf(run: Run | undefined): [text: string, color: string] {
  if (run?.result?.outcome === 'success') return ['✓', '#12693f']
  if (run?.result || run?.handedOver) return ['!', '#e9a826']
  return [run ? '…' : '', '#0f766e']
}

export async function dismiss(): Promise<void> {
  const { run } = await chrome.storage.session.get<Session>('run')
  if (!run?.result) return
  await show(undefined)
  await Promise.allSettled(run.tabs.map((tabId) => chrome.action.setBadgeText({ tabId })))
}

/** Resolves once the run is under way, and rejects if none takes place. */
export async function start(request: Request, origin: number): Promise<void> {
  const { loginType } = await call('lookUp', `https://${request.site}`)
  if (live) throw new Error('another run is under way; wait for it, or stop it')
  const run: Run = { site: request.site, loginType, began: new Date().toISOString(), origin, tabs: [], steps: [] }
  const underWay = Promise.withResolvers<void>()
  const conn = new Conn(
    () => openBeside(origin),
    async (tabId) => {
      run.tabs.push(tabId)
      await show(run)
      underWay.resolve()
    },
  )
  live = { conn, stop: new AbortController() }

  let healed = false
  const progress = ({ kind, text, decision }: Progress) => {
    if (kind === 'phase') return
    if (decision) healed ||= decision.decision === 'resolved' && decision.reason !== 'cold'
    if (kind === 'step') {
      if (run.steps.push({ text, healed }) === 1) void reopenPopup(run)
      healed = false
    }
    run.waiting = kind === 'waiting' ? text : undefined
    run.handedOver = kind === 'handover'
    void show(run)
  }
  const ended = replay(request, { conn, progress }, live.stop.signal)
    .catch((error: Error) => {
      if (run.tabs.length === 0) throw error
      return abandoned(run, error.message)
    })
    .then(async (result) => {
      await conn.close()
      await reopenPopup(run)
      const loss = result.reasonCode === 'browser_lost' || result.reasonCode === 'internal_error'
      await show({ ...run, result, loss: loss ? await conn.loss() : undefined })
    })
    .finally(() => {
      live = undefined
    })
  await Promise.race([underWay.promise, ended])
}

/** The person's own page is left as it is, with whatever they have typed into it. */
async function openBeside(origin: number): Promise<number> {
  const beside = await chrome.tabs.get(origin).then(
    ({ windowId, index }) => ({ windowId, index: index + 1, openerTabId: origin }),
    () => ({}),
  )
  const { id } = await chrome.tabs.create({ url: 'about:blank', ...beside })
  if (id === undefined) throw new Error('the browser did not open a tab')
  return id
}

/** A new tab closes the popup. It comes back while the run's tab is in front, and the badge tells of the run otherwise. */
async function reopenPopup(run: Run): Promise<void> {
  const [front] = await chrome.tabs.query({ active: true, lastFocusedWindow: true })
  // It fails if the popup is open, or the browser is not the program in use.
  if (front?.id && run.tabs.includes(front.id)) chrome.action.openPopup({ windowId: front.windowId }).catch(() => {})
}

async function abandoned(run: Run, reason?: string) {
  const result = await call('abandoned', run)
  return reason ? { ...result, reasonCode: 'internal_error', reason } : result
}

/** Ends a run whose worker was stopped. It is never taken up again, as its commit may have been made. */
export async function recover(): Promise<void> {
  const { run } = await chrome.storage.session.get<Session>('run')
  if (!run || run.result) return
  await detachAll(run.tabs)
  await show({ ...run, result: await abandoned(run) })
}
