import type { Action, Result } from '../api/types'

export type Tone = 'good' | 'warn' | 'bad' | 'info' | 'plain'

export const counted = (n: number, one: string, many = `${one}s`) => `${n.toLocaleString('en')} ${n === 1 ? one : many}`

export const spaced = (code: string) => code.replaceAll(/[_-]/g, ' ')

/** sentence turns the server's lower-case clause into a sentence. One that starts with a host name keeps its case. */
export function sentence(text: string): string {
  const capital = /^[a-z]+[ ,]/.test(text) ? text.charAt(0).toUpperCase() + text.slice(1) : text
  return /[.?!]$/.test(capital) ? capital : `${capital}.`
}

export function ago(time: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60_000)
  if (minutes < 1) return 'just now'
  if (minutes < 60) return `${minutes} min ago`
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} h ago` : `${Math.floor(minutes / 1440)} days ago`
}

export const duration = (ms: number) => (ms < 1000 ? `${ms} ms` : `${(ms / 1000).toFixed(1)} s`)

// One failure makes a perfect script yellow, and an untried script is yellow too.
export const healthTone = (score: number): Tone => (score >= 80 ? 'good' : score >= 50 ? 'warn' : 'bad')

export const actionNames: Record<Action, string> = {
  build: 'Build',
  replay: 'Replay',
  record: 'Recording',
  'replay-debug': 'Debug',
  'batch-validate': 'Validation',
  'try-playbook': 'Trial',
}

const outcomes: Record<string, [string, Tone]> = {
  success: ['Reset requested', 'good'],
  done: ['Done', 'good'],
  ready: ['Ready to send', 'good'],
  unconfirmed: ['Unconfirmed', 'warn'],
  no_account: ['No such account', 'warn'],
  rate_limited: ['Rate limited', 'warn'],
  captcha: ['Challenge', 'warn'],
  needs_input: ['Needs input', 'warn'],
  unreachable: ['Unreachable', 'bad'],
  skipped: ['Skipped', 'plain'],
  no_form: ['No form found', 'bad'],
  failed: ['Failed', 'bad'],
  saved: ['Saved', 'good'],
  discarded: ['Discarded', 'plain'],
  fit: ['All fit', 'good'],
  unfit: ['Not all fit', 'bad'],
}

export const outcomeOf = (code: string): [string, Tone] => outcomes[code] ?? [spaced(code), 'plain']

/** A site's list of outcomes does not say which were resets, and which other flows. */
export const siteOutcomeOf = (code: string) => outcomeOf(code === 'success' ? 'done' : code)

export const stops = {
  cancelled: ['Cancelled', 'plain'],
  timed_out: ['Timed out', 'warn'],
  shut_down: ['Stopped with the server', 'plain'],
} satisfies Record<string, [string, Tone]>

/** resultInWords knows that a playbook need not be a reset, and that what a person stopped has not failed. */
export function resultInWords({ outcome, reasonCode, committed }: Result, isPlaybook = false): [string, Tone] {
  if (!committed && (reasonCode === 'cancelled' || reasonCode === 'interrupted')) return stops.cancelled
  return outcomeOf(isPlaybook && outcome === 'success' ? 'done' : outcome)
}

export const loginTypes: Record<string, string> = {
  password: 'Password',
  magic_link: 'Magic link',
  otp: 'One-time code',
  sso_only: 'Single sign-on',
}

/** Writes the placeholders in a page's words as an editor marks a cut: __IDENTITY__ becomes [identity]. */
export function readable(words: string): string {
  return words.replace(/__([A-Z][A-Z0-9_]*?)__/g, (_, name: string) => `[${name.toLowerCase()}]`)
}

export const urlIn = (text: string) => (URL.canParse(text) ? new URL(text) : undefined)
