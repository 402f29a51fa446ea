// The options: the server's address and token, a test of both, and the state of the last sync.

import { render } from 'preact'
import { useState } from 'preact/hooks'
import type { Kept, LastSync, Server } from '../types'
import { Header, Message, Notice } from './parts'
import { counted, relative, sentence } from './words'
import { ask, useStored, useTask } from './worker'

/** The server's own log has the rest. */
const mostProblems = 20

function Options() {
  const kept = useStored<Kept>('local', 'server', 'sync')
  if (!kept) return null
  return (
    <>
      <Header />
      <main>
        <Connection saved={kept.server} />
        {kept.server && <Scripts sync={kept.sync} />}
      </main>
    </>
  )
}

function Connection({ saved }: { saved: Server | undefined }) {
  const [server, setServer] = useState<Server>(saved ?? { address: '', token: '' })
  const [tested, setTested] = useState<number>()
  const { busy, error, perform } = useTask()
  const edit = (field: 'address' | 'token') => (event: Event) => {
    const { value } = event.currentTarget as HTMLInputElement
    setServer((old) => ({ address: old.address, token: old.token, [field]: value }))
    setTested(undefined)
  }
  const submit = (event: SubmitEvent) => {
    event.preventDefault()
    const testing = event.submitter?.id === 'test'
    setTested(undefined)
    void perform(testing ? 'test' : 'save', async () => {
      if (!testing) return setServer(await ask('save', server))
      const answer = await ask('test', server)
      setServer(answer.server)
      setTested(answer.sites)
    })
  }
  return (
    <form class="card" onSubmit={submit} autocomplete="off">
      <hgroup>
        <h1>Server</h1>
        <Message text="Scripts come from your own `surefoot serve`. It is never told which site you are on, or who you are." />
      </hgroup>
      <label>
        Address
        <input
          name="address"
          required
          spellcheck={false}
          placeholder="http://127.0.0.1:7411"
          value={server.address}
          onInput={edit('address')}
        />
      </label>
      <label>
        Token
        <input name="token" type="password" required value={server.token} onInput={edit('token')} />
        <span class="hint">
          The value of <code>SUREFOOT_EXT_TOKEN</code> on the server. It can only read scripts.
        </span>
      </label>
      {server.exposed && (
        <Notice tone="warn" title="This address is not encrypted">
          <p>Others on the network could read the token and alter the scripts. Use https.</p>
        </Notice>
      )}
      {error && (
        <Notice tone="bad" title="That did not work">
          <Message text={sentence(error)} />
        </Notice>
      )}
      {tested !== undefined && (
        <Notice tone="good" title="The address and the token work">
          <p>The server has {counted(tested, 'site')}.</p>
        </Notice>
      )}
      <div class="buttons">
        <button type="submit" class="primary" disabled={!!busy}>
          {busy === 'save' ? 'Syncing…' : 'Save and sync'}
        </button>
        <button type="submit" id="test" disabled={!!busy}>
          {busy === 'test' ? 'Testing…' : 'Test'}
        </button>
      </div>
    </form>
  )
}

function Scripts({ sync }: { sync: LastSync | undefined }) {
  const { busy, error, perform } = useTask()
  const failure = error ?? sync?.error
  const problems = sync?.problems ?? []
  const ago = (at: number | undefined) => (at ? relative(at - Date.now()) : 'never')
  return (
    <section class="card">
      <hgroup>
        <h1>Last sync</h1>
        <p>Changed sites are downloaded every 30 minutes. The copy works while the server is away.</p>
      </hgroup>
      <dl class="figures">
        {Object.entries({
          Sites: sync?.sites ?? 0,
          Downloaded: sync?.downloaded ?? 0,
          Dropped: sync?.dropped ?? 0,
          Completed: ago(sync?.completedAt),
        }).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {failure && (
        <Notice tone="bad" title={`The sync failed ${ago(sync?.at ?? Date.now())}`}>
          <Message text={sentence(failure) + (sync?.sites ? ' The last good copy is still in use.' : '')} />
        </Notice>
      )}
      {problems.length > 0 && (
        <Notice tone="warn" title={`${counted(problems.length, 'site')} could not be updated`}>
          {problems.slice(0, mostProblems).map(({ site, reason, kept }) => (
            <p key={site}>
              <b>{site}</b> {sentence(reason)} {kept && 'Its last good copy is still in use.'}
            </p>
          ))}
        </Notice>
      )}
      <div class="buttons">
        <button type="button" disabled={!!busy} onClick={() => perform('sync', () => ask('sync'))}>
          {busy ? 'Syncing…' : 'Sync now'}
        </button>
      </div>
    </section>
  )
}

render(<Options />, document.body)
