// The dialog that replaces a script's name or notes.
import { useState } from 'preact/hooks'
import { call, Problem, withQuery } from '../../api/request'
import type { Summary } from '../../api/types'
import { ask, DialogForm } from '../../ui/dialog'
import { useDraft } from '../../ui/kept'
import { Button, Field, Notice } from '../../ui/parts'

type Part = 'name' | 'notes'

interface Props {
  script: Summary
  part: Part
  /** save is told the text that the person has seen in the store. */
  save: (text: string, was: string) => Promise<unknown>
}

export const draftKey = (script: Summary, part: Part) => `${part} ${script.scriptId}`

const textOf = (script: Summary, part: Part) => (part === 'name' ? script.scriptName : (script.notes ?? ''))

export const askForText = (props: Props) =>
  ask(props.part === 'name' ? 'Rename the script' : 'Notes on the script', (close) => (
    <TextForm {...props} close={close} />
  ))

function TextForm({ script, part, save, close }: Props & { close: () => void }) {
  const [draft, setDraft] = useDraft<{ text: string; was: string }>(draftKey(script, part))
  const [theirs, setTheirs] = useState<string>()
  const { text, was } = draft ?? { text: textOf(script, part), was: textOf(script, part) }
  // A name is too short to be worth keeping once its dialog is closed.
  const [name, setName] = useState(text)
  const leave = () => {
    setDraft(undefined)
    close()
  }
  async function work() {
    try {
      await save(part === 'name' ? name : text, theirs ?? was)
      leave()
    } catch (error) {
      if (!(error instanceof Problem && error.field === 'body.was')) throw error
      const query = { domain: script.site, scriptId: script.scriptId }
      setTheirs(textOf(await call<Summary>('GET', withQuery('action-cache', query)), part))
    }
  }
  const verb = part === 'name' ? 'Rename' : 'Save'
  return (
    <DialogForm verb={theirs === undefined ? verb : 'Replace theirs'} work={work} cancel={leave}>
      {theirs !== undefined && (
        <Notice tone="warn">
          <p>Someone else has {theirs ? `changed the ${part} meanwhile, to:` : 'cleared the notes meanwhile.'}</p>
          <p class="note">{theirs}</p>
          {part === 'notes' && theirs && (
            <Button
              onClick={() => {
                setDraft({
                  text: `${theirs}\n${text.startsWith(was) ? text.slice(was.length).trimStart() : text}`,
                  was: theirs,
                })
                setTheirs(undefined)
              }}
            >
              Keep both
            </Button>
          )}
        </Notice>
      )}
      {part === 'name' ? (
        <Field key="text" label="Name">
          <input value={name} onInput={(event) => setName(event.currentTarget.value)} maxLength={200} required />
        </Field>
      ) : (
        <Field key="text" label="Notes">
          <textarea
            rows={5}
            value={text}
            maxLength={4000}
            onInput={({ currentTarget: { value } }) =>
              setDraft(value === was && was === textOf(script, part) ? undefined : { text: value, was })
            }
          />
        </Field>
      )}
    </DialogForm>
  )
}
