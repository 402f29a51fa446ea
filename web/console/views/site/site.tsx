import { isMissing, withQuery } from '../../api/request'
import type { Site, Summary } from '../../api/types'
import { Diagnosed } from '../../ui/decision'
import { go, link, useGet, useTask } from '../../ui/hooks'
import { Icon } from '../../ui/icon'
import { useDrafts, usePlace } from '../../ui/kept'
import { PastRuns } from '../../ui/outcomes'
import { Button, Card, Choice, Empty, Failure, Head, Health, Notice, Pending, Tag, When } from '../../ui/parts'
import { counted, healthTone, readable, sentence, urlIn } from '../../ui/words'
import { AuditLog } from '../audit'
import { History } from '../decisions'
import { askToStart, askToValidate } from '../start'
import { Annotations, annotationDrafts } from './annotations'
import { changeScript, ScriptCard } from './script'

type Tab = 'scripts' | 'runs' | 'decisions' | 'annotations' | 'changes'

export function SiteView({ domain, scriptId }: { domain: string; scriptId?: string }) {
  const loaded = useGet<Site>(withQuery('action-cache', { domain }))
  const [tab, setTab] = usePlace<Tab>('tab', 'scripts')
  const unsaved = annotationDrafts(domain).some(useDrafts())
  const unknown = isMissing(loaded.error)
  const site: Site | undefined = unknown ? { domain, scripts: [], trash: [], history: [], annotation: {} } : loaded.data
  const golden = site?.scripts.find((script) => script.isGolden)
  const notes = site?.annotation.notes ?? []
  // The key alone would lose the scheme.
  const entry = urlIn((golden ?? site?.trash[0])?.entryUrl ?? '')
  const home = entry?.host.replace(/^www\./, '') === domain ? entry.origin : domain
  const about = [
    unknown && 'Nothing is known of this site yet',
    site?.serviceName !== domain && site?.serviceName,
    site?.hosts && `Also trusts ${site.hosts.join(', ')}`,
  ]
  const tabs: [Tab, preact.ComponentChildren][] = [
    ['scripts', 'Scripts'],
    ['runs', 'Runs'],
    ['decisions', 'Decisions'],
    [
      'annotations',
      <>
        Annotations {notes.length > 0 && <span class="count">{notes.length}</span>}{' '}
        {unsaved && <Tag tone="warn">not saved</Tag>}
      </>,
    ],
    ['changes', 'Changes'],
  ]
  return (
    <>
      <Head title={domain} about={about.filter(Boolean).join(' · ')}>
        {site?.health && (
          <span class="row score">
            <span class="muted">Health</span> <Health score={site.health.health} />
          </span>
        )}
        {golden && (
          <Button icon="check" onClick={() => askToValidate([domain])}>
            Validate
          </Button>
        )}
        <Button icon="record" onClick={() => askToStart('record', { site: home })}>
          Record
        </Button>
        <Button icon="plus" onClick={() => askToStart('build', { site: home })}>
          Build
        </Button>
      </Head>
      {!unknown && <Pending of={loaded} />}
      {site && (
        <>
          <Trouble site={site} />
          <div class="tabs">
            <Choice label="Part" options={tabs} value={tab} onChange={setTab} />
          </div>
          {tab === 'scripts' && <Scripts site={site} scriptId={scriptId} reload={loaded.reload} />}
          {tab === 'runs' && (
            <Card title="Latest runs">
              <PastRuns runs={site.history} />
            </Card>
          )}
          {tab === 'changes' && <AuditLog domain={domain} />}
          {tab === 'decisions' && <History domain={domain} />}
          {tab === 'annotations' && (
            <Annotations site={site} update={(annotation) => loaded.set({ ...site, annotation })} />
          )}
        </>
      )}
    </>
  )
}

/** Trouble says why the site is failing, if it is. For one that was never learned, that is its last run's reason. */
function Trouble({ site: { health, trash, history, annotation } }: { site: Site }) {
  const unlearned = !health && !trash.length
  const noted = annotation.notes?.findLast((note) => note.diagnosis)?.diagnosis
  const reason = unlearned ? (history[0] ? history[0].reason : noted?.issue) : health?.reason
  const diagnosis = noted?.issue === reason && noted
  if (!reason) return null
  return (
    <Notice tone={health && healthTone(health.health) === 'bad' ? 'bad' : 'warn'}>
      {diagnosis ? <Diagnosed of={diagnosis} /> : <strong>{sentence(readable(reason))}</strong>}
      {health?.deletedAt && <p>After three failures in a row its script went to the trash.</p>}
    </Notice>
  )
}

function Missing({ id, trash }: { id: string; trash: Summary[] }) {
  const deleted = trash.find((script) => script.scriptId.startsWith(id))
  return (
    <div class="card">
      <Empty title={deleted ? 'That script is in the trash' : 'This site has no such script'}>
        <p>
          {deleted ? (
            <>
              Restore <q>{deleted.scriptName}</q> to see it.
            </>
          ) : (
            <>
              No script has the id <code>{id.slice(0, 40)}</code>.
            </>
          )}
        </p>
      </Empty>
    </div>
  )
}

function Scripts({ site, scriptId, reload }: { site: Site; scriptId?: string; reload: () => void }) {
  const task = useTask()
  const { scripts, trash } = site
  const chosen = scriptId
    ? (scripts.find((s) => s.scriptId === scriptId) ?? scripts.find((s) => s.scriptId.startsWith(scriptId)))
    : (scripts.find((s) => s.isGolden) ?? scripts[0])
  const hasNamesake = (script: Summary) => scripts.some((s) => s !== script && s.scriptName === script.scriptName)
  const restore = (script: Summary) => task.run(() => changeScript(script, 'restore').then(reload))
  return (
    <div class={scripts.length || trash.length ? 'split' : ''}>
      <div class="stack">
        {scripts.length > 0 && (
          <nav class="card menu" aria-label="Scripts">
            {scripts.map((script) => (
              <a
                key={script.scriptId}
                href={link('sites', site.domain, script.scriptId)}
                aria-current={script === chosen}
              >
                <strong>
                  {script.scriptName}
                  {hasNamesake(script) && ` (${script.scriptId.slice(0, 8)})`}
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
        <ScriptCard
          key={chosen.scriptId}
          script={chosen}
          others={scripts.filter((s) => s !== chosen)}
          reload={reload}
          onDelete={() => go('sites', site.domain)}
        />
      ) : scriptId ? (
        <Missing id={scriptId} trash={trash} />
      ) : (
        <div class="card">
          <Empty title="This site has no script">
            <p>
              {trash.length ? 'Restore one from the trash, build another' : 'Build one'}, or record the flow yourself if
              the rules cannot find it.
            </p>
          </Empty>
        </div>
      )}
    </div>
  )
}
