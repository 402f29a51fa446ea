import { call } from '../../api/request'
import type { Annotation, Site } from '../../api/types'
import { Diagnosed } from '../../ui/decision'
import { askForm, toast } from '../../ui/dialog'
import { useTask } from '../../ui/hooks'
import { Button, Card, Failure, Field, When } from '../../ui/parts'
import { loginTypes, spaced } from '../../ui/words'

const flags: Record<string, string> = {
  works_perfect: 'a build succeeded',
  captcha_found: 'runs wait longer for a challenge',
  steps_did_nothing: 'runs wait longer for the page',
  cloudflare_block: 'runs wait longer for the page',
  steps_broken: 'a replay completed no step',
}

const selectors = [
  ['identityField', 'Identity field'],
  ['submit', 'Submit button'],
  ['forgotLink', 'Link to the form'],
] as const

/** difference names only what the person changed, so that what a run noted meanwhile stays. */
function difference(old: Annotation, fields: Record<string, string>) {
  const [hadFlags, hadWords] = [old.flags ?? [], old.successIndicators ?? []]
  const words = (fields.success ?? '')
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
  const changed = selectors.filter(([key]) => fields[key] !== (old.selectors?.[key] ?? ''))
  return {
    setFlags: Object.keys(flags).filter((flag) => fields[flag] && !hadFlags.includes(flag)),
    clearFlags: hadFlags.filter((flag) => flag in flags && !fields[flag]),
    loginType: fields.loginType === (old.loginType ?? 'password') ? undefined : fields.loginType,
    addSuccess: words.filter((line) => !hadWords.includes(line)),
    removeSuccess: hadWords.filter((line) => !words.includes(line)),
    ...Object.fromEntries(changed.map(([key]) => [key, fields[key]])),
  }
}

export function Annotations({ site, reload }: { site: Site; reload: () => void }) {
  const { annotation } = site
  const { notes = [], ...settings } = annotation
  const [saving, noting] = [useTask(), useTask()]
  const change = (body: object) => call('PATCH', `annotations/${encodeURIComponent(site.domain)}`, body).then(reload)
  const clear = () =>
    askForm('Clear all notes?', {
      verb: 'Clear',
      danger: true,
      work: () => change({ clearNotes: true }),
      children: <p>The notes and diagnoses of {site.domain} cannot be brought back.</p>,
    })
  return (
    <div class="halves">
      <Card title="What runs should know">
        <form
          key={JSON.stringify(settings)}
          class="pad stack"
          onSubmit={saving.submit((fields) => change(difference(annotation, fields)).then(() => toast('Saved.')))}
        >
          <Field
            label="Login type"
            hint="A site with one-time codes or single sign-on has no password, so resets skip it."
          >
            <select name="loginType">
              {Object.entries(loginTypes).map(([value, name]) => (
                <option key={value} value={value} selected={value === annotation.loginType}>
                  {name}
                </option>
              ))}
            </select>
          </Field>
          <fieldset>
            <legend>Flags</legend>
            {Object.entries(flags).map(([flag, effect]) => (
              <label key={flag} class="check">
                <input type="checkbox" name={flag} defaultChecked={annotation.flags?.includes(flag)} />
                <span>
                  {spaced(flag)} <span class="muted">– {effect}</span>
                </span>
              </label>
            ))}
          </fieldset>
          <div class="thirds">
            {selectors.map(([key, name]) => (
              <Field key={key} label={name}>
                <input
                  class="mono"
                  name={key}
                  defaultValue={annotation.selectors?.[key]}
                  placeholder="CSS selector"
                  spellcheck={false}
                />
              </Field>
            ))}
          </div>
          <Field label="Words of success" hint="One phrase on each line. It confirms a reset when it newly appears.">
            <textarea name="success" rows={2} defaultValue={annotation.successIndicators?.join('\n')} />
          </Field>
          <Failure error={saving.error} />
          <div class="row end">
            <Button submit look="primary">
              Save
            </Button>
          </div>
        </form>
      </Card>
      <Card
        title="Notes and diagnoses"
        tools={
          notes.length > 0 && (
            <Button look="quiet" onClick={clear}>
              Clear all
            </Button>
          )
        }
      >
        <form class="pad stack" onSubmit={noting.submit((fields, form) => change(fields).then(() => form.reset()))}>
          <textarea
            name="addNote"
            rows={2}
            aria-label="New note"
            placeholder="What the next person should know"
            maxLength={4000}
            required
          />
          <Failure error={noting.error} />
          <div class="row end">
            <Button submit>Add note</Button>
          </div>
        </form>
        <ul class="lines ruled">
          {notes.toReversed().map((note, i) => (
            <li key={i}>
              <small>
                {note.diagnosis ? 'Diagnosis' : 'Note'}
                {note.time && ', '}
                {note.time && <When time={note.time} />}
              </small>
              {note.text && <p class="prose">{note.text}</p>}
              {note.diagnosis && <Diagnosed of={note.diagnosis} />}
            </li>
          ))}
        </ul>
      </Card>
    </div>
  )
}
