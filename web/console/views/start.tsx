// The dialogs that start a run.
import { useState } from 'preact/hooks'
import { start } from '../api/runs'
import { session } from '../api/session'
import type { Action } from '../api/types'
import { askForm } from '../ui/dialog'
import { go } from '../ui/hooks'
import { Field } from '../ui/parts'
import { counted } from '../ui/words'

// Both are kept for the next dialog, and are gone when the page or the session is.
let lastIdentity = ''
/** again has, by a run's id, the way to its dialog as that was filled in. */
export const again = new Map<string, () => void>()
session.onEnd(() => {
  lastIdentity = ''
  again.clear()
})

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
  'try-playbook': ['Try the playbook', 'Try', 'The text is followed as it stands in the editor, saved or not.'],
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

interface Start {
  site?: string
  scriptId?: string
  /** playbook is the text to try, and needs names its placeholders. */
  playbook?: string
  needs?: string[]
  /** filled has what the dialog held the last time. */
  filled?: Record<string, string>
}

export function askToStart(action: Exclude<Action, 'batch-validate'>, what: Start = {}) {
  const [title, verb, about] = texts[action]
  const { site = '', scriptId, playbook, needs = ['IDENTITY'] } = what
  const wanted = needs.filter((name) => name !== 'IDENTITY')
  const filled = what.filled ?? { domain: site, dryRun: playbook ? 'on' : '' }
  return askForm(title, {
    verb,
    async work(fields) {
      const { domain = site, identity = '', values = '', hosts = '', locale, dryRun, paced } = fields
      const allowHosts = hosts.split(/[\s,]+/).filter(Boolean)
      const order = {
        domain,
        scriptId,
        identity,
        playbook,
        values: { ...valuesIn(values), ...Object.fromEntries(wanted.map((name) => [name, fields[name]])) },
        allowHosts,
        locale,
        dryRun: !!dryRun,
        paced: !!paced,
      }
      const id = await start(action, order)
      lastIdentity = identity || lastIdentity
      again.set(id, () => askToStart(action, { ...what, filled: fields }))
      go('runs', id)
    },
    children: (
      <>
        <p class="muted">{about}</p>
        {!scriptId && !playbook && (
          <Field label="Site" hint="A domain, or the URL of its reset page.">
            <input
              name="domain"
              defaultValue={filled.domain}
              placeholder="example.com"
              autocomplete="off"
              spellcheck={false}
              required
            />
          </Field>
        )}
        {needs.includes('IDENTITY') && <Identity />}
        {wanted.map((name) => (
          <Field key={name} label={name}>
            <input name={name} defaultValue={filled[name]} autocomplete="off" spellcheck={false} required />
          </Field>
        ))}
        {action !== 'record' && action !== 'replay-debug' && (
          <label class="check">
            <input type="checkbox" name="dryRun" defaultChecked={!!filled.dryRun} />
            Dry run: stop before anything is sent
          </label>
        )}
        <details class="more" open={!!what.filled}>
          <summary>More options</summary>
          <div class="stack">
            <Field label="Further values" hint="One NAME=text on each line, for fields such as a date of birth.">
              <textarea name="values" rows={2} defaultValue={filled.values} />
            </Field>
            {action !== 'record' && (
              <Field label="Allowed hosts" hint="Hosts outside the site's domain that may see the identity.">
                <input name="hosts" defaultValue={filled.hosts} />
              </Field>
            )}
            <Field label="Browser language">
              <input name="locale" defaultValue={filled.locale} placeholder="en-US" />
            </Field>
            {action === 'replay' && (
              <label class="check">
                <input type="checkbox" name="paced" defaultChecked={!!filled.paced} />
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
