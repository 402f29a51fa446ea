// A review's edits are kept by its run, so that a reload or another tab shows the same.
import { useEffect, useMemo, useState } from 'preact/hooks'
import { signal } from '../../api/runs'
import type { Draft, Edits } from '../../api/types'
import { unsent } from '../../ui/kept'

/** editSender sends one request at a time, with the latest edits. */
function editSender(run: string, onResult: (error?: Error) => void) {
  const editor = String(Math.random())
  let waiting: Edits | undefined
  const sender = {
    editor,
    async send(edits: Edits) {
      waiting = edits
      if (unsent.has(sender)) return
      unsent.add(sender)
      while (waiting) {
        const latest = waiting
        waiting = undefined
        await signal(run, 'review-edit', { ...latest, editor }).then(() => onResult(), onResult)
      }
      unsent.delete(sender)
    },
  }
  return sender
}

/** useEdits takes those that the run has told of. It also keeps the review from timing out while it is on show. */
export function useEdits(run: string, draft: Draft, told?: Edits) {
  const withEveryStep = (some?: Edits): Edits => ({
    name: some?.name ?? '',
    edits: draft.steps.map((s, step) => ({
      ...(some?.edits?.find((edit) => edit.step === step) ?? { step, optional: s.optional }),
      commit: some?.edits?.some((edit) => edit.commit) ? some.edits.some((e) => e.commit && e.step === step) : s.commit,
    })),
  })
  const [edits, setEdits] = useState(() => withEveryStep(told))
  const [error, setError] = useState<Error>()
  const sender = useMemo(() => editSender(run, setError), [run])
  useEffect(() => {
    if (told && told.editor !== sender.editor) setEdits(withEveryStep(told))
  }, [told])
  useEffect(() => {
    // One that is lost does no harm, as two more come in time.
    const timer = setInterval(() => signal(run, 'keep-alive').catch(() => {}), (draft.idleSeconds * 1000) / 4)
    return () => clearInterval(timer)
  }, [run])
  function edit(change: Partial<Edits>) {
    const next = { ...edits, ...change }
    setEdits(next)
    sender.send(next)
  }
  return { ...edits, edit, error }
}
