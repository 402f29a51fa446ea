// Tells the driver when the page changes, so that it need not poll fast.

import type { Root } from './dom'
import { Skipping } from './lists'
import { onceParsed } from './loading'
import { textsOf } from './texts'
import type { Message, TextBlock } from './types'
import { walk } from './walk'

/** The driver's binding. It is missing where the probe is only evaluated. */
declare const surefootReport: ((message: string) => void) | undefined

/** What a person did. The page is left out while they go on typing in one field. */
interface UserAction {
  kind: 'userAction'
  action: 'click' | 'enter' | 'input'
  node: number
  value: string
  unmarked: boolean
  page: string | undefined
}

export function notify(message: Message | UserAction): void {
  if (typeof surefootReport === 'function') surefootReport(JSON.stringify(message))
}

/** Idle time of up to this many milliseconds is credited to later scans, so that a few in a row need not wait. */
const scanCredit = 100

let dirty = true
// Before its first look, the driver need not be told of a change.
let told = true
let known: Set<string> | undefined
let pressed: Element | undefined
/** The words of the look before the submit, if that skipped. A scan skips the same, but for what has changed. */
let focus: string[] | undefined
let nextScan = -scanCredit
let scanDue = false

const observer = new MutationObserver(changed)

function changed(): void {
  dirty = true
  if (known) scanSoon()
  if (!told) notify({ kind: 'changed' })
  told = true
}

export function watchLoading(): void {
  onceParsed(changed)
}

/** Notes that the page has just been read. */
export function markRead(roots: Root[]): void {
  for (const root of roots)
    observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true })
  observer.takeRecords()
  dirty = told = false
}

export function changedSinceRead(): boolean {
  if (observer.takeRecords().length > 0) changed()
  return dirty
}

/** From now on, sends any text but this as it appears. A toast can be gone before the driver looks. */
export function reportNewText(present: TextBlock[], button: Element | undefined, words?: string[]): void {
  known = new Set(present.map(({ text }) => text))
  pressed = button
  focus = words
  // Only now, as the browser has to ask a page with such a listener before it leaves it.
  addEventListener('beforeunload', lastScan)
}

function lastScan(): void {
  if (dirty) scan()
}

function scanSoon(): void {
  if (scanDue) return
  const wait = nextScan - performance.now()
  if (wait <= 0) {
    scan()
    return
  }
  scanDue = true
  // Whether new words came before or after the server's answer matters, so the driver gets their time at once.
  notify({ kind: 'unread' })
  setTimeout(scan, wait)
}

function scan(): void {
  const began = performance.now()
  const drawn = walk(new Set(), { skipping: focus && new Skipping(focus, pressed && [pressed], true) })
  const texts = textsOf(drawn, new Map(), pressed).filter(({ text }) => !known?.has(text))
  for (const { text } of texts) known?.add(text)
  if (texts.length > 0 || scanDue) notify({ kind: 'texts', texts })
  scanDue = false
  // Scans take a fifth of the page's time at most.
  nextScan = Math.max(nextScan, began - scanCredit) + 5 * (performance.now() - began)
}
