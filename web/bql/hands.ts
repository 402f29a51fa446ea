// Readies an element for BQL's native input, and listens to what follows.

import { formOf } from '../probe/forms'
import { belongsTo } from '../probe/guard'
import { textsOf } from '../probe/texts'
import type { TextBlock } from '../probe/types'
import { walk } from '../probe/walk'
import { allows } from './guards'
import { erase, note, noted } from './notes'
import type { Plan } from './plan'
import { isSecret } from './veil'

/** Sets a field past the setter with which React tracks it, so that the page sees a change. */
export function setValue(field: Element, text: string): void {
  const kind = [HTMLInputElement, HTMLTextAreaElement].find((one) => field instanceof one)
  if (kind) Object.getOwnPropertyDescriptor(kind.prototype, 'value')?.set?.call(field, text)
  else field.textContent = text
  for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, { bubbles: true, composed: true }))
}

/** Calls landed once the native click reaches the control, before the page hears of it. */
export function awaitClick(control: Element, face: Element, landed: () => void): void {
  // BQL stays with its first tab.
  for (const opener of [control, formOf(control)])
    if (opener?.hasAttribute('target')) opener.setAttribute('target', '_self')
  const mark = noted('mark', face)
  const listener = (event: Event): void => {
    const [hit] = event.composedPath()
    if (!event.isTrusted || noted('mark', face) !== mark) return
    erase('mark')
    if (hit instanceof Element && belongsTo(hit, control)) {
      landed()
    } else {
      event.preventDefault()
      event.stopImmediatePropagation()
    }
  }
  addEventListener('click', listener, true)
}

interface Leaving extends Event {
  destination: { url: string }
  formData: FormData | null
}

/** Keeps a script from aiming the form at another host as it is sent. */
export function guardLeaving(plan: Plan): void {
  const navigation: EventTarget | undefined = Reflect.get(window, 'navigation')
  navigation?.addEventListener('navigate', (event) => {
    const { destination, formData } = event as Leaving
    if (allows(plan, destination.url) || (!formData && !isSecret(plan, destination.url))) return
    event.preventDefault()
    note('blocked', destination.url)
  })
}

/** Keeps the page from opening a WebSocket to another host, as BQL rejects only HTTP requests. */
export function guardSockets({ hosts }: Plan): void {
  const own = [hosts.domain, ...(hosts.subdomains ? [`*.${hosts.domain}`] : []), ...(hosts.known ?? [])]
  // In a policy, ws: also allows wss:.
  const sockets = own.map((host) => `ws://${host}${host.includes(':') ? '' : ':*'}`)
  const content = `connect-src 'self' http: https: data: blob: ${sockets.join(' ')}`
  document.head?.append(
    Object.assign(document.createElement('meta'), { httpEquiv: 'Content-Security-Policy', content }),
  )
}

// A page that never stops talking must not swell the reply.
const mostHeard = 200

/** From now on, notes any text but this as it appears. A toast can be gone before the next look. */
export function listen(present: TextBlock[], mark: string, pressed: Element | undefined): void {
  const known = new Set(present.map(({ text }) => text))
  const texts: TextBlock[] = []
  note('heard', JSON.stringify({ mark, texts }))
  let due = false
  const scan = (): void => {
    due = false
    const fresh = textsOf(walk(new Set()), new Map(), pressed).filter(({ text }) => !known.has(text))
    if (record()?.mark !== mark || texts.length > mostHeard) {
      observer.disconnect()
    } else if (fresh.length > 0) {
      for (const text of fresh) known.add(text.text)
      texts.push(...fresh)
      note('heard', JSON.stringify({ mark, texts }))
    }
  }
  const observer = new MutationObserver(() => {
    if (!due) setTimeout(scan, 20)
    due = true
  })
  observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true })
}

function record(): { mark: string; texts: TextBlock[] } | undefined {
  return JSON.parse(noted('heard') ?? 'null') ?? undefined
}

export function heard(): TextBlock[] {
  return record()?.texts ?? []
}
