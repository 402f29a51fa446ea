// What the popup offers for a site: the form, or why there is none.

import type { Place } from '../types'
import { Message, Notice } from './parts'
import { capital, sentence } from './words'
import { ask, useTask } from './worker'

const withoutPassword = {
  sso_only: ['Single sign-on only', 'You sign in here through another provider. Reset your password there.'],
  otp: ['No password to reset', 'This site signs you in with a one-time code. Ask for one on its sign-in page.'],
} as const

export function Offer({ place, tabId, choose }: { place: Place; tabId: number; choose: (site: string) => void }) {
  if (!place.site) {
    return (
      <Notice tone="plain" title="No site here">
        <p>Open the site whose password you have lost, then come back.</p>
      </Notice>
    )
  }
  const named = place.serviceName && place.serviceName !== place.site
  const none = place.loginType === 'sso_only' || place.loginType === 'otp' ? withoutPassword[place.loginType] : null
  return (
    <>
      <hgroup>
        <h1>{place.site}</h1>
        {named && <p>{place.serviceName}</p>}
        {place.hasScript && !none && <p class="ready good">Has a script{place.healed && ', healed in this browser'}</p>}
      </hgroup>
      {none ? (
        <Notice tone="plain" title={none[0]}>
          <p>{none[1]}</p>
        </Notice>
      ) : place.hasScript ? (
        <Form place={place} tabId={tabId} />
      ) : (
        <Notice tone="plain" title="No script for this site">
          <p>Check that the address is the one you expect. If it is, have your server learn the site, then sync.</p>
        </Notice>
      )}
      {place.related && (
        <nav class="related" aria-label="Other sites of this domain">
          <p>Known under the same domain</p>
          {place.related.slice(0, 4).map((site) => (
            <button type="button" key={site} onClick={() => choose(site)}>
              {site}
            </button>
          ))}
        </nav>
      )}
    </>
  )
}

function Form({ place, tabId }: { place: Place; tabId: number }) {
  const { busy, error, perform } = useTask()
  const submit = (event: SubmitEvent) => {
    event.preventDefault()
    const form = new FormData(event.currentTarget as HTMLFormElement)
    const { identity = '', ...values } = Object.fromEntries(form) as Record<string, string>
    void perform('start', () => ask('start', { site: place.site, identity, values }, tabId))
  }
  return (
    <form onSubmit={submit} autocomplete="off">
      <label>
        Email or user name
        <input name="identity" required spellcheck={false} ref={focusOnce} />
      </label>
      {place.values?.map((name) => (
        <label key={name}>
          {capital(name.toLowerCase().replaceAll('_', ' '))}
          <input name={name} required spellcheck={false} />
        </label>
      ))}
      {error && (
        <Notice tone="bad" title="The run did not start">
          <Message text={sentence(error)} />
        </Notice>
      )}
      <button type="submit" class="primary" disabled={!!busy}>
        {place.loginType === 'magic_link' ? 'Request a sign-in link' : 'Request a password reset'}
      </button>
      <p class="hint">It runs in a new tab. What you type goes to this site only, and is not kept.</p>
    </form>
  )
}

function focusOnce(field: HTMLInputElement | null): void {
  field?.focus()
}
