// The probe runs inside a selector engine, and so in Playwright's own world of each frame. The page
// cannot see it there, and what the page does to its globals, its clock or its console does not reach it.

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { ElementHandle, Frame } from '@playwright/test'
import { sendQuietly } from './internals'

export const stale = 'surefoot: the element changed after it was checked'
const answered = 'surefoot answers '

type Probe = Record<string, (...args: unknown[]) => unknown>

/**
 * Runs in the page, so it can use nothing from outside itself. It knows these selectors:
 *   collect               notes the element for the next call
 *   call:JSON             calls the probe with the elements that were noted
 *   STEP.NODE.act|read    the very element that the gate saw, with ".SURVEY" if it saw it in that survey
 *   STEP.PART             a part of the step's dropdown
 */
function createEngine(load: () => void, staleMessage: string, prefix: string) {
  let noted: Node[] = []
  const loaded = (): Probe | undefined => (globalThis as unknown as Record<symbol, Probe>)[Symbol.for('surefoot.suite')]

  // An engine can return only nodes, so the answer leaves as an error. Playwright awaits a node that is a promise.
  function call(json: string): unknown[] {
    const [method, ...args] = JSON.parse(decodeURIComponent(json))
    const found = noted
    noted = []
    if (!loaded()) load()
    addEventListener('surefoot:where', answer, true)
    const result = loaded()?.[method]?.(...args, found)
    const reply = (value: unknown): never => {
      throw new Error(
        `${prefix}${typeof value === 'string' && value[0] === '{' ? value : JSON.stringify(value ?? null)}\n`,
      )
    }
    if (!(result instanceof Promise)) return reply(result)
    const later = result.then(reply)
    later.catch(() => {})
    return [Object.assign(later, { nodeName: '' })]
  }

  function pinned(pin: string): Element | undefined {
    const [step, node, , survey] = pin.split('.')
    if (Number.isNaN(Number(node))) return loaded()?.dropdownPart?.(Number(step), node) as Element
    return loaded()?.pinned?.({ step: Number(step), node: Number(node), survey: Number(survey) }) as Element
  }

  // Some calls, such as evaluateAll, run their selector in the page's world, which shares only events with this one.
  function answer(event: Event): void {
    event.stopImmediatePropagation()
    pinned(String((event as CustomEvent).detail))?.dispatchEvent(new Event('surefoot:here', { composed: true }))
  }

  function fromOtherWorld(pin: string): Element | undefined {
    let found: Element | undefined
    const hear = (event: Event): void => {
      event.stopImmediatePropagation()
      found = event.composedPath()[0] as Element
    }
    addEventListener('surefoot:here', hear, true)
    dispatchEvent(new CustomEvent('surefoot:where', { detail: pin }))
    removeEventListener('surefoot:here', hear, true)
    return found
  }

  function queryAll(root: Node, body: string): unknown[] {
    if (body.startsWith('call:')) return call(body.slice('call:'.length))
    if (body === 'collect') {
      noted.push(root)
      return []
    }
    const el = loaded() ? pinned(body) : fromOtherWorld(body)
    // An action must not wait for an element that cannot come back. An assertion is to see that it is gone.
    if (!el && !body.endsWith('.read')) throw new Error(staleMessage)
    let around: Node | null | undefined = el
    while (around && around !== root) around = around.parentNode ?? (around as ShadowRoot).host
    return around ? [el] : []
  }
  return { queryAll, query: (root: Node, body: string) => queryAll(root, body)[0] }
}

export function engineSource(): string {
  const probe = readFileSync(join(__dirname, 'probe.js'), 'utf8')
  return `(${createEngine})(() => {${probe}\n}, ${JSON.stringify(stale)}, ${JSON.stringify(answered)})`
}

/** Returns the part of a selector that calls the probe. */
export function callPart(method: string, ...args: unknown[]): string {
  return `surefoot=call:${encodeURIComponent(JSON.stringify([method, ...args])).replaceAll("'", '%27')}`
}

/** Returns a selector that hands what another one finds, even if that is nothing, to a call of the probe. */
export function withFound(selector: string, call: string): string {
  return `${selector} >> surefoot=collect >> internal:or=${JSON.stringify(call)}`
}

/** Runs a selector that ends in a call of the probe. It returns nothing if a frame on the way is missing. */
export async function ask<T>(from: Frame | ElementHandle, selector: string): Promise<T | undefined> {
  try {
    await sendQuietly(from, 'querySelector', { selector, strict: false })
    return undefined
  } catch (error) {
    const message = error instanceof Error ? error.message : ''
    const at = message.indexOf(answered)
    if (at < 0) throw error
    return JSON.parse(message.slice(at + answered.length).split('\n', 1)[0] ?? '') ?? undefined
  }
}

/** Reports whether an error only says that the page was between two documents. */
export function navigated(error: unknown, frame: Frame): boolean {
  const between = /context was destroyed|navigat|detached|Cannot find context|no such (frame|node)|realm/i
  return error instanceof Error && between.test(error.message) && !frame.isDetached() && !frame.page().isClosed()
}
