import { call, withQuery } from '../../api/request'
import type { Script, Summary } from '../../api/types'
import { askForm, toast } from '../../ui/dialog'
import { go, useGet, useTask } from '../../ui/hooks'
import { useDrafts } from '../../ui/kept'
import { Button, Card, Facts, Failure, Notice, Pending, Tag, When } from '../../ui/parts'
import { Steps } from '../../ui/steps'
import { counted, sentence } from '../../ui/words'
import { askToStart } from '../start'
import { askForText, draftKey } from './text'

export async function changeScript(script: Summary, action: string, more: object = {}): Promise<Summary> {
  const body = { action, domain: script.site, scriptId: script.scriptId, ...more }
  const changed = await call<Summary & { message: string }>('PUT', 'action-cache', body)
  toast(changed.message)
  return changed
}

interface Props {
  script: Summary
  others: Summary[]
  reload: () => void
  onDelete: () => void
}

export function ScriptCard({ script, others, reload, onDelete }: Props) {
  const { site, scriptId, scriptName, notes = '' } = script
  const detail = useGet<Script>(withQuery('action-cache', { domain: site, scriptId }))
  const task = useTask()
  // Even a refusal may mean that the script is no longer as shown.
  const change = (action: string, more?: object) => changeScript(script, action, more).finally(reload)
  const isReset = !['playbook', 'rotation'].includes(script.scriptType)

  const unsavedNotes = useDrafts()(draftKey(script, 'notes'))
  const rename = () =>
    askForText({
      script,
      part: 'name',
      async save(name, was) {
        if (others.some((other) => other.scriptName === name.trim()))
          throw new Error('another script of this site has that name')
        await change('rename', { name, was })
      },
    })
  const note = () => askForText({ script, part: 'notes', save: (notes, was) => change('set-notes', { notes, was }) })
  const remove = () =>
    askForm('Delete the script?', {
      verb: 'Delete',
      danger: true,
      work: () => change('delete').then(onDelete),
      children: (
        <p>
          <q>{scriptName}</q> goes to the trash, from where you can restore it.
          {script.isGolden && others.length > 0 && ' It is golden, so the first script that remains takes its place.'}
        </p>
      ),
    })
  const clone = () => task.run(async () => go('sites', site, (await change('clone')).scriptId))

  const tools = isReset && (
    <>
      {!script.isGolden && (
        <Button icon="star" onClick={() => task.run(() => change('set-golden'))}>
          Make golden
        </Button>
      )}
      <Button icon="step" onClick={() => askToStart('replay-debug', { site, scriptId })}>
        Debug
      </Button>
      <Button icon="play" look="primary" onClick={() => askToStart('replay', { site, scriptId })}>
        Replay
      </Button>
    </>
  )
  const standing = (
    <span class="row">
      <Tag tone={script.isGolden ? 'warn' : 'plain'}>{script.scriptType}</Tag>
      {script.pinned && <Tag tone="info">pinned</Tag>}
      {script.consecutiveFailures > 0 && <Tag tone="bad">{counted(script.consecutiveFailures, 'strike')}</Tag>}
      {detail.data?.endsInCode && <Tag>ends in a code</Tag>}
    </span>
  )
  return (
    <Card title={scriptName} tools={tools}>
      <div class="pad stack">
        <Failure error={task.error} />
        {script.problem && <Notice tone="bad">It cannot run. {sentence(script.problem)}</Notice>}
        <div class="columns">
          <Facts
            of={[
              ['Standing', standing],
              [
                'Worked',
                script.totalRuns ? `${script.successCount} of ${counted(script.totalRuns, 'run')}` : 'not run yet',
              ],
              ['Last worked', <When key="when" time={script.lastSuccessAt} />],
              ['Language', detail.data?.locale],
              ['Id', <code key="id">{scriptId.slice(0, 8)}</code>],
            ]}
          />
        </div>
        {notes && <p class="note">{notes}</p>}
      </div>
      <Pending of={detail} />
      {detail.data && <Steps steps={detail.data.actionCache.steps ?? []} words={detail.data.words} />}
      <div class="card-foot row between">
        <div class="row">
          <Button look="quiet" onClick={rename}>
            Rename
          </Button>
          <Button look="quiet" onClick={note}>
            Edit notes
          </Button>
          {unsavedNotes && <Tag tone="warn">not saved</Tag>}
          <Button look="quiet" onClick={() => task.run(() => change('set-pinned', { pinned: !script.pinned }))}>
            {script.pinned ? 'Unpin' : 'Pin'}
          </Button>
          {isReset && (
            <Button look="quiet" onClick={clone}>
              Clone
            </Button>
          )}
        </div>
        <Button look="quiet" onClick={remove}>
          <span class="bad-text">Delete</span>
        </Button>
      </div>
    </Card>
  )
}
