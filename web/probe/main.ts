// The probe reads one document and guards the input to it. It runs in an isolated world,
// where the page can neither see nor change it, and holds no policy.

import { adoptRoots, lineage } from './dom'
import { installGuard, release } from './guard'
import { aim, holds, lastSurvey, leaveField, look, set, setFile, through } from './input'
import { layoutFor } from './layout'
import { drawLazily } from './lazy'
import { isParsed, parsed } from './loading'
import { pixels } from './pixels'
import { keepRecording, record, withholdSecrets } from './record'
import { redact, unredact } from './redact'
import { byRef, refOf } from './refs'
import type { Query } from './types'
import { hasArea } from './visibility'
import { warmUp } from './warmup'
import { watchLoading } from './watch'

const inspected = new WeakSet<Element>()

/** Leaves out the fields that are empty. */
function withoutEmpty(item: unknown): object {
  const [all, kept] = [item as Record<string, unknown>, {} as Record<string, unknown>]
  for (const key in all) if (all[key]) kept[key] = all[key]
  return kept
}

function lookAsJson(query: Query): string {
  const snapshot = look(query)
  withholdSecrets(lastSurvey())
  return JSON.stringify({
    ...snapshot,
    elements: snapshot.elements.map(withoutEmpty),
    texts: snapshot.texts.map(withoutEmpty),
    layout: layoutFor(lastSurvey(), query.detail === 'brief' || query.detail === 'focused'),
  })
}

const probe = {
  /** Returns the snapshot as JSON. A document that is still being parsed is given so many milliseconds first. */
  async look(query: Query, patience: number, released: boolean): Promise<string> {
    installGuard()
    keepRecording()
    release(released)
    if (patience > 0 && !isParsed()) await parsed(patience)
    return lookAsJson(query)
  },
  aim,
  through,
  set,
  setFile,
  holds,
  leaveField,
  redact,
  unredact,
  release,
  record,
  warmUp: () => warmUp(lookAsJson),
  drawLazily,
  ...pixels,

  /** Takes in a node that the driver found, with the closed shadow roots around it, and returns its number. */
  adopt(node: Node): number {
    adoptRoots(node)
    return node instanceof Element ? refOf(node) : 0
  },

  /** Returns some elements that may hide a closed shadow root, each only once. */
  hosts(): Element[] {
    const fresh = lastSurvey()?.drawn.hosts.filter((el) => !inspected.has(el) && hasArea(el)) ?? []
    const some = fresh.slice(0, 40)
    for (const el of some) inspected.add(el)
    return some
  },

  /** Returns the nodes that a click on the element passes. */
  path(node: number): Node[] {
    const el = byRef(node)
    return el ? [...lineage(el), el.getRootNode(), document] : []
  },
}

if (!Object.hasOwn(globalThis, 'surefoot')) {
  Object.defineProperty(globalThis, 'surefoot', { value: probe })
  installGuard()
  watchLoading()
}
