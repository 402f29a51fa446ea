// The page's side of a BQL mutation. It is evaluated anew for each order, in a
// world of which nothing is known, and applies the rules that the plan holds.

import { type Survey, survey } from '../probe/look'
import { isField } from '../probe/roles'
import type { SnapshotElement } from '../probe/types'
import { type Baton, pass, take } from './baton'
import { allows, elementStop, hitOn, holds, maySend, pageStop, submitOf } from './guards'
import { awaitClick, guardLeaving, guardSockets, heard, listen, setValue } from './hands'
import { bearers, erase, note, noted } from './notes'
import { toClick, toType } from './pick'
import type { Observation, Plan, Step, Stop } from './plan'
import { idleFor, isLoaded, stillFor } from './standing'
import { unveil, veil } from './veil'
import { patternsIn } from './words'

/** What one look shows of a step: its element, a reason to stop, or neither where it needs no element. */
interface Look {
  seen: Survey
  stop?: Stop | undefined
  target?: { el: Element; face: Element; data: SnapshotElement; reachable: boolean; exact: boolean }
  /** Set when nothing that is still to come could be better. */
  sure?: boolean
}

export async function obey(plan: Plan): Promise<string> {
  const [order, position] = (noted('order') ?? '').split(' ')
  erase('order')
  erase('mark')
  const at = Number(position)
  const step = plan.steps[at]
  if (!step) return 'null' // the page was left since the order was given
  const baton = take(plan)
  if (order === 'check') return JSON.stringify(check(plan, step, baton))

  const mark = `${plan.run}-${at}`
  const halted = baton.passed !== step.after
  if (halted && step.action !== 'end') return JSON.stringify({ stop: { kind: 'halted' } })
  unveil(survey({}, [document]))
  // The second order of a step is for the case that a navigation cut the first short.
  const again = noted('waited') === mark
  const stands = step.action === 'end' && order !== 'await' && (!halted || baton.sent.length > 0)
  const patience = halted || order === 'stand' ? 0 : again ? 2 * plan.calmMs : step.patienceMs
  let look = await watch(plan, at, step, baton, stands && again ? 0 : patience, again)
  if (stands) look = await stand(plan, mark, order === 'stand' ? plan.settleMs : 2 * plan.standMs)
  if (order === 'stand') return 'null'
  note('waited', mark)
  if (order === 'await' || step.action === 'end') {
    veil(plan, look.seen)
    note('veiled', mark)
  }
  if (order === 'await') return 'null'

  const observation: Observation = { document: performance.timeOrigin, page: look.seen.snapshot, heard: heard() }
  const blocked = noted('blocked')
  if (blocked) observation.blocked = blocked
  if (look.stop) observation.stop = look.stop
  if (look.target) observation.node = look.target.data.ref.node
  if (look.stop || step.action === 'end') return JSON.stringify(observation)
  const { target } = look
  if (step.withheld || (plan.dryRun && step.action === 'click' && target && maySend(step, target.data, target.exact))) {
    observation.withheld = true
  } else {
    observation.marked = true
    ready(plan, at, step, look, baton)
  }
  return JSON.stringify(observation)
}

const pause = (): Promise<void> => new Promise((wake) => setTimeout(wake, 50))

/** Looks until the page has had time to take back its answer. A slide show is never still, so the patience bounds that. */
async function stand(plan: Plan, mark: string, patience: number): Promise<Look> {
  for (const began = performance.now(); ; await pause()) {
    const seen = survey({}, [document])
    const steady = Math.min(stillFor(seen.snapshot, mark), idleFor()) >= plan.standMs
    if (steady || performance.now() - began >= patience) return { seen }
  }
}

/** Looks until the step can be taken or the time is up. The weaker the find, the longer the page must be still. */
async function watch(
  plan: Plan,
  at: number,
  step: Step,
  baton: Baton,
  patience: number,
  again: boolean,
): Promise<Look> {
  const began = performance.now()
  for (;;) {
    const look = lookFor(plan, at, step, baton)
    const now = performance.now()
    const still = Math.min(stillFor(look.seen.snapshot, `${plan.run}-${at}`), now - began) >= plan.calmMs
    const loaded = isLoaded()
    const good = step.action === 'end' ? answered(plan, look.seen, baton) : !look.stop
    const final = look.stop?.kind === 'error_page' || look.stop?.kind === 'answered'
    const early = step.action !== 'end' && (again || look.sure)
    if (now - began >= patience || (loaded && ((good && (still || early)) || (final && still)))) return look
    await pause()
  }
}

