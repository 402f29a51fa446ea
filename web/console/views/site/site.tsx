import { useState } from 'preact/hooks'
import { Problem, withQuery } from '../../api/request'
import type { Site, Summary } from '../../api/types'
import { Diagnosed } from '../../ui/decision'
import { link, useGet, useTask } from '../../ui/hooks'
import { Icon } from '../../ui/icon'
import { Button, Card, Choice, Empty, Failure, Head, Health, Notice, Pending, When } from '../../ui/parts'
import { counted } from '../../ui/words'
import { History } from '../decisions'
import { askToStart } from '../start'
import { Annotations } from './annotations'
import { changeScript, ScriptCard } from './script'

type Tab = 'scripts' | 'decisions' | 'annotations'

export function SiteView({ domain, scriptId }: { domain: string; scriptId?: string }) {
  const loaded = useGet<Site>(withQuery('action-cache', { domain }))
  const [tab, setTab] = useState<Tab>('scripts')
  const unknown = loaded.error instanceof Problem && loaded.error.status === 404
  const site = unknown ? { domain, scripts: [], trash: [], annotation: {} } : loaded.data
  const golden = site?.scripts.find((script) => script.isGolden)
  const notes = site?.annotation.notes ?? []
  const diagnosis = notes.findLast((note) => note.diagnosis)?.diagnosis
  // The key alone would lose the scheme.
  const home =
    golden && URL.canParse(golden.entryUrl) && new URL(golden.entryUrl).host.replace(/^www\./, '') === domain
      ? new URL(golden.entryUrl).origin
      : domain
  const about = [
    site?.serviceName !== domain && site?.serviceName,
    site?.hosts && `Also trusts ${site.hosts.join(', ')}`,
  ]
  const tabs: [Tab, preact.ComponentChildren][] = [
    ['scripts', 'Scripts'],
    ['decisions', 'Decisions'],
    ['annotations', <>Annotations {notes.length > 0 && <span class="count">{notes.length}</span>}</>],
  ]
  return (
    <>
      <Head title={domain} about={about.filter(Boolean).join(' · ')}>
        <Button icon="record" onClick={() => askToStart('record', home)}>
          Record
        </Button>
        <Button icon="plus" onClick={() => askToStart('build', home)}>
          Build
        </Button>
      </Head>
      {!unknown && <Pending of={loaded} />}
      {site && (
        <>
          {diagnosis && golden?.consecutiveFailures !== 0 && (
            <Notice tone="warn">
              <Diagnosed of={diagnosis} />
            </Notice>
          )}
          <div class="tabs">
            <Choice label="Part" options={tabs} value={tab} onChange={setTab} />
          </div>
          {tab === 'scripts' && <Scripts site={site} scriptId={scriptId} reload={loaded.reload} />}
          {tab === 'decisions' && <History domain={domain} />}
          {tab === 'annotations' && <Annotations site={site} reload={loaded.reload} />}
        </>
      )}
    </>
  )
}

function Scripts({ site, scriptId, reload }: { site: Site; scriptId?: string; reload: () => void }) {
  const task = useTask()
  const { scripts, trash } = site
  const chosen = scripts.find((s) => s.scriptId === scriptId) ?? scripts.find((s) => s.isGolden) ?? scripts[0]
  const restore = (script: Summary) => task.run(() => changeScript(script, 'restore').then(reload))
  return (
    <div class={chosen || trash.length ? 'split' : ''}>
      <div class="stack">
        {chosen && (
          <nav class="card menu" aria-label="Scripts">
            {scripts.map((script) => (
              <a
                key={script.scriptId}
                href={link('sites', site.domain, script.scriptId)}
                aria-current={script === chosen}
              >
                <strong>
                  {script.scriptName}
                  {script.isGolden && (
                    <span class="gold" role="img" aria-label="golden" title="Golden">
                      <Icon name="star" />
                    </span>
                  )}
                </strong>
                <span class="row between">
                  <small>{script.totalRuns ? counted(script.totalRuns, 'run') : 'not run yet'}</small>
                  <Health score={script.health} />
                </span>
              </a>
            ))}
          </nav>
        )}
        {trash.length > 0 && (
          <Card title="Trash">
            <ul class="lines">
              {trash.map((script) => (
                <li key={script.deletedAt} class="row between">
                  <div>
                    {script.scriptName}
                    <small>
                      deleted <When time={script.deletedAt} />
                    </small>
                  </div>
                  <Button onClick={() => restore(script)}>Restore</Button>
                </li>
              ))}
            </ul>
          </Card>
        )}
        <Failure error={task.error} />
      </div>
      {chosen ? (
        <ScriptCard key={chosen.scriptId} script={chosen} reload={reload} />
      ) : (
        <div class="card">
          <Empty title="This site has no script">
            <p>Build one, or record the flow yourself if the rules cannot find it.</p>
          </Empty>
        </div>
      )}
    </div>
  )
}
