import { useState } from 'preact/hooks'
import { Chart, useLog } from '../ui/chart'
import { Decisions } from '../ui/decision'
import { Card, Choice, Empty, Head } from '../ui/parts'

const limit = 100
const kinds: [string, string][] = [
  ['heal,refused', 'Heals and refusals'],
  ['refused', 'Refusals'],
  ['miss', 'Misses'],
  ['', 'All'],
]

export const DecisionLog = () => (
  <>
    <Head title="Decisions" about="What the gate made of each element, and what the healer did after a miss." />
    <History />
  </>
)

/** History is the decision log of one site, or of all. */
export function History({ domain }: { domain?: string }) {
  const [show, setShow] = useState('heal,refused')
  const log = useLog({ domain, show, limit })
  const list = log.data?.decisions
  return (
    <>
      <Chart log={log} />
      <Card title="Latest decisions" tools={<Choice label="Kind" options={kinds} value={show} onChange={setShow} />}>
        {list?.length === 0 && (
          <Empty title={`None in the last ${log.span}`}>
            <p>When a page changes, the element that was learned shows here beside the one that was found.</p>
          </Empty>
        )}
        {!!list?.length && <Decisions list={list} withSite={!domain} withTime />}
        {list?.length === limit && <p class="card-foot muted">These are the latest {limit}.</p>}
      </Card>
    </>
  )
}
