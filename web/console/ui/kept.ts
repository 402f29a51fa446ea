// State that outlives its view: unsaved work, and where a person was in a list.
import { useEffect, useState } from 'preact/hooks'

const prefix = 'surefoot.draft.'
// Where the browser's storage is full, a draft lasts as long as the page.
const drafts = new Map<string, unknown>(
  Object.keys(sessionStorage)
    .filter((key) => key.startsWith(prefix))
    .map((key) => [key.slice(prefix.length), JSON.parse(sessionStorage.getItem(key) ?? 'null')]),
)
const changes = new EventTarget()

/** unsent holds the work that is on its way to the server. */
export const unsent = new Set<object>()

// Closing the tab would lose both.
addEventListener('beforeunload', (event) => drafts.size + unsent.size > 0 && event.preventDefault())

function setDraft(key: string, draft: unknown) {
  sessionStorage.removeItem(prefix + key)
  drafts.delete(key)
  if (draft !== undefined) {
    drafts.set(key, draft)
    try {
      sessionStorage.setItem(prefix + key, JSON.stringify(draft))
    } catch {}
  }
  changes.dispatchEvent(new Event('change'))
}

/** useDrafts says which keys have unsaved work. */
export function useDrafts(): (key: string) => boolean {
  const [, redraw] = useState({})
  useEffect(() => {
    const follow = () => redraw({})
    changes.addEventListener('change', follow)
    return () => changes.removeEventListener('change', follow)
  }, [])
  return (key) => drafts.has(key)
}

/** useDraft keeps unsaved work for as long as the tab is open. Undefined stands for none. */
export function useDraft<T>(key: string): [T | undefined, (draft: T | undefined) => void] {
  const [, redraw] = useState({})
  useDrafts()
  const set = (draft: T | undefined) => {
    setDraft(key, draft)
    redraw({})
  }
  return [drafts.get(key) as T | undefined, set]
}

/** usePlace is state that Back and a reload bring back. */
export function usePlace<T>(name: string, initial: T): [T, (value: T) => void] {
  const [value, setValue] = useState<T>(history.state?.[name] ?? initial)
  const set = (next: T) => {
    setValue(next)
    try {
      history.replaceState({ ...history.state, [name]: next }, '')
    } catch {} // Safari limits how often
  }
  return [value, set]
}
