import type { PastRun } from '../api/types'
import { Empty, Table, Tag, When } from './parts'
import { outcomeOf, readable, sentence, siteOutcomeOf } from './words'

/** Outcomes draws a site's latest runs as dots, the latest on the right. */
export function Outcomes({ latestFirst }: { latestFirst: string[] }) {
  const all = latestFirst.map(siteOutcomeOf)
  const label = `Latest first: ${all.map(([words]) => words).join(', ')}`
  return (
    <span class="outcomes" role="img" aria-label={label} title={label}>
      {all.toReversed().map(([, tone], i) => (
        <span key={i} class={tone} />
      ))}
    </span>
  )
}

export const PastRuns = ({ runs }: { runs: PastRun[] }) =>
  runs.length ? (
    <Table columns={['Outcome', 'Reason', '~When']}>
      {runs.map((run) => {
        const [words, tone] = outcomeOf(run.playbook && run.outcome === 'success' ? 'done' : run.outcome)
        return (
          <tr key={run.runId}>
            <td>
              <div class="row">
                <Tag tone={tone}>{words}</Tag>
                {run.dryRun && <Tag>dry run</Tag>}
              </div>
            </td>
            <td class="breaks">{run.reason && sentence(readable(run.reason))}</td>
            <td class="wide muted figure">
              <When time={run.time} />
            </td>
          </tr>
        )
      })}
    </Table>
  ) : (
    <Empty title="No run is on record">
      <p>Runs show here, wherever they were started.</p>
    </Empty>
  )
