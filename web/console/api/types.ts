// What the server sends, as far as the console reads it. /openapi.json has the whole.

export interface Fingerprint {
  role: string
  name: string
  content?: string
}

export interface Step {
  actionType: string
  method?: string
  xpath?: string
  selectors?: Record<string, string>
  frame?: string[]
  fingerprint?: Fingerprint
  commit?: boolean
  advances?: boolean
  optional?: boolean
}

export interface Summary {
  site: string
  scriptId: string
  scriptName: string
  scriptType: string
  isGolden: boolean
  pinned: boolean
  notes?: string
  entryUrl: string
  health: number
  problem?: string
  consecutiveFailures: number
  successCount: number
  totalRuns: number
  lastSuccessAt?: string
  deletedAt?: string
}

export interface Script extends Summary {
  locale?: string
  endsInCode?: boolean
  actionCache: { steps: Step[] | null }
  words: string[]
}

export interface Diagnosis {
  issue: string
  pageState: string
  recommendation: string
  suggestedAction: string
  confidence: number
  source: string
}

export interface Annotation {
  flags?: string[]
  loginType?: string
  notes?: { time?: string; text?: string; diagnosis?: Diagnosis }[]
  selectors?: { identityField?: string; submit?: string; forgotLink?: string }
  successIndicators?: string[]
}

export interface SiteRow {
  domain: string
  serviceName?: string
  scripts: number
  inTrash?: boolean
  outcomes?: string[]
  health?: number
  consecutiveFailures?: number
  successCount?: number
  totalRuns?: number
  lastSuccessAt?: string
  flags?: string[]
  loginType?: string
  issue?: string
}

export interface PastRun {
  time: string
  runId: string
  playbook?: boolean
  dryRun?: boolean
  outcome: string
  reason?: string
}

export interface Site {
  health?: { health: number; reason?: string; deletedAt?: string }
  history: PastRun[]
  domain: string
  serviceName?: string
  hosts?: string[]
  scripts: Summary[]
  trash: Summary[]
  annotation: Annotation
}

export interface Decision {
  time: string
  site: string
  intent: string
  decision: 'hit' | 'miss' | 'resolved' | 'refused'
  reason?: string
  detail?: string
  oldSelector?: string
  newSelector?: string
  oldFingerprint?: Fingerprint
  newFingerprint?: Fingerprint
}

export interface Period {
  start: string
  hits: number
  misses: number
  heals: number
  refusals: number
}

export interface Log {
  periods: Period[]
  decisions: Decision[]
}

export type Action = 'build' | 'replay' | 'record' | 'replay-debug' | 'batch-validate' | 'try-playbook'

export interface RunInfo {
  id: string
  action: Action
  domain?: string
  state: 'running' | 'challenge' | 'recording' | 'paused' | 'review' | 'done'
  startedAt: string
  outcome?: string
  error?: string
  stopped?: 'cancelled' | 'timed_out' | 'shut_down'
  wantsCode?: boolean
}

export interface Progress {
  kind: string
  text: string
  elapsedMs: number
  decision?: Decision
}

export interface Result {
  site: string
  outcome: string
  committed: boolean
  next?: string
  scriptId?: string
  evidence?: string
  reason?: string
  reasonCode?: string
  diagnosis?: Diagnosis
  evidenceDir?: string
  retryAfter?: number
  dryRun?: { unchecked: number }
  outputs?: Record<string, string>
  warnings?: string[]
  cache: { hits: number; healed: number }
  durationMs: number
}

export interface Pause {
  number: number
  steps: number
  done?: string
  verdicts?: Decision[]
  next?: string
  nextVerdicts?: Decision[]
  commit?: boolean
  outcome?: string
  screenshot?: string
  snapshot?: {
    frames: { url: string }[]
    elements?: { role: string; name?: string; text?: string; heading?: string; value?: string; css?: string }[]
    texts?: { text: string }[]
  }
}

export interface Draft {
  steps: Step[]
  words: string[]
  hosts?: string[]
  notes?: string[]
  problem?: string
  idleSeconds: number
}

export interface Edits {
  name: string
  edits: { step: number; delete?: boolean; optional?: boolean; commit?: boolean }[]
  editor?: string
}

export interface Picture {
  jpeg: string
  width: number
  height: number
  url: string
}

export interface Batch {
  total: number
  done: number
  fit: number
  next?: string
}

export type RunEvent =
  | { name: 'run'; data: RunInfo }
  | { name: 'progress'; data: Progress }
  | { name: 'pause'; data: Pause }
  | { name: 'review'; data: Draft }
  | { name: 'edits'; data: Edits }
  | { name: 'saved'; data: Summary }
  | { name: 'batch'; data: Batch }
  | { name: 'result'; data: Result }
  | { name: 'picture'; data: Picture }
