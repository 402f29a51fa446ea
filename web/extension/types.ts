// What crosses between the module, the worker and the pages. The Go types of the same names say more.

export interface Server {
  address: string
  token: string
  exposed?: boolean
}

export interface Place {
  site: string
  serviceName?: string
  loginType?: 'password' | 'otp' | 'sso_only' | 'magic_link'
  hasScript: boolean
  healed?: boolean
  values?: string[]
  related?: string[]
}

export interface Synced {
  sites: number
  downloaded: number
  dropped: number
  error?: string
  problems?: { site: string; reason: string; kept: boolean }[]
}

export interface Request {
  site: string
  identity: string
  values: Record<string, string>
}

export interface Progress {
  kind: 'phase' | 'decision' | 'step' | 'waiting' | 'handover'
  text: string
  decision?: { intent: string; decision: 'hit' | 'miss' | 'resolved' | 'refused'; reason?: string }
}

export interface Result {
  outcome: string
  committed: boolean
  conditional?: boolean
  next?: 'open_link' | 'enter_code' | 'use_new_password'
  evidence?: string
  reasonCode?: string
  reason?: string
  retryAfter?: number
  blockedHost?: string
  drift?: { learned: string; found?: string }
  cache?: { hits: number; healed: number }
  phase?: string
  durationMs?: number
  warnings?: string[]
}

/** Why the browser took a run's tab away: it was closed, the person said so, or it may not be debugged. */
export type Loss = 'closed' | 'cancelled' | 'barred'

/** The latest run. Nothing in it holds the identity. */
export interface Run {
  site: string
  loginType: Place['loginType']
  began: string
  /** The tab that it was asked for in, and those that it opened. */
  origin: number
  tabs: number[]
  steps: { text: string; healed: boolean }[]
  /** What it waits for. */
  waiting?: string | undefined
  handedOver?: boolean
  result?: Result
  loss?: Loss | undefined
}

export interface LastSync extends Synced {
  at: number
  /** When a sync last came to its end. */
  completedAt?: number | undefined
}

/** chrome.storage.local, beside the module's own names. */
export interface Kept {
  server?: Server
  sync?: LastSync
}

/** chrome.storage.session, which is in memory only. */
export interface Session {
  run?: Run
}

/** What the popup and the options may ask of the worker. */
export interface Services {
  lookUp(address: string): Promise<Place>
  start(request: Request, origin: number): Promise<void>
  stop(): Promise<void>
  dismiss(): Promise<void>
  test(server: Server): Promise<{ sites: number; server: Server }>
  save(server: Server): Promise<Server>
  sync(): Promise<void>
}

export type Answer<T> = { value: T } | { error: string }
