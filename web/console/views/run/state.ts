import { useEffect, useState } from 'preact/hooks'
import { follow } from '../../api/runs'
import type { Batch, Draft, Edits, Pause, Picture, Progress, Result, RunEvent, RunInfo, Summary } from '../../api/types'

/** Seen is all that a run has told so far. */
export interface Seen {
  info?: RunInfo
  progress: Progress[]
  pauses: Pause[]
  results: Result[]
  review?: Draft
  edits?: Edits
  saved?: Summary
  batch?: Batch
  picture?: Picture
  /** dropped is set while the connection is being made again. */
  dropped?: boolean
  error?: Error
}

function add(seen: Seen, { name, data }: RunEvent): Seen {
  switch (name) {
    case 'run':
      return { ...seen, info: data }
    case 'progress':
      return { ...seen, progress: [...seen.progress, data] }
    case 'pause':
      return { ...seen, pauses: [...seen.pauses, data] }
    case 'result':
      return { ...seen, results: [...seen.results, data] }
  }
  return { ...seen, [name]: data }
}

const nothing: Seen = { progress: [], pauses: [], results: [] }

/** useRun follows a run from its start, and again on a retry. */
export function useRun(id: string): Seen & { retry: () => void } {
  const [seen, setSeen] = useState(nothing)
  const [round, setRound] = useState(0)
  useEffect(() => {
    const leave = new AbortController()
    // Drawing waits for the next frame, as a run that is joined late tells all of its past at once.
    let latest = nothing
    let frame = 0
    const set = (next: Seen) => {
      latest = next
      cancelAnimationFrame(frame)
      frame = requestAnimationFrame(() => setSeen(latest))
    }
    follow(
      id,
      leave.signal,
      (event) => set(add(latest, event)),
      (up) => set({ ...latest, dropped: !up }),
    ).catch((error) => set({ ...latest, dropped: false, error }))
    return () => leave.abort()
  }, [id, round])
  return { ...seen, retry: () => setRound(round + 1) }
}
