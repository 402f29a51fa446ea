// Chooses in a dropdown that is no native menu. web/suite/options.ts finds the option.

import { setTimeout as sleep } from 'node:timers/promises'
import { errors } from '@playwright/test'
import { ask, callPart, stale, withFound } from './engine'
import type { Target } from './gate'
import { sendQuietly } from './internals'
import { inFrameOf } from './selector'
import type { Step } from './step'

interface Choice {
  count: number
  selected: boolean
  open: boolean
  searchable: boolean
  offered: string[]
}

// A list gets this long to show the option, before the label is typed to narrow it.
const beforeTyping = 300
const pause = 40

export async function choose(step: Step, target: Target, label: string, signal?: AbortSignal): Promise<void> {
  const { frame, selector, timeout } = target
  const began = performance.now()
  const spent = (): number => performance.now() - began
  const send = (method: string, to: string, more = {}): Promise<unknown> =>
    sendQuietly(frame, method, { selector: to, strict: true, ...more }, timeout && Math.max(timeout - spent(), 1))
  const part = (name: string): string => inFrameOf(selector, `surefoot=${step.number}.${name}`)
  const call = callPart('findOption', step.number, label)

  if (!(await ask<Choice>(frame, withFound(selector, call)))?.open) await send('click', part('opener'))
  const opened = spent()
  let typed = false
  for (;;) {
    signal?.throwIfAborted()
    const choice = await ask<Choice>(frame, inFrameOf(selector, call))
    if (choice && choice.count > 1) throw new Error(`surefoot: ${choice.count} options of ${step.words} read the same`)
    if (choice?.selected) return
    if (choice?.count === 1) {
      const drawnAnew = await send('click', part('option')).then(
        () => false,
        (error: unknown) => String(error).includes(stale) || Promise.reject(error),
      )
      if (!drawnAnew) return
    } else if (choice?.searchable && !typed && spent() - opened > beforeTyping) {
      typed = true
      await send('fill', part('search'), { value: label })
    }
    if (timeout > 0 && spent() > timeout) {
      const offer = choice?.offered.length ? `it offers ${JSON.stringify(choice.offered)}` : 'it shows no list'
      throw new errors.TimeoutError(
        `Timeout ${timeout}ms exceeded.\nsurefoot: ${step.words} has no such option; ${offer}`,
      )
    }
    await sleep(pause)
  }
}
