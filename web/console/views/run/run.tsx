import type { ComponentChildren } from 'preact'
import { useEffect, useMemo, useRef } from 'preact/hooks'
import { inputQueue } from '../../api/input'
import { isMissing } from '../../api/request'
import { signal } from '../../api/runs'
import type { Progress, RunInfo } from '../../api/types'
import { Decisions, Ruling } from '../../ui/decision'
import { askForm, toast } from '../../ui/dialog'
import { link, useTask } from '../../ui/hooks'
import { Button, Card, Failure, Head, Notice, When } from '../../ui/parts'
import { Words } from '../../ui/steps'
import { actionNames, duration, sentence } from '../../ui/words'
import { Standing } from '../runs'
import { again } from '../start'
import { BatchView } from './batch'
import { Debugger } from './debugger'
import { Outcome } from './outcome'
import { Review } from './review'
import { Screen } from './screen'
import { type Seen, useRun } from './state'

export function Run({ id }: { id: string }) {
  const seen = useRun(id)
  const task = useTask()
  const { info, saved, results } = seen
  const input = useMemo(() => inputQueue(id, (error) => toast(sentence(error.message))), [id])
  const retry = isMissing(seen.error) ? undefined : seen.retry
  if (!info && seen.dropped) return <Notice tone="warn">The server does not answer. The console keeps trying.</Notice>
  if (!info) return seen.error ? <Failure error={seen.error} retry={retry} /> : <p class="loading">Loading…</p>
  // The last keys must reach the page before the run takes it back.
  const send = (action: string) => () => task.run(() => input.flushed().then(() => signal(id, action)))
  const discard = () =>
    askForm('Discard the recording?', {
      verb: 'Discard',
      keep: 'Keep recording',
      danger: true,
      work: () => signal(id, 'cancel'),
      children: <p>Its steps are not kept. To keep them, choose Stop and review.</p>,
    })
  const fellShort = info.state === 'done' && info.outcome !== 'success' && info.outcome !== 'saved'
  const result = seen.batch ? undefined : results[0]
  const scriptId = saved?.scriptId ?? result?.scriptId
  const about = (
    <>
      <Standing of={info} /> Started <When time={info.startedAt} />
    </>
  )
  return (
    <>
      <Head title={`${actionNames[info.action]}${info.domain ? ` of ${info.domain}` : ''}`} about={about}>
        {info.state !== 'done' && info.state !== 'review' && (
          <Button onClick={info.action === 'record' ? discard : send('cancel')}>Cancel run</Button>
        )}
        {info.wantsCode && (
          <Button icon="play" look="primary" onClick={send('hand-back')}>
            Continue
          </Button>
        )}
        {fellShort && again.has(id) && <Button onClick={again.get(id)}>Run again</Button>}
        {info.state === 'recording' && (
          <Button icon="stop" look="primary" onClick={send('stop-record')}>
            Stop and review
          </Button>
        )}
        {info.state === 'done' && info.action === 'try-playbook' && (
          <Button look="primary" onClick={() => history.back()}>
            Back
          </Button>
        )}
        {info.state === 'done' && info.action !== 'try-playbook' && info.domain && (
          <a class="button primary" href={link('sites', info.domain, scriptId ?? '')}>
            {scriptId ? 'Open the script' : 'Open the site'}
          </a>
        )}
      </Head>
      <Failure error={task.error} />
      <Failure error={seen.error} retry={retry} />
      {seen.dropped && (
        <Notice tone="warn">The connection dropped. The run goes on, and the console is rejoining it.</Notice>
      )}
      {info.error && (
        <Notice tone={info.stopped === 'cancelled' ? 'plain' : 'warn'}>
          {sentence(info.error)} {info.action === 'record' && info.stopped && 'Its steps were not saved.'}
        </Notice>
      )}
      {info.state === 'challenge' && (
        <Notice tone="warn">
          The site wants a person.{' '}
          {info.wantsCode
            ? 'Type its code in the page below, and then press Continue. Nothing is sent until you do.'
            : 'Pass its challenge in the page below, and the run goes on.'}
        </Notice>
      )}
      {saved && (
        <Notice tone="good">
          Saved as <q>{saved.scriptName}</q>.{' '}
          {saved.isGolden ? 'It is the golden script.' : 'Debug it, and make it golden to have resets use it.'}
        </Notice>
      )}
      {result && <Outcome info={info} of={result} />}
      <Body info={info} seen={seen} screen={<Screen info={info} picture={seen.picture} send={input.send} />} />
    </>
  )
}

function Body({ info, seen, screen }: { info: RunInfo; seen: Seen; screen: ComponentChildren }) {
  if (seen.batch)
    return <BatchView batch={seen.batch} results={seen.results} screen={info.state !== 'done' && screen} />
  if (seen.review && info.state === 'review') return <Review run={info.id} draft={seen.review} told={seen.edits} />
  if (seen.pauses.length) return <Debugger info={info} pauses={seen.pauses} screen={screen} />
  const changes = seen.progress.flatMap(({ decision: d }) =>
    d?.oldSelector && (d.decision === 'refused' || d.decision === 'resolved') ? [d] : [],
  )
  return (
    <div class={`stage ${info.state}`}>
      <Timeline events={seen.progress} state={info.state} />
      <div class="stack">
        {changes.length > 0 && (
          <Card title="What had changed">
            <Decisions list={changes} />
          </Card>
        )}
        {screen}
      </div>
    </div>
  )
}

function Timeline({ events, state }: { events: Progress[]; state: RunInfo['state'] }) {
  const list = useRef<HTMLDivElement>(null)
  // A step carries the gate's last word on it. Only a refusal, which no step follows, has a line of its own.
  const rows = events.flatMap((event, i) => {
    if (event.decision) return event.decision.decision === 'refused' ? [{ event, ruling: event.decision }] : []
    const before = events[i - 1]?.decision
    return [
      {
        event,
        ruling: event.kind === 'step' && before?.newSelector && before.decision !== 'refused' ? before : undefined,
      },
    ]
  })
  useEffect(() => {
    list.current?.scrollTo(0, list.current.scrollHeight)
  }, [events.length])
  return (
    <Card title="Steps">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <div class="timeline" role="log" aria-label="Progress" tabIndex={0} ref={list}>
        {rows.map(({ event, ruling }, i) => (
          <p key={i} class={`is-${event.kind}`}>
            <Words text={event.kind === 'handover' ? 'your turn' : (event.decision?.intent ?? event.text)} />
            {ruling && <Ruling of={ruling} brief />}
            {event.kind === 'step' && <small>{duration(event.elapsedMs)}</small>}
          </p>
        ))}
        {!events.length && (
          <p class="is-waiting">{state === 'done' ? 'No step was taken.' : 'Waiting for the site to be free…'}</p>
        )}
      </div>
      {state === 'recording' && (
        <p class="card-foot muted">
          Do the flow in the page, until the site says that the mail is on its way. Passwords and challenges are left
          out.
        </p>
      )}
    </Card>
  )
}
