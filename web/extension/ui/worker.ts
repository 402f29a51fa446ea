// A page's calls to the worker, and its view of what the worker stores.

import { useEffect, useState } from 'preact/hooks'
import type { Answer, Services } from '../types'

export async function ask<K extends keyof Services>(
  name: K,
  ...args: Parameters<Services[K]>
): Promise<Awaited<ReturnType<Services[K]>>> {
  const answer: Answer<Awaited<ReturnType<Services[K]>>> = await chrome.runtime.sendMessage({ name, args })
  if ('error' in answer) throw new Error(answer.error)
  return answer.value
}

/** Follows some names in storage. It is undefined until they have been read. */
export function useStored<T>(area: 'local' | 'session', ...names: (keyof T & string)[]): T | undefined {
  const [stored, setStored] = useState<T>()
  useEffect(() => {
    const read = async () => setStored((await chrome.storage[area].get<Record<string, unknown>>(names)) as T)
    const changed = (changes: object) => names.some((name) => name in changes) && void read()
    chrome.storage[area].onChanged.addListener(changed)
    void read()
    return () => chrome.storage[area].onChanged.removeListener(changed)
  }, [])
  return stored
}

/** Runs one task at a time, and keeps the name of the one under way and the error of the last. */
export function useTask() {
  const [state, setState] = useState<{ busy?: string; error?: string }>({})
  const perform = async (busy: string, task: () => Promise<unknown>) => {
    if (state.busy) return
    setState({ busy })
    try {
      await task()
      setState({})
    } catch (error) {
      setState({ error: (error as Error).message })
    }
  }
  return { ...state, perform }
}
