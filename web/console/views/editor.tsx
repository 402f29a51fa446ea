// The playbook editor. The server checks the text, so the rules exist once.
import { useEffect, useState } from 'preact/hooks'
import { call } from '../api/request'
import { askForm, toast } from '../ui/dialog'
import { go, useTask } from '../ui/hooks'
import { Button, Card, Failure, Notice, Tag } from '../ui/parts'
import { Words } from '../ui/steps'
import { counted, sentence } from '../ui/words'

export interface Stored {
  domain: string
  builtIn: boolean
  text: string
  revision?: string
}

interface Check {
  playbook?: { domainKey: string; entryUrl: string; steps: { instruction: string; action: string; target: string }[] }
  commits?: number[]
  mistake?: { line?: number; field?: string; cause: string }
}

// Unsaved text outlives a visit to another view. It keeps the revision that it was begun from.
const drafts = new Map<string, { text: string; revision?: string }>()
addEventListener('beforeunload', (event) => drafts.size && event.preventDefault())

function useCheck(text: string): Check | undefined {
  const [check, setCheck] = useState<Check>()
  useEffect(() => {
    const connection = new AbortController()
    const failed = (error: Error) => connection.signal.aborted || setCheck({ mistake: { cause: error.message } })
    const timer = setTimeout(
      () => call<Check>('POST', 'playbook-check', text || ' ', connection).then(setCheck, failed),
      check ? 200 : 0,
    )
    return () => {
      clearTimeout(timer)
      connection.abort()
    }
  }, [text])
  return check
}

export function Editor({ stored, onChange }: { stored: Stored; onChange: () => void }) {
  const [, redraw] = useState({})
  const draft = drafts.get(stored.domain)
  const { text, revision } = draft ?? stored
  const { playbook, commits, mistake } = useCheck(text) ?? {}
  const task = useTask()
  const path = (domain: string) => `playbooks/${encodeURIComponent(domain)}`

  function edit(next: string) {
    if (next === stored.text) drafts.delete(stored.domain)
    else drafts.set(stored.domain, { text: next, revision })
    redraw({})
  }
  const save = task.submit(async () => {
    // The last check may be of an older text.
    const checked = await call<Check>('POST', 'playbook-check', text || ' ')
    if (!checked.playbook) throw new Error(checked.mistake?.cause)
    const domain = checked.playbook.domainKey
    await call('PUT', path(domain), text, { headers: { 'If-Match': (domain === stored.domain && revision) || '' } })
    drafts.delete(stored.domain)
    toast(`Saved the playbook of ${domain}.`)
    onChange()
    go('playbooks', domain)
  })
  const revert = () => {
    edit(stored.text)
    onChange()
  }
  const remove = () =>
    askForm('Delete the playbook?', {
      verb: 'Delete',
      danger: true,
      async work() {
        await call('DELETE', path(stored.domain))
        drafts.delete(stored.domain)
        go('playbooks')
        onChange()
      },
      children: <p>The playbook of {stored.domain} cannot be brought back.</p>,
    })

  const tools = (
    <>
      {draft && <Tag tone="warn">not saved</Tag>}
      {draft && <Button onClick={revert}>Revert</Button>}
      {stored.revision && <Button onClick={remove}>Delete</Button>}
      <Button submit look="primary" disabled={!!mistake}>
        {stored.builtIn ? 'Save as yours' : 'Save'}
      </Button>
    </>
  )
  return (
    <form class="stack" onSubmit={save}>
      <Failure error={task.error} />
      <Card title={stored.domain || 'New playbook'} tools={tools}>
        <div class="editor">
          <div aria-hidden="true">
            {text.split('\n').map((line, i) => (
              <p key={i} class={mistake?.line === i + 1 ? 'wrong' : ''} data-line={i + 1}>
                {line}
              </p>
            ))}
          </div>
          <textarea
            aria-label="Playbook as JSON"
            aria-invalid={!!mistake}
            spellcheck={false}
            value={text}
            onInput={(event) => edit(event.currentTarget.value)}
          />
        </div>
        <div class="verdict">
          {mistake && (
            <Notice tone="warn">
              {mistake.line && <strong>Line {mistake.line}</strong>} {mistake.field && <code>{mistake.field}</code>}{' '}
              {sentence(mistake.cause)}
            </Notice>
          )}
          {playbook && (
            <Notice tone="good">
              Valid: {counted(playbook.steps.length, 'step')} at {playbook.domainKey}.
              {stored.builtIn && !draft && ' No built-in playbook has been tried on its site.'}
            </Notice>
          )}
        </div>
      </Card>
      {playbook && (
        <Card title="What it does">
          <ol class="steps">
            {playbook.steps.map(({ action, target, instruction }, i) => (
              <li key={i} class="step">
                <span class="number">{i + 1}</span>
                <Words
                  text={`${action} ${action === 'wait' ? `up to ${target} ms` : /^(__|http)/.test(target) ? target : JSON.stringify(target)}`}
                />
                {commits?.includes(i) && <Tag tone="warn">commit</Tag>}
                <span class="aside wide">{instruction}</span>
              </li>
            ))}
          </ol>
        </Card>
      )}
    </form>
  )
}
