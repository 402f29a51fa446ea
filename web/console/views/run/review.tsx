import { signal } from '../../api/runs'
import type { Draft, Edits } from '../../api/types'
import { askForm } from '../../ui/dialog'
import { useTask } from '../../ui/hooks'
import { Button, Card, Failure, Field, Notice, Table } from '../../ui/parts'
import { Words } from '../../ui/steps'
import { sentence } from '../../ui/words'
import { useEdits } from './edits'

export function Review({ run, draft, told }: { run: string; draft: Draft; told?: Edits }) {
  const { name, edits, edit, error } = useEdits(run, draft, told)
  const task = useTask()
  const flip = (step: number, mark: 'delete' | 'optional') =>
    edit({ edits: edits.map((e) => (e.step === step ? { ...e, [mark]: !e[mark] } : e)) })
  const setCommit = (step: number) => edit({ edits: edits.map((e) => ({ ...e, commit: e.step === step })) })
  const save = task.submit(() => signal(run, 'review-confirm', { name, edits }))
  const discard = () =>
    askForm('Discard the recording?', {
      verb: 'Discard',
      danger: true,
      work: () => signal(run, 'review-discard'),
      children: <p>Its steps are not kept.</p>,
    })
  return (
    <form class="stack sheet" onSubmit={save}>
      {draft.problem && <Notice tone="warn">{sentence(draft.problem)}</Notice>}
      {draft.notes?.map((note) => (
        <Notice key={note} tone="info">
          {sentence(note)}
        </Notice>
      ))}
      {draft.hosts && <Notice tone="info">Saving lets {draft.hosts.join(', ')} see the identity.</Notice>}
      <Card title="Review the steps">
        <div class="review">
          <Table columns={['Step', 'Keep', 'Optional', 'Commit']}>
            {edits.map(({ step, optional, commit, delete: gone }) => {
              const { method } = draft.steps[step] ?? {}
              const which = `step ${step + 1}`
              return (
                <tr key={step} class={gone ? 'gone' : ''}>
                  <td>
                    <div class="step">
                      <span class="number">{step + 1}</span>
                      <Words text={draft.words[step] ?? ''} />
                    </div>
                  </td>
                  <td>
                    <input
                      type="checkbox"
                      aria-label={`Keep ${which}`}
                      checked={!gone}
                      onChange={() => flip(step, 'delete')}
                    />
                  </td>
                  <td>
                    {method && method !== 'fill' && (
                      <input
                        type="checkbox"
                        aria-label={`Make ${which} optional`}
                        checked={!!optional}
                        disabled={gone}
                        onChange={() => flip(step, 'optional')}
                      />
                    )}
                  </td>
                  <td>
                    {method !== 'fill' && (
                      <input
                        type="radio"
                        name="commit"
                        aria-label={`Make ${which} the commit`}
                        checked={!!commit}
                        disabled={gone}
                        onChange={() => setCommit(step)}
                      />
                    )}
                  </td>
                </tr>
              )
            })}
          </Table>
        </div>
        <div class="card-foot stack">
          <p class="muted">
            The commit is the step that makes the site send the mail. An optional step only clears an overlay, and is
            skipped when that does not show.
          </p>
          <p class="muted">
            The review waits while this page is open, and for {Math.ceil(draft.idleSeconds / 60)} min after you leave
            it.
          </p>
          <Failure error={task.error ?? error} />
          <div class="row between bottom">
            <Field label="Name">
              <input
                value={name}
                onInput={(event) => edit({ name: event.currentTarget.value })}
                placeholder="Recorded Flow"
                maxLength={200}
                size={32}
              />
            </Field>
            <div class="row">
              <Button onClick={discard}>Discard</Button>
              <Button submit look="primary">
                Save the script
              </Button>
            </div>
          </div>
        </div>
      </Card>
    </form>
  )
}
