// What Go hands to the page, and what it gets back. internal/bql has the same
// shapes, with the meaning of each field. The Rule is that of internal/match/intent.

import type { Snapshot, TextBlock } from '../probe/types'

export interface Plan {
  run: string
  steps: Step[]
  stopAtConfirmation?: boolean
  dryRun?: boolean
  guardsConsent?: boolean
  hosts: { domain: string; subdomains?: boolean; known?: string[] }
  patterns?: string[]
  secrets?: string[]
  language: string
  negations: Terms
  asides: Terms
  challenge: { puzzle: string; widget: string; badge: string; token: string }
  calmMs: number
  standMs: number
  settleMs: number
}

export type Terms = Record<string, string[]>

export interface Step {
  action: 'goto' | 'type' | 'click' | 'wait' | 'end'
  text: string
  after: number
  patienceMs: number
  submits?: boolean
  withheld?: boolean
  leads?: boolean
  reach?: string
  scripted?: boolean
  holds?: number[]
  rule: Rule
}

export interface Rule {
  words?: string[]
  keys?: { noun: string; token: string }[]
  names?: string[]
  subject?: string[]
  place?: string[]
  plurals: string[]
  keyChars: string
  negated?: boolean
  leadsNowhere?: Filter
  identity?: boolean
  password?: boolean
  field?: FieldName
  prefers?: Filter[]
  inForm?: Exclusions
  elsewhere?: Exclusions
  anyForm?: boolean
}

export interface FieldName {
  names?: Name[]
  named?: boolean
  near?: string[]
  said?: string[]
  again?: boolean
  foreign?: boolean
  lists: Record<'unnamed' | 'qualifiers' | 'endings' | 'repeats' | 'pointers', string[]>
}

export type Name = { words: string[]; kinds?: Filter[] }

export type Filter = Record<string, string>
export type Exclusions = { fields?: Filter[]; formsWith?: Filter; newsletters?: boolean }

export interface Stop {
  kind:
    | 'halted'
    | 'error_page'
    | 'foreign_host'
    | 'not_found'
    | 'ambiguous'
    | 'out_of_reach'
    | 'covered'
    | 'disabled'
    | 'challenge'
    | 'value_not_kept'
    | 'value_unfit'
    | 'value_wanted'
    | 'hidden'
    | 'ticked'
    | 'repeated'
    | 'answered'
  detail?: string
  node?: number
}

export interface Observation {
  document: number
  page: Snapshot
  heard: TextBlock[]
  blocked?: string
  node?: number
  marked?: boolean
  withheld?: boolean
  stop?: Stop
}
