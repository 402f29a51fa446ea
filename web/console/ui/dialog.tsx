// Dialogs and toasts live outside the view, so that any code can open one and wait for its answer.
import { type ComponentChildren, render } from 'preact'
import { useTask } from './hooks'
import { Button, Failure } from './parts'

let opened = 0

/** ask shows a modal dialog. It gives undefined if the person closes it. */
export function ask<T>(
  title: string,
  body: (close: (answer?: T) => void) => ComponentChildren,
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
  danger?: boolean
  /** work's error is shown in the form, which stays open with all that was typed. */
  work: (fields: Record<string, string>) => Promise<unknown>
  cancel: () => void
  children: ComponentChildren
}

export function DialogForm({ verb, danger, work, cancel, children }: FormProps) {
  const task = useTask()
  return (
    <form class="stack" onSubmit={task.submit(work)} aria-busy={task.busy}>
      {children}
      <Failure error={task.error} />
      <div class="row end">
        <Button onClick={() => cancel()}>Cancel</Button>
        <Button submit look={danger ? 'danger' : 'primary'}>
          {verb}
        </Button>
      </div>
    </form>
  )
}

/** askForm shows a form, and closes it once its work is done. */
export const askForm = (title: string, form: Omit<FormProps, 'cancel'>) =>
  ask(title, (close) => <DialogForm {...form} cancel={close} work={(fields) => form.work(fields).then(close)} />)

export function toast(text: string) {
  const note = document.createElement('p')
  note.textContent = text
  document.getElementById('toasts')?.replaceChildren(note)
  setTimeout(() => note.remove(), 5000)
}
