// A person's mouse and keys, on their way to a run's page.
import { call, Problem } from './request'

export type Input = { kind: string } & Record<string, string | number | undefined>

export interface InputQueue {
  send: (input: Input) => void
  /** flushed resolves once the page has had all that was sent. */
  flushed: () => Promise<void>
}

const mostAtOnce = 200
// Fast enough to feel direct, and well within the server's rate.
const pauseMs = 25

/** inputQueue sends inputs in order, one request at a time. Of the moves that pile up meanwhile, the last is enough. */
export function inputQueue(run: string, onError: (error: Error) => void): InputQueue {
  const waiting: Input[] = []
  let sending: Promise<void> | undefined
  async function drain() {
    while (waiting.length) {
      await call('POST', `runs/${run}/input`, { inputs: waiting.splice(0, mostAtOnce) }).catch((error) => {
        // A conflict only means that the run has taken the page back.
        if (!(error instanceof Problem && error.status === 409)) onError(error)
      })
      await new Promise((resume) => setTimeout(resume, pauseMs))
    }
    sending = undefined
  }
  return {
    send(input) {
      if (input.kind === 'move' && waiting.at(-1)?.kind === 'move') waiting.pop()
      waiting.push(input)
      sending ??= drain()
    },
    flushed: async () => sending,
  }
}
