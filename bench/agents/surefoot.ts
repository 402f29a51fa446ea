// An agent that teaches surefoot a task.

import { join } from 'node:path'
import { password } from './lab.ts'
import { Server } from './server.ts'
import type { Step, Values } from './tasks.ts'

export const program = process.env.SUREFOOT_BIN ?? join(import.meta.dirname, '../../bin/surefoot')

export function startSurefoot(data: string, browser: string): Promise<Server> {
  const args = ['mcp', '--data', data, '--allow-private', '--secret', 'PASSWORD=127.0.0.1']
  return Server.start({ command: program, args, env: { PASSWORD: password, SUREFOOT_BROWSER: browser } })
}

export interface Lesson {
  name: string
  url: string
  signIn?: string
  pages: Step[][]
  confirmation: string
  values: Values
}

export async function teach(server: Server, { name, url, signIn, pages, confirmation, values }: Lesson): Promise<void> {
  let outline = await server.call('open', { url, signIn })
  for (const page of pages) {
    const steps: object[] = page.map((step) => spell(step, outline))
    if (page === pages.at(-1)) steps.push({ action: 'expect', target: confirmation })
    outline = await server.call('act', { steps })
  }
  await server.call('save_flow', { name, values })
}

function spell({ action, target, value, commit }: Step, outline: string): object {
  const step = { action, value: value === password ? '__PASSWORD__' : value, commit }
  if (typeof target === 'string') return { ...step, target }
  const ref = new RegExp(`(e\\d+) ${target.shown}`).exec(outline)?.[1]
  if (!ref) throw new Error(`the outline has no ${target.shown}:\n${outline}`)
  return { ...step, ref }
}

/** Throws unless the run succeeds with no element to heal. */
export async function replay(server: Server, name: string, values: Values): Promise<void> {
  const text = await server.call('run_flow', { name, values })
  const { outcome, phase, cache } = JSON.parse(text)
  if (outcome !== 'success' || phase !== 'replay' || cache.healed > 0) throw new Error(`no clean replay: ${text}`)
}
