import { call } from '../../api/request'
import type { Annotation, Site } from '../../api/types'
import { Diagnosed } from '../../ui/decision'
import { askForm, toast } from '../../ui/dialog'
import { useTask } from '../../ui/hooks'
import { useDraft } from '../../ui/kept'
import { Button, Card, Failure, Field, Tag, When } from '../../ui/parts'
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

type Fields = Record<string, string>
/** Edited has each field that the person has changed, with the value that they began from. */
type Edited = Record<string, { from: string; to: string }>

const fieldsOf = (annotation: Annotation): Fields => ({
  loginType: annotation.loginType ?? 'password',
  success: annotation.successIndicators?.join('\n') ?? '',
  ...Object.fromEntries(selectors.map(([key]) => [key, annotation.selectors?.[key] ?? ''])),
  ...Object.fromEntries(Object.keys(flags).map((flag) => [flag, annotation.flags?.includes(flag) ? 'on' : ''])),
})

const linesOf = (text = '') =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)

/** difference names only what the person changed, so that what a run or someone else noted meanwhile stays. */
function difference(edited: Edited) {
  const [had, words] = [linesOf(edited.success?.from), linesOf(edited.success?.to)]
  return {
    setFlags: Object.keys(flags).filter((flag) => edited[flag]?.to),
    clearFlags: Object.keys(flags).filter((flag) => edited[flag]?.to === ''),
    loginType: edited.loginType?.to,
    addSuccess: words.filter((line) => !had.includes(line)),
    removeSuccess: had.filter((line) => !words.includes(line)),
    ...Object.fromEntries(selectors.map(([key]) => [key, edited[key]?.to])),
  }
}

export const annotationDrafts = (domain: string) => [`annotation ${domain}`, `note ${domain}`] as const

interface Props {
  site: Site
  change: (body: object) => Promise<unknown>
}

export function Annotations({ site, update }: { site: Site; update: (annotation: Annotation) => void }) {
  const change = (body: object) =>
    call<Annotation>('PATCH', `annotations/${encodeURIComponent(site.domain)}`, body).then(update)
  return (
    <div class="halves">
      <Settings site={site} change={change} />
      <Notes site={site} change={change} />
    </div>
  )
}

function Settings({ site, change }: Props) {
  const [edited, setEdited] = useDraft<Edited>(annotationDrafts(site.domain)[0])
  const task = useTask()
  const stored = fieldsOf(site.annotation)
  const shown = (name: string) => edited?.[name]?.to ?? stored[name] ?? ''
  function edit(name: string, to: string) {
    const { [name]: { from } = { from: stored[name] ?? '' }, ...others } = edited ?? {}
    const next = to === from ? others : { ...others, [name]: { from, to } }
    setEdited(Object.keys(next).length ? next : undefined)
  }
  const bound = (name: string) => ({
    value: shown(name),
    onInput: (event: Event) => edit(name, (event.currentTarget as HTMLInputElement).value),
  })
  const save = task.submit(async () => {
    await change(difference(edited ?? {}))
    setEdited(undefined)
    toast('Saved.')
  })
  return (
    <Card title="What runs should know" tools={edited && <Tag tone="warn">not saved</Tag>}>
      <form class="pad stack" onSubmit={save}>
        <Field
          label="Login type"
          hint="A site with one-time codes or single sign-on has no password, so resets skip it."
        >
          <select {...bound('loginType')}>
            {Object.entries(loginTypes).map(([value, name]) => (
              <option key={value} value={value}>
                {name}
              </option>
            ))}
          </select>
        </Field>
        <fieldset>
          <legend>Flags</legend>
          {Object.entries(flags).map(([flag, effect]) => (
            <label key={flag} class="check">
              <input type="checkbox" checked={!!shown(flag)} onChange={() => edit(flag, shown(flag) ? '' : 'on')} />
              <span>
                {spaced(flag)} <span class="muted">– {effect}</span>
              </span>
            </label>
          ))}
        </fieldset>
        <div class="thirds">
          {selectors.map(([key, name]) => (
            <Field key={key} label={name}>
              <input class="mono" {...bound(key)} placeholder="CSS selector" spellcheck={false} />
            </Field>
          ))}
        </div>
        <Field label="Words of success" hint="One phrase on each line. It confirms a reset when it newly appears.">
          <textarea rows={2} {...bound('success')} />
        </Field>
        <Failure error={task.error} />
        <div class="row end">
          {edited && <Button onClick={() => setEdited(undefined)}>Revert</Button>}
          <Button submit look="primary" disabled={!edited}>
            Save
          </Button>
        </div>
      </form>
    </Card>
  )
}

function Notes({ site, change }: Props) {
  const [text, setText] = useDraft<string>(annotationDrafts(site.domain)[1])
  const task = useTask()
  const notes = site.annotation.notes ?? []
  const clear = () =>
    askForm('Clear all notes?', {
      verb: 'Clear',
      danger: true,
      work: () => change({ clearNotes: true }),
      children: <p>The notes and diagnoses of {site.domain} cannot be brought back.</p>,
    })
  return (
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
      <form class="pad stack" onSubmit={task.submit(() => change({ addNote: text }).then(() => setText(undefined)))}>
        <textarea
          rows={2}
          aria-label="New note"
          placeholder="What the next person should know"
          maxLength={4000}
          required
          value={text ?? ''}
          onInput={(event) => setText(event.currentTarget.value || undefined)}
        />
        <Failure error={task.error} />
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
  )
}
