// The surefoot process that makes every decision. internal/front/suite/child is the other end.

import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process'
import { createInterface } from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'
import { binaryEnv, findBinary, howToGet } from './binary'

const protocol = 4
// The program starts in a twentieth of a second. This is for one that is something else.
const startLimit = 20_000
// The program finishes its writing by itself, so nothing is lost by not waiting for longer.
const stopLimit = 5000

/** The probe's query. Only what the driver itself needs is named here. */
export interface Query {
  step: number
  top?: boolean
}

export type Look = (query: Query, pause: number) => Promise<object[]>

interface Reply {
  id: number
  look?: Query
  pause?: number
  result?: unknown
  error?: { message: string; timedOut?: boolean; strict?: boolean }
}

interface Call {
  resolve(result: unknown): void
  reject(error: unknown): void
  look?: Look | undefined
}

export class Refusal extends Error {
  timedOut?: boolean
  strict?: boolean
}

export class Child {
  /** Set while the program owes an answer that was not waited for. */
  isLate = false
  private readonly ready: Promise<void>
  private greeted = false
  private readonly binary = findBinary()
  private process: ChildProcessWithoutNullStreams | undefined
  private readonly calls = new Map<number, Call>()
  private readonly exited: Promise<void>
  private last = 0
  private stderr = ''
  private unsent = ''
  private failure: Error | undefined

  constructor() {
    // Node throws some failures to start, and emits the others.
    this.exited = this.run().catch((error) => void this.fail(`could not be started: ${error.message}. ${howToGet}`))
    this.ready = this.greet()
    this.ready.catch(() => {}) // each call gets the failure too
  }

  /** Starts the program, and returns when it has ended. */
  private async run(): Promise<void> {
    // In a group of its own it outlives a Ctrl-C, long enough to log the test. It ends when its input does.
    const started = spawn(this.binary, ['cache', 'serve'], {
      // It does one short thing at a time, and idle threads would spin on the browser's cores.
      env: { GOMAXPROCS: '1', ...binaryEnv() },
      detached: process.platform !== 'win32',
      windowsHide: true,
    })
    this.process = started
    started.stderr.on('data', (chunk) => {
      this.stderr = (this.stderr + chunk).slice(0, 2000)
    })
    started.stdin.on('error', () => {}) // the exit that follows says more
    createInterface(started.stdout).on('line', (line) => this.receive(line))
    await new Promise<void>((resolve, reject) => {
      started.on('error', reject)
      const ended = (code: number | null, signal: string | null): void => {
        const how = `${signal ? `was ended by ${signal}` : `exited with status ${code}`}${this.stderr && `:\n${this.stderr.trim()}`}`
        this.fail(this.greeted ? how : `does not fit this package. ${howToGet}\nIt ${how}`)
        resolve()
      }
      // Its last output comes before "close", which never comes if another process has inherited the pipes.
      started.on('close', ended).on('exit', (code, signal) => setTimeout(ended, 100, code, signal))
    })
  }

  static async start(): Promise<Child> {
    const child = new Child()
    await child.ready
    return child
  }

  /** Reports whether the program ran and has ended, so that another is worth starting. */
  get hasDied(): boolean {
    return this.greeted && this.failure !== undefined
  }

  private async greet(): Promise<void> {
    const timer = setTimeout(() => this.fail(`did not answer. ${howToGet}`), startLimit).unref()
    try {
      const hello = await this.await<{ protocol: number; version: string }>(0)
      if (hello?.protocol !== protocol) {
        throw this.fail(
          `is version ${hello?.version} and speaks protocol ${hello?.protocol}, not ${protocol}. ${howToGet}`,
        )
      }
      this.greeted = true
    } finally {
      clearTimeout(timer)
    }
  }

  /** Sends a request. Until it is answered, the program may ask for looks at the page. */
  async call<T>(request: object, look?: Look): Promise<T> {
    const id = ++this.last
    const answer = this.await<T>(id, look)
    this.send({ id, ...request })
    return await answer
  }

  async stop(): Promise<void> {
    this.process?.stdin?.end(this.unsent)
    await Promise.race([this.exited, sleep(this.isLate ? 0 : stopLimit, undefined, { ref: false })])
  }

  private await<T>(id: number, look?: Look): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.failure) reject(this.failure)
      else this.calls.set(id, { resolve: (result) => resolve(result as T), reject, look })
    })
  }

  /** Tells what needs no answer. It goes before the next request, so that the program wakes once for both. */
  tell(message: object): void {
    this.unsent += `${JSON.stringify(message)}\n`
  }

  private send(message: object): void {
    this.tell(message)
    if (!this.failure) this.process?.stdin?.write(this.unsent)
    this.unsent = ''
  }

  private receive(line: string): void {
    let reply: Reply
    try {
      reply = JSON.parse(line) ?? {}
    } catch {
      this.fail(`does not fit this package. ${howToGet}\nIt printed: ${line.slice(0, 200)}`)
      return
    }
    const { id, look, pause, result, error } = reply
    const call = this.calls.get(id)
    if (look) {
      call?.look?.(look, pause ?? 0).then((views) => this.send({ id, sights: views }), call.reject)
      return
    }
    this.calls.delete(id)
    if (error) call?.reject(Object.assign(new Refusal(), error, { message: `surefoot: ${error.message}` }))
    else call?.resolve(result)
  }

  private fail(how: string): Error {
    this.failure ??= new Error(`surefoot: the program ${this.binary} ${how}`)
    for (const call of this.calls.values()) call.reject(this.failure)
    this.calls.clear()
    this.process?.kill()
    return this.failure
  }
}
