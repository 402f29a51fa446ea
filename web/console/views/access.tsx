import { session } from '../api/request'
import { link, useGet, useTask } from '../ui/hooks'
import { Button, Card, Empty, Failure, Head, Pending, Table, Tag, When } from '../ui/parts'
import { spaced } from '../ui/words'
import { enrol } from './stepup'

interface Entry {
  time: string
  client: string
  action: string
  site?: string
  scriptId?: string
  steppedUp?: boolean
  status?: number
}

export function Access() {
  const access = useGet<{ enrolled: boolean; client: string; version: string }>('access')
  const audit = useGet<{ entries: Entry[] }>('audit?limit=200')
  const task = useTask()
  const setUp = () =>
    task.run(async () => {
      const grant = await enrol()
      if (grant) session.setGrant(grant)
      access.reload()
      audit.reload()
    })
  const { data } = access
  return (
    <>
      <Head title="Access" about={data && `You are signed in from ${data.client}, to surefoot ${data.version}.`} />
      <Pending of={access} />
      <Failure error={task.error} />
      {data && (
        <Card
          title="Authenticator"
          tools={
            <>
              <Tag tone={data.enrolled ? 'good' : 'warn'}>{data.enrolled ? 'set up' : 'not set up'}</Tag>
              <Button look={data.enrolled ? undefined : 'primary'} onClick={setUp}>
                {data.enrolled ? 'Replace' : 'Set up'}
              </Button>
            </>
          }
        >
          <p class="pad muted">
            A fresh code is asked for when you delete something, come from a new address, or make many changes in a
            minute.
            {data.enrolled || ' Until one is set up, anyone who has the token can set up theirs.'}
          </p>
        </Card>
      )}
      <Card title="Audit log">
        <Pending of={audit} />
        {audit.data?.entries.length === 0 && <Empty title="Nothing has been changed yet" />}
        {!!audit.data?.entries.length && (
          <Table columns={['Action', 'Site', '~Script', '~From', 'When']}>
            {audit.data.entries.map((entry, i) => (
              <tr key={i}>
                <td>
                  <div class="row">
                    {spaced(entry.action)}
                    {entry.status && <Tag tone="bad">refused, {entry.status}</Tag>}
                    {entry.steppedUp && <Tag>with a code</Tag>}
                  </div>
                </td>
                <td>{entry.site && <a href={link('sites', entry.site)}>{entry.site}</a>}</td>
                <td class="wide muted">{entry.scriptId && <code>{entry.scriptId.slice(0, 8)}</code>}</td>
                <td class="wide muted">{entry.client}</td>
                <td class="muted">
                  <When time={entry.time} />
                </td>
              </tr>
            ))}
          </Table>
        )}
      </Card>
    </>
  )
}
