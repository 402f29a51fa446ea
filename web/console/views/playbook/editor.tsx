import { call, Problem } from '../../api/request'
import { askForm, toast } from '../../ui/dialog'
import { go, useTask } from '../../ui/hooks'
import { useDraft } from '../../ui/kept'
import { Button, Card, Failure, Notice, Tag } from '../../ui/parts'
import { sentence } from '../../ui/words'
import { askToStart } from '../start'
import { check, useCheck } from './check'
import { inWords, type Place, pathOf, placeOf, routeOf } from './place'
import { PlaybookSteps } from './steps'
import { Verdict } from './verdict'

export interface Stored {
  text: string
  revision?: string
  builtIn?: boolean
  damaged?: boolean
}

/** checked is for an action, as the check on show may be of an older text. */
async function checked(text: string) {
  const { playbook, mistake, values } = await check(text)
  if (!playbook) throw new Error(mistake?.cause)
  return { target: placeOf(playbook), needs: values ?? [] }
}

export function Editor({
  place,
  stored,
  onChange,
}: {
  place: Place
  stored: Stored
  onChange: (now?: Stored) => void
}) {
  // A draft keeps the revision that it was begun from.
  const [draft, setDraft] = useDraft<{ text: string; revision?: string }>(pathOf(place))
  const { text, revision } = draft ?? stored
  const [found, before] = [useCheck(text), useCheck(stored.text)]
  const task = useTask()

  async function put(target: Place, replaces = '') {
    try {
      const saved = await call<Stored>('PUT', pathOf(target), text, { headers: { 'If-Match': replaces } })
      onChange(pathOf(target) === pathOf(place) ? saved : undefined)
      setDraft(undefined)
      toast(`Saved ${inWords(target)}.`)
      go(...routeOf(target))
    } catch (error) {
      if (!(error instanceof Problem && error.field === 'header.If-Match')) throw error
      askToReplace(target, await call<Stored>('GET', pathOf(target)), !!replaces)
    }
  }
  const askToReplace = (target: Place, theirs: Stored, meanwhile: boolean) =>
    askForm('Replace what is stored?', {
      verb: 'Replace it',
      keep: 'Keep editing',
      danger: true,
      work: () => put(target, theirs.revision),
      children: (
        <>
          <p>
            {sentence(
              meanwhile ? `someone else has changed ${inWords(target)} meanwhile` : `${inWords(target)} exists already`,
            )}
          </p>
          <textarea class="mono" rows={12} readOnly aria-label="The stored text" defaultValue={theirs.text} />
        </>
      ),
    })
  const save = task.submit(async () => {
    const { target } = await checked(text)
    await put(target, pathOf(target) === pathOf(place) ? revision : '')
  })
  const tryIt = () =>
    task.run(async () => askToStart('try-playbook', { playbook: text, needs: (await checked(text)).needs }))
  const revert = () =>
    askForm('Drop your changes?', {
      verb: 'Drop them',
      keep: 'Keep editing',
      danger: true,
      async work() {
        setDraft(undefined)
        onChange()
      },
      children: <p>The editor goes back to the stored text.</p>,
    })
  const remove = () =>
    askForm(place.kind === 'flows' ? 'Delete the flow?' : 'Delete the playbook?', {
      verb: 'Delete',
      danger: true,
      async work() {
        await call('DELETE', pathOf(place))
        setDraft(undefined)
        go('playbooks')
        onChange()
      },
      children: <p>{sentence(`${inWords(place)} cannot be brought back`)}</p>,
    })

  const unusable = !!found.mistake && !found.stale
  const tools = (
    <>
      {draft && <Tag tone="warn">not saved</Tag>}
      {draft && <Button onClick={revert}>Revert</Button>}
      {stored.revision && <Button onClick={remove}>Delete</Button>}
      <Button icon="play" disabled={unusable} onClick={tryIt}>
        Try
      </Button>
      <Button submit look="primary" disabled={unusable}>
        {stored.builtIn ? 'Save as yours' : 'Save'}
      </Button>
    </>
  )
  return (
    <form class="stack" onSubmit={save}>
      <Failure error={task.error} />
      {stored.damaged && (
        <Notice tone="bad">The stored text is damaged, so no run can follow it. Mend it and save, or delete it.</Notice>
      )}
      <Card title={place.name || (place.kind === 'flows' ? 'New flow' : 'New playbook')} tools={tools}>
        <div class="editor">
          <div aria-hidden="true">
            {text.split('\n').map((line, i) => (
              <p key={i} class={found.mistake?.line === i + 1 ? 'wrong' : ''} data-line={i + 1}>
                {line}
              </p>
            ))}
          </div>
          <textarea
            aria-label="Playbook as JSON"
            aria-invalid={!!found.mistake}
            spellcheck={false}
            value={text}
            onInput={({ currentTarget: { value } }) =>
              setDraft(value === stored.text ? undefined : { text: value, revision })
            }
          />
        </div>
        <Verdict found={found} place={place} before={before} untried={!!stored.builtIn && !draft} />
      </Card>
      {found.playbook && <PlaybookSteps {...found} />}
    </form>
  )
}
