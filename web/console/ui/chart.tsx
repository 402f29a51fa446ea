import { useState } from 'preact/hooks'
import { withQuery } from '../api/request'
import type { Log, Period } from '../api/types'
import { type Loaded, useGet } from './hooks'
import { Card, Choice, Pending } from './parts'

const spans = {
  '24 hours': { hours: 1, periods: 24 },
  '7 days': { hours: 6, periods: 28 },
  '30 days': { hours: 24, periods: 30 },
}
type Span = keyof typeof spans

export type LogOverTime = Loaded<Log> & { span: Span; setSpan: (span: Span) => void }

/** useLog loads the decision log, in periods that follow the local clock. */
export function useLog(query: { domain?: string; show?: string; limit: number }): LogOverTime {
  const [span, setSpan] = useState<Span>('30 days')
  const { hours, periods } = spans[span]
  const since = new Date()
  since.setHours(hours * (Math.floor(since.getHours() / hours) - periods + 1), 0, 0, 0)
  return { ...useGet<Log>(withQuery('log', { ...query, hours, periods, since: since.toISOString() })), span, setSpan }
}

const series = ['hits', 'misses', 'heals', 'refusals'] as const

const heightOf = (p: Period) => series.reduce((sum, name) => sum + p[name], 0)

export function Chart({ log }: { log: LogOverTime }) {
  const [pointed, point] = useState<Period>()
  const periods = log.data?.periods ?? []
  const total = (name: (typeof series)[number]) => (pointed ? [pointed] : periods).reduce((sum, p) => sum + p[name], 0)
  const top = Math.max(0, ...periods.map(heightOf))
  const format: Intl.DateTimeFormatOptions =
    log.span === '30 days'
      ? { month: 'short', day: 'numeric' }
      : { weekday: 'short', hour: '2-digit', minute: '2-digit' }
  const label = (p?: Period) => p && new Date(p.start).toLocaleString([], format)
  const options = (Object.keys(spans) as Span[]).map((span): [Span, string] => [span, span])
  return (
    <Card
      title={pointed ? `The gate, ${label(pointed)}` : 'The gate over time'}
      tools={<Choice label="Time span" options={options} value={log.span} onChange={log.setSpan} />}
    >
      <div class="chart">
        <dl class="totals">
          {series.map((name) => (
            <div key={name} class={name}>
              <dt>{name}</dt>
              <dd>{total(name).toLocaleString('en')}</dd>
            </div>
          ))}
        </dl>
        <div class="plot">
          <div
            class="bars"
            role="img"
            aria-label={`Decisions in the last ${log.span}`}
            onPointerLeave={() => point(undefined)}
          >
            {periods.map((p) => (
              <div key={p.start} onPointerEnter={() => point(p)}>
                {series.map(
                  (name) =>
                    p[name] > 0 && <span key={name} class={name} style={{ height: `${(100 * p[name]) / top}%` }} />,
                )}
              </div>
            ))}
          </div>
          {log.data && top === 0 && <p class="none">No decisions in this time.</p>}
          <div class="axis">
            <span>{label(periods[0])}</span>
            <span>{label(periods[periods.length >> 1])}</span>
            <span>{label(periods.at(-1))}</span>
          </div>
        </div>
      </div>
      {log.error && <Pending of={log} />}
    </Card>
  )
}
