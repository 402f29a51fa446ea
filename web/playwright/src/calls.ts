// Says what becomes of each call of a test: it goes on untouched, is watched, or passes the gate.

import type { Frame } from '@playwright/test'
import { type Action, actionOf, typedBy } from './actions'
import { choose } from './dropdown'
import { Gate, type Target } from './gate'
import { type Call, isStrict, type Params } from './internals'
import { locatorOf } from './origins'
import { canBeChecked, intentOf, unguardedMark } from './selector'
import type { Session } from './session'
import { newStep, type Step } from './step'
import { watch } from './watcher'

/** Returns nothing for a call that is to go on untouched. */
export function handle(session: Session, call: Call): Promise<Params> | undefined {
  // A test that has just failed is looked at before a hook can leave its page. One that is only watched does not wait for that.
  const looking = session.suggestions.look()
  if (looking && !session.onlyWatches) return looking.then(() => handle(session, call) ?? call.send())
  const { frame, params } = call
  const action = frame && actionOf(call)
  const selector = String(params.selector ?? params.source ?? '')
  if (frame && call.method === 'expect' && session.gatesLocators && selector && isGated(selector)) {
    return session.suggestions.follow(call, frame, selector)
  }
  const intent = action && intentOf(selector)
  const value = typedBy(call)
  if (frame && action && intent) {
    if (value !== undefined) session.typed(value, intent.words)
    return byIntent(session, call, () => session.intentStep(frame, intent.words, intent.scope, action, call.stack))
  }
  if (!frame || !action || !session.gatesLocators || !isGated(selector)) {
    if (value !== undefined) session.typedElsewhere(value, selector || call.method)
    return undefined
  }

  const step = locatorStep(session, call, frame, selector, action)
  if (value !== undefined && params.strict) session.typed(value, step.words)
  else if (value !== undefined) session.typedElsewhere(value, selector)
  const place = call.method === 'dragAndDrop' && isGated(String(params.target)) ? String(params.target) : undefined
  const drop = place && { ...locatorStep(session, call, frame, place, action), isDropTarget: true }
  if (session.onlyWatches) return watched(session, call, drop ? [step, drop] : [step])

  return new Gate(session, step, call).pass(({ selector: source, timeout }) => {
    if (call.method !== 'dragAndDrop') return call.send({ selector: source, timeout })
    if (!drop) return call.send({ source, timeout })
    // The page rearranges itself during a drag, so the place is checked only before it.
    const gate = new Gate(session, { ...drop, action: { ...action, gesture: undefined } }, { ...call, timeout })
    return gate.pass((to) => call.send({ source, target: to.selector, timeout: to.timeout }))
  })
}

function isGated(selector: string): boolean {
  return !selector.endsWith(unguardedMark) && canBeChecked(selector)
}

function locatorStep(session: Session, call: Call, frame: Frame, selector: string, action: Action): Step {
  const query = { needs: action.needs, first: !isStrict(call) }
  const locator = /^(page|frame)\./.test(call.name) ? undefined : locatorOf(selector)
  const words = session.textOf(frame, selector)
  return newStep({ frame, selector, isLocator: true, locator, words, within: '', action, query, stack: call.stack })
}

function watched(session: Session, call: Call, steps: Step[]): Promise<Params> {
  const watches = steps.map((step) => {
    session.beginWatching(step)
    return watch(session, step)
  })
  const action = call.send()
  for (const follow of watches) follow(action)
  return action
}

async function byIntent(session: Session, call: Call, makeStep: () => Step): Promise<Params> {
  const send = ({ frame, selector, timeout }: Target): Promise<Params> => call.send({ selector, timeout }, frame)
  if (call.method !== 'selectOption') return await new Gate(session, makeStep(), call).pass(send)

  // A dropdown that is no native menu takes its options one by one.
  const labels = ((call.params.options ?? []) as Params[]).map((one) => one.valueOrLabel ?? one.label ?? one.value)
  for (let next = 0; next === 0 || next < labels.length; next++) {
    const step = makeStep()
    const native = await new Gate(session, step, call).pass(async (target) => {
      if (target.tag === 'select') return await send(target)
      const label = labels[next]
      if (typeof label !== 'string')
        throw new Error(`surefoot: ${step.words} is no native menu; name the option by its label`)
      await choose(step, { ...target, timeout: session.limitOf(target.timeout) }, label, call.signal)
      return undefined
    })
    if (native) return native
  }
  return { values: labels }
}
