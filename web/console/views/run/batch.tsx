import type { ComponentChildren } from 'preact'
import type { Batch, Result } from '../../api/types'
import { link } from '../../ui/hooks'
import { Card, Empty, Table, Tag } from '../../ui/parts'
import { counted, duration, readable, resultInWords } from '../../ui/words'

const mostRows = 500

const fits = (result: Result) => result.outcome === 'ready' || result.outcome === 'success'

export function BatchView({ batch, results, screen }: { batch: Batch; results: Result[]; screen: ComponentChildren }) {
  const { total, done, fit, next } = batch
  const rows = results.toReversed().sort((a, b) => +fits(a) - +fits(b))
  const share = (n: number) => ({ width: `${(100 * n) / (total || 1)}%` })
  return (
    <div class={screen ? 'halves' : ''}>
      <Card
        title={`Scripts that fit: ${fit} of ${total}`}
        tools={<span class="muted">{screen && next ? `${done} done, now ${next}` : `${done} done`}</span>}
      >
        <div
          class="progress"
          role="progressbar"
          aria-label="Sites validated"
          aria-valuemax={total}
          aria-valuenow={done}
        >
          <span class="good" style={share(fit)} />
          <span class="bad" style={share(done - fit)} />
        </div>
        {total === 0 && <Empty title="No site has a golden script yet" />}
        {rows.length > 0 && (
          <Table columns={['Site', 'Outcome', '~Gate', '~Time']}>
            {rows.slice(0, mostRows).map((result, i) => {
              const [words, tone] = resultInWords(result)
              return (
                <tr key={i} class="linked">
                  <td>
                    <a href={link('sites', result.site)}>{result.site}</a>
                    {result.reason && <small class="issue">{readable(result.reason)}</small>}
                  </td>
                  <td>
                    <Tag tone={tone}>{words}</Tag>
                  </td>
                  <td class="wide muted figure">
                    {counted(result.cache.hits, 'hit')}
                    {result.cache.healed > 0 && `, ${counted(result.cache.healed, 'heal')}`}
                  </td>
                  <td class="wide muted figure">{duration(result.durationMs)}</td>
                </tr>
              )
            })}
          </Table>
        )}
        {rows.length > mostRows && (
          <p class="card-foot muted">Only {mostRows} are shown, those that do not fit first.</p>
        )}
      </Card>
      {screen}
    </div>
  )
}
