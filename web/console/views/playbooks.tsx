import { link, useGet } from '../ui/hooks'
import { Icon } from '../ui/icon'
import { Head, Pending, Tag } from '../ui/parts'
import { Editor, type Stored } from './editor'

const template: Stored = {
  domain: '',
  builtIn: false,
  text: `{
  "version": 1,
  "entryUrl": "https://example.com/forgot",
  "steps": [
    {"instruction": "Type the address", "action": "type", "target": "__IDENTITY__"},
    {"instruction": "Send the form", "action": "click", "target": "Send reset link"}
  ],
  "successPatterns": ["check your email"]
}
`,
}

export function Playbooks({ domain }: { domain?: string }) {
  const list = useGet<{ playbooks: { domain: string; builtIn: boolean }[] }>('playbooks')
  return (
    <>
      <Head
        title="Playbooks"
        about="Flows in plain words. A reset follows its site's playbook when there is no script to replay."
      />
      <Pending of={list} />
      <div class="split">
        <nav class="card menu slim" aria-label="Playbooks">
          <a href={link('playbooks')} aria-current={!domain}>
            <span class="row">
              <Icon name="plus" />
              New playbook
            </span>
          </a>
          {list.data?.playbooks.map((book) => (
            <a key={book.domain} href={link('playbooks', book.domain)} aria-current={book.domain === domain}>
              <span class="row between">
                {book.domain}
                {book.builtIn && <Tag>built in</Tag>}
              </span>
            </a>
          ))}
        </nav>
        {domain ? (
          <Existing key={domain} domain={domain} onChange={list.reload} />
        ) : (
          <Editor stored={template} onChange={list.reload} />
        )}
      </div>
    </>
  )
}

function Existing({ domain, onChange }: { domain: string; onChange: () => void }) {
  const book = useGet<Stored>(`playbooks/${encodeURIComponent(domain)}`)
  const changed = () => {
    book.reload()
    onChange()
  }
  return book.data ? <Editor stored={book.data} onChange={changed} /> : <Pending of={book} />
}
