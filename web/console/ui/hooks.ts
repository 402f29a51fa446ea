import { useEffect, useRef, useState } from 'preact/hooks'
import { call, Declined } from '../api/request'

export interface Loaded<T> {
  data?: T
  error?: Error
  reload: () => void
  /** set shows what a change has answered, without waiting for a reload. */
  set: (data: T) => void
}

/** useGet loads a path, and again when the tab comes back into view, as other processes change the store. */
export function useGet<T>(path: string | undefined, everyMs = 0): Loaded<T> {
  const [state, setState] = useState<{ data?: T; error?: Error }>({})
  const [round, setRound] = useState(0)
  const reload = () => setRound((n) => n + 1)
  useEffect(() => {
    if (!path) return
    const connection = new AbortController()
    const wake = () => document.hidden || reload()
    let timer = 0
    const settle = (next: typeof state) => {
      if (connection.signal.aborted) return
      // What was shown stays under an error, so that a blip does not empty a form.
      setState((old) => ({ data: next.data ?? old.data, error: next.error }))
      if (everyMs && !(next.error instanceof Declined)) timer = window.setTimeout(wake, everyMs)
    }
    call<T>('GET', path, undefined, connection).then(
      (data) => settle({ data }),
      (error) => settle({ error }),
    )
    document.addEventListener('visibilitychange', wake)
    return () => {
      connection.abort()
      clearTimeout(timer)
      document.removeEventListener('visibilitychange', wake)
    }
  }, [path, round])
  return { ...state, reload, set: (data) => setState({ data }) }
}

/** useSettled follows a value once the typing has paused. */
export function useSettled<T>(value: T): T {
  const [settled, settle] = useState(value)
  useEffect(() => {
    const timer = setTimeout(() => settle(value), 200)
    return () => clearTimeout(timer)
  }, [value])
  return settled
}

/** useTask runs one piece of work at a time, and keeps its error for showing. */
export function useTask() {
  const [state, setState] = useState<{ busy?: boolean; error?: Error }>({})
  const running = useRef(false)
  async function run(work: () => Promise<unknown>) {
    if (running.current) return
    running.current = true
    setState({ busy: true })
    const error = await work().then(
      () => undefined,
      (error: Error) => (error instanceof Declined ? undefined : error),
    )
    running.current = false
    setState({ error })
  }
  /** submit makes a form's handler. */
  const submit =
    (work: (fields: Record<string, string>, form: HTMLFormElement) => Promise<unknown>) => (event: Event) => {
      event.preventDefault()
      const form = event.currentTarget as HTMLFormElement
      run(() => work(Object.fromEntries(new FormData(form)) as Record<string, string>, form))
    }
  return { ...state, run, submit }
}

export const link = (...parts: string[]) => `#/${parts.map(encodeURIComponent).join('/')}`

export function go(...parts: string[]) {
  location.hash = link(...parts)
}

function parts(): string[] {
  try {
    return location.hash.slice(2).split('/').map(decodeURIComponent)
  } catch {
    return []
  }
}

export function useRoute(): string[] {
  const [route, setRoute] = useState(parts)
  useEffect(() => {
    const follow = () => setRoute(parts())
    addEventListener('hashchange', follow)
    follow()
    return () => removeEventListener('hashchange', follow)
  }, [])
  return route
}
