import type { ComponentChildren } from 'preact'
import { useEffect, useMemo, useState } from 'preact/hooks'
import { signal } from '../../api/runs'
import type { Pause, RunInfo } from '../../api/types'
import { Decisions, Ruling } from '../../ui/decision'
import { askForm } from '../../ui/dialog'
import { useTask } from '../../ui/hooks'
import { Button, Card, Choice, Empty, Failure, Table, Tag } from '../../ui/parts'
import { Words } from '../../ui/steps'

type Pane = 'screenshot' | 'snapshot' | 'live'

export function Debugger({ info, pauses, screen }: { info: RunInfo; pauses: Pause[]; screen: ComponentChildren }) {
  // A pick holds until the next pause comes.
  const [picked, pick] = useState<number>()
  useEffect(() => pick(undefined), [pauses.length])
  const [chosen, choose] = useState<Pane>('screenshot')
  const task = useTask()
  // A question is about one pause, and closes if the run goes on from elsewhere.
  const thisPause = useMemo(() => new AbortController(), [pauses.length, info.state])
  useEffect(() => () => thisPause.abort(), [thisPause])
  const [last, shown] = [pauses.at(-1), pauses.at(picked ?? -1)]
  if (!last || !shown) return null
  const pane = info.state === 'challenge' ? 'live' : chosen
  const verdicts = [...(shown.verdicts ?? []), ...(shown.nextVerdicts ?? [])]

  // The buttons stay enabled between pauses, so that they keep the focus.
  function goOn(action: string) {
    if (info.state !== 'paused') return
    const pause = last?.number
    if (!last?.commit) return task.run(() => signal(info.id, action, { pause }))
    return askForm(
      'Make the commit?',
      {
        verb: 'Send it',
        work: () => signal(info.id, action, { pause, commit: true }),
        children: (
          <p>
            The next step is to <Words text={last.next ?? ''} />. It may make {info.domain} send a mail.
          </p>
        ),
      },
      thisPause.signal,
    )
  }
  const tools = info.state !== 'done' && (
    <>
      <Button icon="play" onClick={() => goOn('debug-resume')}>
        Resume
      </Button>
      <Button icon="step" look="primary" onClick={() => goOn('debug-step')}>
        Step
      </Button>
    </>
  )
  const panes: [Pane, string][] = [
    ['screenshot', 'Screenshot'],
    ['snapshot', 'Snapshot'],
    ['live', 'Live'],
  ]
  return (
    <div class="stage">
      <div class="stack">
        <Card title="Steps" tools={tools}>
          <div class="menu">
            {pauses.map((pause, i) => (
              <button key={i} type="button" class="step" aria-current={pause === shown} onClick={() => pick(i)}>
                <span class="number">{pause.steps}</span>
                <Words text={pause.done ?? 'start'} />
                {pause.verdicts?.slice(-1).map((verdict) => (
                  <Ruling key={verdict.intent} of={verdict} brief />
                ))}
              </button>
            ))}
          </div>
          {info.state === 'paused' && (
            <div class="step next" role="status">
              <span class="number">{last.steps + 1}</span>
              <Words text={last.next ?? ''} />
              <Tag tone={last.commit ? 'warn' : 'info'}>{last.commit ? 'next: commit' : 'next'}</Tag>
            </div>
          )}
        </Card>
        <Failure error={task.error} />
        {verdicts.length > 0 && (
          <Card title="The gate's verdicts on this step and the next">
            <Decisions list={verdicts} />
          </Card>
        )}
      </div>
      <div class="stack">
        <Card
          title={`After step ${shown.steps}`}
          tools={<Choice label="View" options={panes} value={pane} onChange={choose} />}
        >
          {pane === 'live' && screen}
          {pane === 'snapshot' && <Snapshot of={shown} />}
          {pane === 'screenshot' && (
            <div class="screen">
              <div class="address">
                <code>{shown.snapshot?.frames[0]?.url}</code>
              </div>
              {shown.screenshot ? (
                <div class="view">
                  <img src={`data:image/png;base64,${shown.screenshot}`} alt={`The page after step ${shown.steps}`} />
                </div>
              ) : (
                <Empty title="The page could not be pictured" />
              )}
            </div>
          )}
        </Card>
      </div>
    </div>
  )
}

const Snapshot = ({ of: { snapshot } }: { of: Pause }) => (
  <>
    <Table columns={['Role', 'Name', 'Value', '~Under', '~CSS']}>
      {snapshot?.elements?.map((element, i) => (
        <tr key={i}>
          <td class="muted">{element.role}</td>
          <td>{element.name ?? element.text}</td>
          <td>{element.value && <code>{element.value}</code>}</td>
          <td class="wide muted">{element.heading}</td>
          <td class="wide muted">
            <code>{element.css}</code>
          </td>
        </tr>
      ))}
    </Table>
    <div class="card-foot">
      <small>Visible text</small>
      <p class="prose">{snapshot?.texts?.map(({ text }) => text).join('\n')}</p>
    </div>
  </>
)
