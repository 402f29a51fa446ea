// The dialogs that start a run.
import { useState } from 'preact/hooks'
import { start } from '../api/runs'
import type { Action } from '../api/types'
import { askForm } from '../ui/dialog'
import { go } from '../ui/hooks'
import { Field } from '../ui/parts'
import { counted } from '../ui/words'

// Kept for the next dialog, and gone when the page is.
let lastIdentity = ''

const texts = {
  build: [
    'Build a script',
    'Build',
    'surefoot finds the reset form by itself, asks for the mail, and keeps the steps once the site confirms.',
  ],
  record: [
    'Record a script',
    'Record',
    'You do the flow in a live view, up to the request for the mail. You review the steps before they are saved.',
  ],
  replay: [
    'Replay the script',
    'Replay',
    'Each element is checked before it is used, and found again if it has moved.',
  ],
  'replay-debug': [
    'Debug the script',
    'Debug',
    'The replay pauses after each step, and asks before it sends anything.',
  ],
} as const

const Identity = () => (
  <Field label="Identity" hint="The address or user name of your own account. It is not stored.">
    <input name="identity" defaultValue={lastIdentity} autocomplete="off" spellcheck={false} required />
  </Field>
)

function valuesIn(text: string): Record<string, string> {
  const pairs = text.split('\n').filter((line) => line.trim())
  if (pairs.some((pair) => !pair.includes('='))) throw new Error('a value has no name; write each as NAME=text')
  return Object.fromEntries(
    pairs.map((pair) => [pair.slice(0, pair.indexOf('=')).trim(), pair.slice(pair.indexOf('=') + 1)]),
  )
}

export function askToStart(action: Exclude<Action, 'batch-validate'>, site = '', scriptId?: string) {
  const [title, verb, about] = texts[action]
  return askForm(title, {
    verb,
    async work({ domain = site, identity = '', values = '', hosts = '', locale, dryRun, paced }) {
      const allowHosts = hosts.split(/[\s,]+/).filter(Boolean)
      const order = {
        domain,
        scriptId,
        identity,
        values: valuesIn(values),
        allowHosts,
        locale,
        dryRun: !!dryRun,
        paced: !!paced,
      }
      const id = await start(action, order)
      lastIdentity = identity
      go('runs', id)
    },
    children: (
      <>
        <p class="muted">{about}</p>
        {!scriptId && (
          <Field label="Site" hint="A domain, or the URL of its reset page.">
            <input
              name="domain"
              defaultValue={site}
              placeholder="example.com"
              autocomplete="off"
              spellcheck={false}
              required
            />
          </Field>
        )}
        <Identity />
        {(action === 'build' || action === 'replay') && (
          <label class="check">
            <input type="checkbox" name="dryRun" />
            Dry run: stop before anything is sent
          </label>
        )}
        <details class="more">
          <summary>More options</summary>
          <div class="stack">
            <Field label="Further values" hint="One NAME=text on each line, for fields such as a date of birth.">
              <textarea name="values" rows={2} />
            </Field>
            {action !== 'record' && (
              <Field label="Allowed hosts" hint="Hosts outside the site's domain that may see the identity.">
                <input name="hosts" />
              </Field>
            )}
            <Field label="Browser language">
              <input name="locale" placeholder="en-US" />
            </Field>
            {action === 'replay' && (
              <label class="check">
                <input type="checkbox" name="paced" />
                Keep the recorded pauses
              </label>
            )}
          </div>
        </details>
      </>
    ),
  })
}

function Sending() {
  const [send, setSend] = useState(false)
  return (
    <>
      <label class="check">
        <input type="checkbox" name="send" checked={send} onChange={() => setSend(!send)} />
        Make the commit too, which sends a mail for each site
      </label>
      {send && <Identity />}
    </>
  )
}

/** askToValidate takes the sites to validate. None stands for all. */
export const askToValidate = (domains?: string[]) =>
  askForm(`Validate ${domains ? counted(domains.length, 'site') : 'all sites'}`, {
    verb: 'Validate',
    work: async ({ send, identity }) => go('runs', await start('batch-validate', { domains, send: !!send, identity })),
    children: (
      <>
        <p class="muted">
          Each golden script is replayed up to its commit, one site at a time, to see whether it still fits.
        </p>
        <Sending />
      </>
    ),
  })
