import { useEffect, useState } from 'preact/hooks'
import { follow } from '../../api/runs'
import type { Batch, Draft, Pause, Picture, Progress, Result, RunEvent, RunInfo, Summary } from '../../api/types'

/** Seen is all that a run has told so far. */
export interface Seen {
  info?: RunInfo
  progress: Progress[]
  pauses: Pause[]
  results: Result[]
  review?: Draft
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

export function useRun(id: string): Seen {
  const [seen, setSeen] = useState<Seen>({ progress: [], pauses: [], results: [] })
  useEffect(() => {
    const leave = new AbortController()
    // Drawing waits for the next frame, as a run that is joined late tells all of its past at once.
    let latest = seen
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
  }, [id])
  return seen
}
