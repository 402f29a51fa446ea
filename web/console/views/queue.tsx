import { call, withQuery } from '../api/request'
import type { Result } from '../api/types'
import { askForm } from '../ui/dialog'
import { link, useGet } from '../ui/hooks'
import { usePlace } from '../ui/kept'
import { Button, Card, Choice, Empty, Pending, Table, Tag, When } from '../ui/parts'
import { counted, readable, resultInWords, sentence, type Tone } from '../ui/words'

interface Job {
  id: string
  state: 'queued' | 'running' | 'done' | 'cancelled'
  site: string
  attempts: number
  createdAt: string
  endedAt?: string
  result?: Result
}

interface Page {
  off?: string
  stats: { queued: number; running: number; lastHour: Record<string, number> | null }
  jobs: Job[]
}

const limit = 50

function standingOf(job: Job): [string, Tone] {
  // A job does not say whether it is a reset or a named flow.
  if (job.result) return resultInWords(job.result, true)
  return job.state === 'running' ? ['Running', 'info'] : ['Waiting', 'plain']
}

export function Queue() {
  const [ended, setEnded] = usePlace('queue-ended', false)
  const page = useGet<Page>(withQuery('queue', { ended: String(ended), limit }), 3000)
  const { off, stats, jobs } = page.data ?? {}
  const lastHour = Object.values(stats?.lastHour ?? {}).reduce((sum, n) => sum + n, 0)
  const cancel = (job: Job) =>
    askForm('Cancel the job?', {
      verb: 'Cancel the job',
      keep: 'Leave it',
      danger: true,
      work: () => call('DELETE', `queue/${job.id}`).finally(page.reload),
      children: <p>Nothing is sent to {job.site} for it.</p>,
    })
  const kinds: [boolean, string][] = [
    [false, 'To do'],
    [true, 'Ended'],
  ]
  const tools = stats && !off && (
    <>
      <span class="muted">
        {stats.queued.toLocaleString('en')} waiting, {stats.running} running, {lastHour.toLocaleString('en')} ended in
        the last hour
      </span>
      <Choice label="Jobs" options={kinds} value={ended} onChange={setEnded} />
    </>
  )
  return (
    <Card title="Queue" tools={tools}>
      <Pending of={page} />
      {jobs?.length === 0 && (
        <Empty title={off ? 'This server has no queue' : ended ? 'No job has ended lately' : 'No job is waiting'}>
          <p>{off ? sentence(off) : 'Other programs add jobs through the API.'}</p>
        </Empty>
      )}
      {!!jobs?.length && (
        <Table columns={['Site', 'State', '~Tries', ended ? '~Ended' : '~Added']}>
          {jobs.map((job) => {
            const [words, tone] = standingOf(job)
            return (
              <tr key={job.id}>
                <td>
                  <a href={link('sites', job.site)}>{job.site}</a>
                  {job.state === 'done' && job.result?.reason && (
                    <small class="issue">{readable(job.result.reason)}</small>
                  )}
                </td>
                <td>
                  <div class="row">
                    <Tag tone={tone}>{words}</Tag>
                    {job.state === 'queued' && (
                      <Button look="quiet" onClick={() => cancel(job)}>
                        Cancel
                      </Button>
                    )}
                  </div>
                </td>
                <td class="wide muted figure">{job.attempts}</td>
                <td class="wide muted figure">
                  <When time={job.endedAt ?? job.createdAt} />
                </td>
              </tr>
            )
          })}
        </Table>
      )}
      {jobs?.length === limit && (
        <p class="card-foot muted">
          These are the {ended ? 'latest' : 'first'} {counted(limit, 'job')}.
        </p>
      )}
    </Card>
  )
}
