import type { RunInfo } from '../api/types'
import { link, useGet } from '../ui/hooks'
import { usePlace } from '../ui/kept'
import { Button, Choice, Empty, Head, Pending, Table, Tag, When } from '../ui/parts'
import { actionNames, outcomeOf, stops, type Tone } from '../ui/words'
import { Queue } from './queue'
import { askToStart, askToValidate } from './start'

const states: Record<RunInfo['state'], [string, Tone]> = {
  running: ['Running', 'info'],
  challenge: ['Needs you', 'warn'],
  recording: ['Recording', 'bad'],
  paused: ['Paused', 'warn'],
  review: ['In review', 'warn'],
  done: ['Stopped', 'plain'],
}

function standingOf({ state, stopped, outcome, action }: RunInfo): [string, Tone] {
  if (state === 'done' && stopped) return stops[stopped]
  if (state !== 'done' || !outcome) return states[state]
  return outcomeOf(action === 'try-playbook' && outcome === 'success' ? 'done' : outcome)
}

export function Standing({ of }: { of: RunInfo }) {
  const [text, tone] = standingOf(of)
  return (
    <Tag tone={tone}>
      {of.state !== 'done' && <span class="pulse" />}
      {text}
    </Tag>
  )
}

export function Runs() {
  const list = useGet<{ runs: RunInfo[] }>('runs', 2000)
  const [tab, setTab] = usePlace('tab', 'here')
  const runs = tab === 'here' && list.data?.runs
  const tabs: [string, string][] = [
    ['here', 'Started here'],
    ['queue', 'Queue'],
  ]
  return (
    <>
      <Head title="Runs" about="The runs that were started here, and the jobs of the queue.">
        <Button icon="check" onClick={() => askToValidate()}>
          Validate all
        </Button>
        <Button icon="plus" look="primary" onClick={() => askToStart('build')}>
          Build a site
        </Button>
      </Head>
      <div class="tabs">
        <Choice label="Part" options={tabs} value={tab} onChange={setTab} />
      </div>
      {tab === 'queue' ? <Queue /> : <Pending of={list} />}
      {runs && (
        <div class="card">
          {runs.length ? (
            <Table columns={['Run', 'State', '~Started']}>
              {runs.map((run) => (
                <tr key={run.id} class="linked">
                  <td>
                    <a href={link('runs', run.id)}>
                      {actionNames[run.action]} {run.domain && `of ${run.domain}`}
                    </a>
                  </td>
                  <td>
                    <Standing of={run} />
                  </td>
                  <td class="wide muted">
                    <When time={run.startedAt} />
                  </td>
                </tr>
              ))}
            </Table>
          ) : (
            <Empty title="No runs since the server started">
              <p>Build a site, or open one to replay, debug or record it. You can watch any run from here.</p>
            </Empty>
          )}
        </div>
      )}
    </>
  )
}
