// What the probe says about one document. internal/page/snapshot has the same
// shapes in Go, with the meaning of each field.

export interface Box {
  x: number
  y: number
  width: number
  height: number
}

export type SelectorKind = 'xpath' | 'cssSelector' | 'textContent' | 'ariaLabel' | 'name' | 'placeholder' | 'dataTestId'

export type Selectors = Partial<Record<SelectorKind, string>>

/** How much of a page a look describes. The empty one is every control. */
export type Detail = '' | 'brief' | 'focused' | 'texts'

export interface Query {
  selectors: Selectors
  detail: Detail
  words: string[]
}

/** What a field's markup says of the text that it takes. */
export interface Limits {
  minLength: number
  maxLength: number
  pattern: string
  passwordRules: string
}

export interface SnapshotElement {
  ref: { node: number }
  form: number
  layer: number
  matches?: SelectorKind[]
  value?: string
  shown?: string
  options?: string[]
  checked?: boolean
  disabled: boolean
  readOnly?: boolean
  required?: boolean
  invalid?: boolean
  unfit?: string
  limits?: Limits
  shunned: boolean
  expands: boolean

  tag: string
  role: string
  name: string
  text: string
  caption: string
  row: string
  heading: string
  near: string
  landmark: string
  type: string
  id: string
  class: string
  nameAttr: string
  placeholder: string
  ariaLabel: string
  testId: string
  autocomplete: string
  href: string
  action: string
  submits: boolean
  xpath: string
  css: string
  box: Box
}

export type Brief = { brief: true } & Pick<SnapshotElement, 'ref' | 'disabled' | 'role' | 'name' | 'text'>

export interface Frame {
  url: string
  title: string
  lang: string
  status: number
  loading: boolean
  busy: boolean
  hidden: { name: string; filled: boolean; form: number }[]
}

export interface Form {
  loose: boolean
  action: string
  method: string
  hints: string
  xpath: string
  intro: string
}

export interface Layer {
  dialog: boolean
  covering: boolean
  hints: string
  box: Box
}

export interface TextBlock {
  text: string
  form: number
  layer: number
  heading: boolean
  control: boolean
  live: string
  hints: string
}

export interface BareText {
  text: string
  xpath: string
  heading: boolean
}

export interface Part {
  parent: number
  start: number
  text?: string
  tag?: string
  roles?: string
  hints?: string
  icon?: string
  label?: string
  nodes?: number[]
  repeats?: boolean
  short?: boolean
  x?: number
  y?: number
  width?: number
}

export interface Layout {
  whole: boolean
  parts: Part[]
}

export interface Snapshot<E = SnapshotElement> {
  frames: [Frame]
  elements: E[]
  forms: Form[]
  layers: Layer[]
  texts: TextBlock[]
  hiddenLinks: { text: string; href: string }[]
  bareTexts: BareText[]
  partial: boolean
  skipped: string[]
}

export interface Point {
  x: number
  y: number
}

/** Why input must not be sent now. */
export type Refusal = 'gone' | 'changed' | 'covered' | 'disabled' | 'read-only'

/** The notifications that the probe sends to its driver. */
export type Message =
  | { kind: 'changed' }
  | { kind: 'delivered' }
  | { kind: 'vetoed'; touched: boolean }
  | { kind: 'unread' }
  | { kind: 'texts'; texts: TextBlock[] }
