// Starts the Go module when it is first needed, and calls it. Its side is cmd/surefoot-wasm.

import 'go-glue'
import type { Place, Progress, Request, Result, Server, Synced } from '../types'
import type { Conn } from './conn'
import { services } from './services'

interface Calls {
  lookUp: [string, Place]
  clean: [Server, Server]
  test: [Server, number]
  sync: [Server, Synced]
  run: [Request, Result]
  abandoned: [{ site: string; began: string }, Result]
}

type Offered = (input: string, done: (json: string) => void, fail: (why: string) => void, signal: AbortSignal) => void

interface Module {
  calls: Record<keyof Calls, Offered>
  /** Rejects if the module ends, which only a fault makes it do. */
  crashed: Promise<never>
}

/** What the run under way gives the module. */
interface RunHooks {
  conn: Conn
  progress(event: Progress): void
}

let started: Promise<Module> | undefined
let hooks: RunHooks | undefined

async function start(): Promise<Module> {
  const go = new Go()
  const { instance } = await WebAssembly.instantiateStreaming(fetch('surefoot.wasm'), go.importObject)
  const ready = Promise.withResolvers<Module['calls']>()
  const surefootHost = {
    ready: ready.resolve,
    connect: () => hooks?.conn,
    progress: (json: string) => hooks?.progress(JSON.parse(json)),
    async ask(name: keyof typeof services, json: string): Promise<string> {
      const service: (...args: never[]) => Promise<unknown> = services[name]
      return JSON.stringify((await service(...(JSON.parse(json) as never[]))) ?? null)
    },
  }
  Object.assign(globalThis, { surefootHost })
  // Go ends inside whichever callback it was in, and says so only here.
  const crashed = go.run(instance).then(() => {
    started = undefined
    throw new Error('the extension met a fault of its own; try again')
  })
  const calls = await Promise.race([ready.promise, crashed])
  return { calls, crashed }
}

export async function call<K extends keyof Calls>(
  name: K,
  input: Calls[K][0],
  signal = new AbortController().signal,
): Promise<Calls[K][1]> {
  started ??= start().catch((error) => {
    started = undefined
    throw error
  })
  const { calls, crashed } = await started
  const answer = new Promise<string>((resolve, reject) => {
    calls[name](JSON.stringify(input), resolve, (why) => reject(new Error(why)), signal)
  })
  return JSON.parse(await Promise.race([answer, crashed]))
}

export function replay(request: Request, on: RunHooks, signal: AbortSignal): Promise<Result> {
  hooks = on
  return call('run', request, signal)
}
