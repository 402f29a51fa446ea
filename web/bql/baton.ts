// BQL goes on after a failure, and a script's memory ends with its document. So
// each step hands a baton to the next, and a step that gets none does nothing.

import type { Plan } from './plan'

export interface Baton {
  run: string
  /** The last step that was taken. */
  passed: number
  /** A digest of each form that was sent. */
  sent: number[]
  /** The success patterns that were on show before the last submit. */
  stale: number[]
  /** The document in which the last step was taken. */
  document: number
}

const key = 'surefoot'

// None of these crosses every navigation: the first is bound to an origin, the second to a domain, and a
// site can have the third cleared. One that is out of date names an earlier step, which leads nowhere.
const carriers: { read: () => string | null | undefined; write: (text: string, plan: Plan) => void }[] = [
  { read: () => sessionStorage.getItem(key), write: (text) => sessionStorage.setItem(key, text) },
  {
    read: () => decodeURIComponent(new RegExp(`(?:^|; )${key}=([^;]*)`).exec(document.cookie)?.[1] ?? ''),
    write: (text, { hosts }) => {
      // biome-ignore lint/suspicious/noDocumentCookie: it must be written before the click leaves the page
      document.cookie = `${key}=${encodeURIComponent(text)}; path=/; domain=${hosts.domain}`
    },
  },
  {
    read: () => window.name,
    write: (text) => {
      window.name = text
    },
  },
]

export function take(plan: Plan): Baton {
  let latest: Baton = { run: plan.run, passed: 0, sent: [], stale: [], document: 0 }
  for (const { read } of carriers) {
    try {
      const baton: Baton = JSON.parse(read() ?? '')
      if (baton.run === plan.run && baton.passed > latest.passed) latest = baton
    } catch {
      // It is closed to this document, or holds something of the page's.
    }
  }
  return latest
}

export function pass(plan: Plan, baton: Baton): void {
  for (const { write } of carriers) {
    try {
      write(JSON.stringify(baton), plan)
    } catch {
      // Another may do. If none does, the next step stops.
    }
  }
}

export function digest(text: string): number {
  return [...text].reduce((sum, letter) => (Math.imul(sum, 31) + (letter.codePointAt(0) ?? 0)) | 0, 0)
}
