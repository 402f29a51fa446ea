import { useEffect, useState } from 'preact/hooks'
import { withQuery } from '../api/request'
import { link, useGet, useSettled } from '../ui/hooks'
import { usePlace } from '../ui/kept'
import { Button, Card, Choice, Empty, Pending, Table, Tag, When } from '../ui/parts'
import { Search } from '../ui/search'
import { spaced } from '../ui/words'

interface Entry {
  time: string
  source?: string
  client: string
  action: string
  site?: string
  changes?: { what: string; from?: string; to?: string }[]
  steppedUp?: boolean
  status?: number
}

const limit = 50
const sources: [string, string][] = [
  ['', 'All'],
  ['server', 'Server'],
  ['command', 'Commands'],
  ['run', 'Runs'],
]

/** AuditLog is that of one site, or of all. It is read again when `version` changes. */
export function AuditLog({ domain, version }: { domain?: string; version?: unknown }) {
  const [typed, setTyped] = usePlace('audit-search', '')
  const [source, setSource] = usePlace('audit-source', '')
  const search = useSettled(typed.trim())
  const filter = withQuery('audit', { domain, source, search, limit })
  // The cursors of the pages before this one hold only for their filter.
  const [paging, setPaging] = useState({ filter, cursors: [] as string[] })
  const cursors = paging.filter === filter ? paging.cursors : []
  const log = useGet<{ entries: Entry[]; next?: string }>(
    withQuery('audit', { domain, source, search, limit, cursor: cursors.at(-1) }),
  )
  useEffect(() => {
    if (log.data) log.reload()
  }, [version])
  const { entries, next } = log.data ?? {}
  function turnTo(cursors: string[]) {
    setPaging({ filter, cursors })
    scrollTo(0, 0)
  }
  const tools = (
    <>
      <Search label="Search the log" value={typed} onChange={setTyped} />
      <Choice label="Source" options={sources} value={source} onChange={setSource} />
    </>
  )
  return (
    <Card title="Audit log" tools={tools}>
      <Pending of={log} />
      {entries?.length === 0 && (
        <Empty title={search || source ? 'No entry matches' : 'Nothing has been changed yet'} />
      )}
      {!!entries?.length && (
        <Table columns={['Action', ...(domain ? [] : ['Site']), '~By', '~When']}>
          {entries.map((entry, i) => (
            <Row key={i} entry={entry} withSite={!domain} />
          ))}
        </Table>
      )}
      {(next || cursors.length > 0) && (
        <div class="card-foot row between">
          <Button disabled={!cursors.length} onClick={() => turnTo(cursors.slice(0, -1))}>
            Newer
          </Button>
          <span class="muted">Page {cursors.length + 1}</span>
          <Button disabled={!next} onClick={() => next && !cursors.includes(next) && turnTo([...cursors, next])}>
            Older
          </Button>
        </div>
      )}
    </Card>
  )
}

const Row = ({ entry, withSite }: { entry: Entry; withSite: boolean }) => (
  <tr class="audited">
    <td>
      <div class="row">
        <strong>{spaced(entry.action)}</strong>
        {entry.status && <Tag tone="bad">refused, {entry.status}</Tag>}
        {entry.steppedUp && <Tag>with a code</Tag>}
      </div>
      {entry.changes?.map(({ what, from, to }, i) => (
        <p key={i} class="change">
          <span class="muted">{what}:</span> {from ? <del>{from}</del> : <i>none</i>} →{' '}
          {to ? <ins>{to}</ins> : <i>none</i>}
        </p>
      ))}
    </td>
    {withSite && <td>{entry.site && <a href={link('sites', entry.site)}>{entry.site}</a>}</td>}
    <td class="wide muted">
      {entry.source === 'run' ? 'a run' : entry.client}
      {entry.source === 'command' && <small>command line</small>}
    </td>
    <td class="wide muted figure">
      <When time={entry.time} />
    </td>
  </tr>
)
