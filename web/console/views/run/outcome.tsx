import type { Result, RunInfo } from '../../api/types'
import { adviceAfter } from '../../ui/advice'
import { Card, Facts, Notice } from '../../ui/parts'
import { counted, duration, readable, resultInWords, sentence, stops } from '../../ui/words'

const wait = (seconds: number) =>
  seconds < 90 ? counted(seconds, 'second') : counted(Math.ceil(seconds / 60), 'minute')

function whatWasSent({ committed, outcome }: Result): string {
  if (!committed) return 'Nothing was sent.'
  return ['no_account', 'rate_limited'].includes(outcome) ? 'The form was sent.' : 'The request may have been sent.'
}

export function Outcome({ info, of }: { info: RunInfo; of: Result }) {
  const [words, tone] = info.stopped ? stops[info.stopped] : resultInWords(of, info.action === 'try-playbook')
  const advice = !info.stopped && adviceAfter(of)
  const outputs = Object.entries(of.outputs ?? {})
  return (
    <>
      <Notice tone={info.stopped && of.committed ? 'warn' : tone}>
        <strong>{words}.</strong> {of.reason && !info.stopped && sentence(readable(of.reason))}{' '}
        {of.evidence && <q>{readable(of.evidence)}</q>}
        {!!of.dryRun?.unchecked && (
          <p>{counted(of.dryRun.unchecked, 'later step')} could not be checked without sending.</p>
        )}
        {of.next === 'use_new_password' && <p>The site has mailed a new password. The old one may no longer work.</p>}
        {!!of.retryAfter && <p>Try again in {wait(of.retryAfter)}.</p>}
        {advice && <p>{advice}</p>}
        {of.warnings?.map((warning) => (
          <p key={warning}>{sentence(warning)}</p>
        ))}
        <small>
          {of.outcome !== 'success' && `${whatWasSent(of)} `}
          {of.cache.hits + of.cache.healed
            ? `${counted(of.cache.hits, 'hit')} and ${counted(of.cache.healed, 'heal')} in`
            : 'It took'}{' '}
          {duration(of.durationMs)}.
          {of.evidenceDir && !info.stopped && ` The evidence is on the server, in ${of.evidenceDir}.`}
        </small>
      </Notice>
      {outputs.length > 0 && (
        <Card title="Outputs">
          <div class="pad outputs">
            <Facts of={outputs.map(([name, text]) => [name, text || <i>empty</i>])} />
          </div>
        </Card>
      )}
    </>
  )
}