function lookFor(plan: Plan, at: number, step: Step, baton: Baton): Look {
  // A page that wakes up late may have emptied a field. It is filled once more.
  for (const field of step.holds && allows(plan, location.href) ? bearers('typed') : []) {
    const typed = Number(noted('typed', field))
    const text = plan.steps[typed]?.text ?? ''
    if (step.holds?.includes(typed) && holds(field, '')) {
      note('typed', 'again', field)
      setValue(field, text)
    }
  }
  const seen = survey({}, [document])
  if (step.action === 'end') return { seen }
  const stop = pageStop(plan, step, seen.snapshot, baton)
  if (stop || step.action === 'goto') return { seen, stop }

  const next = plan.steps.slice(at).find(({ action }) => action === 'click')
  const pick = step.action === 'click' ? toClick(plan, seen.snapshot, step) : toType(plan, seen.snapshot, step, next)
  if ('kind' in pick) return { seen, stop: pick }
  const data = pick.el
  const [el, found] = [...seen.described].find(([, one]) => one.data === data) ?? []
  const face = found?.control.scope.el
  if (!el || face?.getRootNode() !== document) return { seen, stop: { kind: 'out_of_reach', node: data.ref.node } }
  const hit = hitOn(el, face)
  const covered = hit === 'cover' || (hit === 'neighbour' && step.action === 'click')
  return {
    seen,
    stop:
      elementStop(plan, step, seen, data, baton) ?? (covered ? { kind: 'covered', node: data.ref.node } : undefined),
    target: { el, face, data, reachable: hit === 'control', exact: pick.exact },
    // After a click, an element may be left over from the page that is about to go.
    sure: pick.exact && plan.steps[step.after]?.action !== 'click',
  }
}

/** Marks the element for the `if` that follows. */
function ready(plan: Plan, at: number, step: Step, { seen, target }: Look, baton: Baton): void {
  const mark = `${plan.run}-${at}`
  const page = seen.snapshot
  const next = { ...baton, passed: at, document: performance.timeOrigin }
  if (step.submits) {
    next.stale = patternsIn(plan, page.texts)
    if (!target || !isField(target.data.role)) next.sent = [...baton.sent, target ? submitOf(page, target.data) : 0]
    listen(page.texts, mark, step.action === 'click' ? target?.el : undefined)
    guardLeaving(plan)
  }
  if (target && step.action === 'click') {
    note('mark', mark, target.face)
    awaitClick(target.el, target.face, () => {
      // A page may put a field away once a button has taken its text.
      if (isField(target.data.role)) note('chosen', mark, target.el)
      else erase('typed')
      pass(plan, next)
    })
    return
  }
  // The click after typing checks what the field holds.
  pass(plan, next)
  if (!target) {
    note('mark', mark)
    return
  }
  guardSockets(plan)
  note('typed', String(at), target.el)
  const scripted = step.scripted || !target.reachable || /^(date|time|month|week)/.test(target.data.type)
  if (scripted || target.data.value) setValue(target.el, scripted ? step.text : '')
  if (!scripted) note('mark', mark, target.el)
}

/** Reports whether the page has said something since the last step that is more than "Sending…". */
function answered(plan: Plan, { snapshot }: Survey, baton: Baton): boolean {
  const same = baton.document === performance.timeOrigin && noted('heard') !== undefined
  const texts = same ? heard() : snapshot.texts
  const patient = ({ text }: { text: string }): boolean => text.length < 80 && /(…|\.\.\.)$/.test(text)
  if (patternsIn(plan, texts).some((pattern) => !baton.stale.includes(pattern))) return true
  const shown = new Set(snapshot.texts.map(({ text }) => text))
  const waiting = texts.some((text) => patient(text) && shown.has(text.text))
  return !waiting && texts.some((text) => (!text.control || text.live) && !patient(text))
}

/** The success check. It knows only the patterns, so Go does not go by it. */
function check(plan: Plan, end: Step, baton: Baton): { found: boolean; matched: string | null } {
  const texts = baton.passed === end.after ? [...heard(), ...survey({}, [document]).snapshot.texts] : []
  const fresh = patternsIn(plan, texts).find((pattern) => !baton.stale.includes(pattern))
  const matched = plan.patterns?.[fresh ?? -1] ?? null
  return { found: matched !== null, matched }
}
