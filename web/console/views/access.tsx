import { session } from '../api/session'
import { useGet, useTask } from '../ui/hooks'
import { Button, Card, Failure, Head, Pending, Tag } from '../ui/parts'
import { AuditLog } from './audit'
import { enrol } from './stepup'

export function Access() {
  const access = useGet<{ enrolled: boolean; client: string; version: string }>('access')
  const task = useTask()
  const setUp = () =>
    task.run(async () => {
      session.grant = (await enrol()) ?? session.grant
      access.reload()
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
      <AuditLog version={task.busy} />
    </>
  )
}
