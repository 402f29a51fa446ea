// The popup: what there is for the site in the current tab, or the run that concerns it.

import { render } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import type { Kept, Place, Run, Session } from '../types'
import { Offer } from './offer'
import { Header, Icon, Message, Notice } from './parts'
import { Progress } from './progress'
import { counted, relative, sentence } from './words'
import { ask, useStored, useTask } from './worker'

/** After this long, an outcome is no longer what a person opens the popup for. */
const showResultFor = 30 * 60_000

function concerns(run: Run, tabId: number): boolean {
  const here = run.origin === tabId || run.tabs.includes(tabId) || run.loss === 'closed'
  return !run.result || (here && Date.now() - Date.parse(run.began) < showResultFor)
}

/** The debugger's list has the address, which spares a permission to read tabs. */
async function addressOf(tabId: number): Promise<string> {
  return (await chrome.debugger.getTargets()).find((target) => target.tabId === tabId)?.url ?? ''
}

function Popup({ tabId }: { tabId: number }) {
  const kept = useStored<Kept>('local', 'server', 'sync')
  const session = useStored<Session>('session', 'run')
  const [chosen, choose] = useState<string>()
  const [found, setFound] = useState<Place | Error>()
  const run = session?.run && concerns(session.run, tabId) ? session.run : undefined
  // Asking also wakes a worker that was stopped in mid-run.
  useEffect(() => {
    const lookUp = async () => ask('lookUp', chosen ? `https://${chosen}` : await addressOf(tabId))
    lookUp().then(setFound, setFound)
    // Not the form of the page before, even for a moment.
    if (run) return () => setFound(undefined)
  }, [chosen, kept?.sync?.at, !run])
  if (!kept || !session) return null

  return (
    <>
      <Header>
        <button type="button" class="quiet" aria-label="Options" title="Options" onClick={openOptions}>
          <Icon shape="options" />
        </button>
      </Header>
      <main>
        {run ? (
          <Progress run={run} tabId={tabId} />
        ) : !kept.server ? (
          <>
            <Notice tone="plain" title="Connect to your server">
              <p>The scripts come from your own surefoot server. Give its address and token once.</p>
            </Notice>
            <button type="button" class="primary" onClick={openOptions}>
              Open the options
            </button>
          </>
        ) : found instanceof Error ? (
          <Notice tone="bad" title="The script cannot be read">
            <Message text={sentence(found.message)} />
          </Notice>
        ) : found ? (
          <Offer key={found.site} place={found} tabId={tabId} choose={choose} />
        ) : (
          <i class="spinner alone" role="status" aria-label="Loading" />
        )}
      </main>
      {kept.server && !run && <Footer kept={kept} site={found instanceof Error ? undefined : found?.site} />}
    </>
  )
}

function Footer({ kept: { sync }, site }: { kept: Kept; site: string | undefined }) {
  const { busy, error, perform } = useTask()
  const own = sync?.problems?.find((problem) => problem.site === site)
  const trouble = error ?? sync?.error ?? (own && `this site was not updated, as ${own.reason}`)
  const when = sync?.completedAt ? `synced ${relative(sync.completedAt - Date.now())}` : 'never synced'
  return (
    <footer>
      {trouble && !busy && (
        <div class="trouble">
          <Message text={sentence(trouble)} />
        </div>
      )}
      <span>
        {counted(sync?.sites ?? 0, 'site')}, {when}
      </span>
      <button type="button" class="quiet" disabled={!!busy} onClick={() => perform('sync', () => ask('sync'))}>
        {busy ? 'Syncing…' : 'Sync now'}
      </button>
    </footer>
  )
}

const openOptions = () => chrome.runtime.openOptionsPage()

void chrome.tabs.query({ active: true, currentWindow: true }).then(([tab]) => {
  render(<Popup tabId={tab?.id ?? chrome.tabs.TAB_ID_NONE} />, document.body)
})
