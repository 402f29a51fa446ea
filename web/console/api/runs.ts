// A run's events. EventSource can neither post nor carry a token, so the stream is read here.
import { call, Problem, request } from './request'
import { session } from './session'
import type { Action, RunEvent, RunInfo } from './types'

type Numbered = RunEvent & { id: number }

async function* read(response: Response): AsyncGenerator<Numbered> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader()
  for (let rest = ''; reader; ) {
    const { value, done } = await reader.read()
    if (done) return
    const messages = (rest + value).split('\n\n')
    rest = messages.pop() ?? ''
    for (const message of messages) {
      const [, id, name, data] = /^(?:id: (\d+)\n)?event: (\w+)\ndata: (.*)$/s.exec(message) ?? []
      if (data) yield { id: Number(id ?? 0), name, data: JSON.parse(data) } as Numbered
    }
  }
}

// The stream that started a run is kept for its view. A short run's pictures would be gone by the time of a second one.
let started: { info: RunInfo; events: AsyncGenerator<Numbered>; connection: AbortController } | undefined

session.onEnd(() => {
  started?.connection.abort()
  started = undefined
})

/** start begins a run, and returns its id. */
export async function start(action: Action, order: object): Promise<string> {
  const connection = new AbortController()
  const events = read(await request('POST', 'action-cache', { action, attended: true, ...order }, connection))
  const first = (await events.next()).value
  if (first?.name !== 'run') throw new Problem('the connection broke; look under Runs to see whether it began', 0)
  started?.connection.abort()
  started = { info: first.data, events, connection }
  return first.data.id
}

/** follow shows each event of a run once, and rejoins after a drop. It ends with the run or the signal. */
export async function follow(
  id: string,
  leave: AbortSignal,
  show: (event: RunEvent) => void,
  onLink: (up: boolean) => void,
) {
  let last = 0
  let events: AsyncGenerator<Numbered> | undefined
  if (started?.info.id === id) {
    const { info, connection } = started
    leave.addEventListener('abort', () => connection.abort())
    show({ name: 'run', data: info })
    ;[last, events, started] = [1, started.events, undefined]
  }
  while (!leave.aborted) {
    try {
      const options = { signal: leave, headers: { 'Last-Event-ID': String(last) } }
      events ??= read(await request('GET', `runs/${encodeURIComponent(id)}/events?pictures=true`, undefined, options))
      onLink(true)
      for await (const event of events) {
        last = event.id || last
        show(event)
        if (event.name === 'run' && event.data.state === 'done') return
      }
    } catch (error) {
      const passing =
        error instanceof Problem ? [0, 429, 502, 503, 504].includes(error.status) : error instanceof TypeError
      if (!passing && !leave.aborted) throw error
    }
    events = undefined
    if (!leave.aborted) onLink(false)
    await new Promise((resume) => setTimeout(resume, 1000))
  }
}

export const signal = (run: string, action: string, more: object = {}) =>
  call('POST', 'action-cache', { action, run, ...more })
