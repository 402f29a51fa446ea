// The server checks a playbook's text, so the rules exist once.
import { useEffect, useState } from 'preact/hooks'
import { call } from '../../api/request'

export interface PlaybookStep {
  instruction: string
  action: string
  target: string
  value?: string
  as?: string
}

export interface Check {
  playbook?: { name?: string; domainKey: string; entryUrl: string; steps: PlaybookStep[] }
  commits?: number[]
  warnings?: string[]
  hosts?: string[]
  values?: string[]
  mistake?: { line?: number; field?: string; cause: string }
}

export const check = (text: string, options?: { signal: AbortSignal }) =>
  call<Check>('POST', 'playbook-check', text || ' ', options)

/** useCheck gives the latest finding. It is stale while the text has changed since. */
export function useCheck(text: string): Check & { stale: boolean; error?: Error; retry: () => void } {
  const [found, setFound] = useState<Check & { text: string; error?: Error }>()
  const [round, setRound] = useState(0)
  useEffect(() => {
    const connection = new AbortController()
    const settle = (finding: Check & { error?: Error }) => connection.signal.aborted || setFound({ ...finding, text })
    const timer = setTimeout(() => check(text, connection).then(settle, (error) => settle({ error })), found ? 200 : 0)
    return () => {
      clearTimeout(timer)
      connection.abort()
    }
  }, [text, round])
  return { ...found, stale: found?.text !== text, retry: () => setRound(round + 1) }
}
