import { useEffect, useRef } from 'preact/hooks'
import { signal } from '../../api/runs'
import type { Progress, Result, RunInfo } from '../../api/types'
import { Decisions, Ruling } from '../../ui/decision'
import { link, useTask } from '../../ui/hooks'
import { Button, Card, Failure, Head, Notice, When } from '../../ui/parts'
import { Words } from '../../ui/steps'
import { actionNames, counted, duration, outcomeOf, readable, sentence } from '../../ui/words'
import { Standing } from '../runs'
import { BatchView } from './batch'
import { Debugger } from './debugger'
import { Review } from './review'
import { Screen } from './screen'
import { type Seen, useRun } from './state'

export function Run({ id }: { id: string }) {
  const seen = useRun(id)
  const task = useTask()
  const { info, saved, results } = seen
  if (!info) return seen.error ? <Failure error={seen.error} /> : <p class="loading">Loading…</p>
  const send = (action: string) => () => task.run(() => signal(id, action))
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
        {info.state !== 'done' && info.state !== 'review' && <Button onClick={send('cancel')}>Cancel run</Button>}
        {info.state === 'recording' && (
          <Button icon="stop" look="primary" onClick={send('stop-record')}>
            Stop and review
          </Button>
        )}
        {info.state === 'done' && info.domain && (
          <a class="button primary" href={link('sites', info.domain, scriptId ?? '')}>
            {scriptId ? 'Open the script' : 'Open the site'}
          </a>
        )}
      </Head>
      <Failure error={task.error ?? seen.error} />
      {seen.dropped && (
        <Notice tone="warn">The connection dropped. The run goes on, and the console is rejoining it.</Notice>
      )}
      {info.error && <Notice tone="warn">{sentence(info.error)}</Notice>}
      {info.state === 'challenge' && (
        <Notice tone="warn">The site wants a person. Pass its challenge in the page below, and the run goes on.</Notice>
      )}
      {saved && (
        <Notice tone="good">
          Saved as <q>{saved.scriptName}</q>.{' '}
          {saved.isGolden ? 'It is the golden script.' : 'Debug it, and make it golden to have resets use it.'}
        </Notice>
      )}
      {result && <Outcome of={result} />}
      <Body info={info} seen={seen} />
    </>
  )
}

function Body({ info, seen }: { info: RunInfo; seen: Seen }) {
  const screen = <Screen info={info} picture={seen.picture} />
  if (seen.batch)
    return <BatchView batch={seen.batch} results={seen.results} screen={info.state !== 'done' && screen} />
  if (seen.review && info.state === 'review') return <Review run={info.id} draft={seen.review} />
  if (seen.pauses.length) return <Debugger info={info} pauses={seen.pauses} screen={screen} />
  const changes = seen.progress.flatMap(({ decision: d }) =>
    d && (d.decision === 'refused' || (d.decision === 'resolved' && d.oldSelector)) ? [d] : [],
  )
  return (
    <div class={`stage ${info.state}`}>
      <Timeline events={seen.progress} recording={info.state === 'recording'} />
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

function Outcome({ of }: { of: Result }) {
  const [words, tone] = outcomeOf(of.outcome)
  return (
    <Notice tone={tone}>
      <strong>{words}.</strong> {of.reason && sentence(readable(of.reason))}{' '}
      {of.evidence && <q>{readable(of.evidence)}</q>}
      {of.next === 'use_new_password' && <p>The site has mailed a new password. The old one may no longer work.</p>}
      {of.reasonCode === 'private_address' && <p>To reach such addresses, start the server with --allow-private.</p>}
      {of.diagnosis && <p>{of.diagnosis.recommendation}</p>}
      {of.warnings?.map((warning) => (
        <p key={warning}>{sentence(warning)}</p>
      ))}
      <small>
        {of.outcome !== 'success' && (of.committed ? 'The request may have been sent. ' : 'Nothing was sent. ')}
        {of.cache.hits + of.cache.healed
          ? `${counted(of.cache.hits, 'hit')} and ${counted(of.cache.healed, 'heal')} in`
          : 'It took'}{' '}
        {duration(of.durationMs)}.{of.evidenceDir && ` The evidence is on the server, in ${of.evidenceDir}.`}
      </small>
    </Notice>
  )
}

function Timeline({ events, recording }: { events: Progress[]; recording: boolean }) {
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
            <Words text={event.decision?.intent ?? event.text} />
            {ruling && <Ruling of={ruling} brief />}
            {event.kind === 'step' && <small>{duration(event.elapsedMs)}</small>}
          </p>
        ))}
        {!events.length && <p class="is-waiting">Waiting for the site to be free…</p>}
      </div>
      {recording && (
        <p class="card-foot muted">
          Do the flow in the page, until the site says that the mail is on its way. Passwords and challenges are left
          out.
        </p>
      )}
    </Card>
  )
}
