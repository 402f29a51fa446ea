// Dialogs and toasts live outside the view, so that any code can open one and wait for its answer.
import { type ComponentChildren, render } from 'preact'
import { session } from '../api/session'
import { useTask } from './hooks'
import { Button, Failure } from './parts'

let opened = 0

session.onEnd(() => {
  for (const dialog of document.querySelectorAll('dialog')) dialog.close()
})

/** ask shows a modal dialog. It gives undefined if the person closes it, or `outdated` does. */
export function ask<T>(
  title: string,
  body: (close: (answer?: T) => void) => ComponentChildren,
  outdated?: AbortSignal,
): Promise<T | undefined> {
  const dialog = document.body.appendChild(document.createElement('dialog'))
  const id = `dialog-${++opened}`
  dialog.setAttribute('aria-labelledby', id)
  let answer: T | undefined
  const close = (given?: T) => {
    answer = given
    dialog.close()
  }
  render(
    <>
      <h2 id={id}>{title}</h2>
      {body(close)}
    </>,
    dialog,
  )
  dialog.showModal()
  outdated?.addEventListener('abort', () => dialog.close())
  return new Promise((resolve) =>
    dialog.addEventListener('close', () => {
      render(null, dialog)
      dialog.remove()
      resolve(answer)
    }),
  )
}

interface FormProps {
  verb: string
  /** keep names the button that does nothing, where "Cancel" would be unclear. */
  keep?: string
  danger?: boolean
  /** work's error is shown in the form, which stays open with all that was typed. */
  work: (fields: Record<string, string>) => Promise<unknown>
  cancel: () => void
  children: ComponentChildren
}

export function DialogForm({ verb, keep = 'Cancel', danger, work, cancel, children }: FormProps) {
  const task = useTask()
  return (
    <form class="stack" onSubmit={task.submit(work)} aria-busy={task.busy}>
      {children}
      <Failure error={task.error} />
      <div class="row end">
        <Button onClick={() => cancel()}>{keep}</Button>
        <Button submit look={danger ? 'danger' : 'primary'}>
          {verb}
        </Button>
      </div>
    </form>
  )
}

/** askForm shows a form, and closes it once its work is done. */
export const askForm = (title: string, form: Omit<FormProps, 'cancel'>, outdated?: AbortSignal) =>
  ask(
    title,
    (close) => <DialogForm {...form} cancel={close} work={(fields) => form.work(fields).then(close)} />,
    outdated,
  )

export function toast(text: string) {
  const note = document.createElement('p')
  note.textContent = text
  document.getElementById('toasts')?.replaceChildren(note)
  setTimeout(() => note.remove(), 5000)
}
