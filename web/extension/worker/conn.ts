// The DevTools protocol over chrome.debugger, in the shape that the tab expects of a browser context:
// each page is a session, and announces itself with Target.attachedToTarget.

import type { Loss } from '../types'
import { Popups } from './popups'
import { Reloads } from './reloads'

type Params = Record<string, unknown>
type Source = chrome.debugger.DebuggerSession

/** Half of the guard's lease in the page. Input that comes later than this after its aim may find no guard. */
const staleAim = 3000
/** A page that is stuck does not get to keep the debugger. Its guard lapses by itself. */
const detachLimit = 2000
/** Frequent events that the tab has no use for. */
const noise = /^Network\.(dataReceived|resourceChangedPriority|policyUpdated)$|^Runtime\.consoleAPICalled$/

const sessionOf = (source: Source) => source.sessionId ?? `tab-${source.tabId}`

export class Conn {
  private readonly sessions = new Map<string, Source>()
  private readonly reloads = new Map<number | undefined, Reloads>()
  private readonly pending = new Set<Promise<unknown>>()
  private readonly popups = new Popups((tabId) => this.adopt(tabId))
  private readonly created = (tab: chrome.tabs.Tab) => this.popups.created(tab)
  private handle: (session: string, method: string, params: string) => void = () => {}
  private lose = () => {}
  private closing: Promise<string> | undefined
  private aimedAt = 0
  /** The last tab that the browser took away, and its reason. */
  private taken: { tabId: number; reason: string } | undefined

  constructor(
    private readonly openTab: () => Promise<number>,
    /** Is told of a tab before the debugger takes it. */
    private readonly note: (tabId: number) => Promise<void>,
  ) {}

  async attach(handle: Conn['handle'], lose: () => void): Promise<string> {
    this.handle = handle
    this.lose = lose
    await this.adopt(await this.openTab())
    // Only during a run, or every new tab would wake the worker.
    chrome.tabs.onCreated.addListener(this.created)
    return ''
  }

  private async adopt(tabId: number): Promise<void> {
    if (this.closing) return
    await this.note(tabId)
    const source = { tabId }
    await chrome.debugger.attach(source, '1.3')
    const target = (await chrome.debugger.getTargets()).find((one) => one.tabId === tabId)
    if (this.closing || !target) return chrome.debugger.detach(source)
    const sessionId = sessionOf(source)
    this.sessions.set(sessionId, source)
    this.reloads.set(tabId, new Reloads(target.id))
    // It is not waiting for the debugger: a pop-up runs before it can be attached to.
    this.tell('', 'Target.attachedToTarget', { sessionId, targetInfo: { targetId: target.id, type: 'page' } })
  }

  private tell(session: string, method: string, params: Params): void {
    if (!this.closing) this.handle(session, method, JSON.stringify(params))
  }

  async send(session: string, method: string, json: string): Promise<string> {
    const source = this.sessions.get(session)
    const params: Params = JSON.parse(json)
    if (!source) throw new Error('the page is gone')
    if (method === 'Page.addScriptToEvaluateOnNewDocument') params.source += `;${COMPANION}`
    if (method === 'Runtime.evaluate' && String(params.expression).startsWith('surefoot.aim(')) {
      this.aimedAt = Date.now()
    }
    if (method.startsWith('Input.') && Date.now() - this.aimedAt > staleAim) throw new Error('the aim is too old')
    const reply = chrome.debugger.sendCommand(source, method, params)
    this.pending.add(reply)
    try {
      return JSON.stringify((await reply) ?? {})
    } finally {
      this.pending.delete(reply)
    }
  }

  onEvent(source: Source, method: string, params: Params): void {
    const session = sessionOf(source)
    if (!this.sessions.has(session) || noise.test(method)) return
    if (this.reloads.get(source.tabId)?.repeats(method, params)) {
      const refusal = JSON.stringify({ requestId: params.requestId, errorReason: 'Aborted' })
      this.send(session, 'Fetch.failRequest', refusal).catch(() => {})
      return
    }
    switch (method) {
      case 'Target.attachedToTarget':
        this.sessions.set(String(params.sessionId), { ...source, sessionId: String(params.sessionId) })
        break
      case 'Target.detachedFromTarget':
        this.sessions.delete(String(params.sessionId))
        break
      case 'Page.windowOpen':
        this.popups.asked(source.tabId)
        break
    }
    this.tell(session, method, params)
  }

  detached(tabId: number, reason: string): void {
    if (!this.sessions.has(sessionOf({ tabId }))) return
    this.taken = { tabId, reason }
    for (const [sessionId, source] of this.sessions) {
      if (source.tabId !== tabId) continue
      this.sessions.delete(sessionId)
      this.tell('', 'Target.detachedFromTarget', { sessionId })
    }
    if (!this.closing && (this.sessions.size === 0 || reason === 'canceled_by_user')) this.lose()
  }

  /**
   * Says why the run lost its tab, if it did. The browser gives the same reason for a closed tab and one that may
   * not be debugged.
   */
  async loss(): Promise<Loss | undefined> {
    if (!this.taken) return undefined
    if (this.taken.reason === 'canceled_by_user') return 'cancelled'
    return chrome.tabs.get(this.taken.tabId).then(
      () => 'barred',
      () => 'closed',
    )
  }

  /** Lets the last commands arrive, which lower the guard, and leaves the tabs to the person. */
  close(): Promise<string> {
    this.closing ??= (async () => {
      chrome.tabs.onCreated.removeListener(this.created)
      // Nothing would keep an error page from reloading once the debugger has gone.
      for (const [tabId, { broken }] of this.reloads) {
        if (broken) this.send(sessionOf({ tabId }), 'Page.navigate', '{"url": "about:blank"}').catch(() => {})
      }
      await Promise.race([Promise.allSettled(this.pending), new Promise((late) => setTimeout(late, detachLimit))])
      await detachAll([...this.sessions.values()].flatMap(({ tabId, sessionId }) => (sessionId ? [] : (tabId ?? []))))
      return ''
    })()
    return this.closing
  }
}

/** A tab that is closed, or was let go already, is no error. */
export async function detachAll(tabs: number[]): Promise<void> {
  await Promise.allSettled(tabs.map((tabId) => chrome.debugger.detach({ tabId })))
}
