import type { ComponentChildren } from 'preact'
import { isMissing } from '../../api/request'
import { link, useGet } from '../../ui/hooks'
import { Icon } from '../../ui/icon'
import { useDrafts } from '../../ui/kept'
import { Head, Health, Pending, Tag } from '../../ui/parts'
import { Editor, type Stored } from './editor'
import { type Place, pathOf, placeAt, routeOf } from './place'

const templates = {
  playbooks: `{
  "version": 1,
  "entryUrl": "https://example.com/forgot",
  "steps": [
    {"instruction": "Type the address", "action": "type", "target": "__IDENTITY__"},
    {"instruction": "Send the form", "action": "click", "target": "Send reset link"}
  ],
  "successPatterns": ["check your email"]
}
`,
  flows: `{
  "version": 1,
  "name": "order-status",
  "entryUrl": "https://example.com/orders",
  "steps": [
    {"instruction": "Type into Order number", "action": "type", "target": "__ORDER__"},
    {"action": "click", "target": "Search"},
    {"action": "read", "target": "Status", "as": "status"}
  ]
}
`,
}

interface List {
  playbooks: { domain: string; builtIn: boolean; damaged?: boolean }[]
  flows: { name: string; site?: string; health?: number; error?: string }[]
}

export function Playbooks({ route }: { route: string[] }) {
  const list = useGet<List>('playbooks')
  const here = placeAt(route)
  const hasDraft = useDrafts()
  const item = (place: Place, label: ComponentChildren, mark?: ComponentChildren) => (
    <a key={pathOf(place)} href={link(...routeOf(place))} aria-current={pathOf(place) === pathOf(here)}>
      <span class="row between">
        <span class="row">{label}</span>
        {hasDraft(pathOf(place)) ? <Tag tone="warn">not saved</Tag> : mark}
      </span>
    </a>
  )
  const fresh = (kind: Place['kind'], label: string) =>
    item(
      { kind, name: '' },
      <>
        <Icon name="plus" />
        {label}
      </>,
    )
  const damaged = <Tag tone="bad">damaged</Tag>
  return (
    <>
      <Head
        title="Playbooks"
        about="Flows in plain words. A reset follows its site's playbook when there is no script to replay. A named flow is run by its name."
      />
      <Pending of={list} />
      <div class="split">
        <div class="stack">
          <nav class="card menu slim" aria-label="Named flows">
            {fresh('flows', 'New flow')}
            {list.data?.flows.map(({ name, health, error }) =>
              item({ kind: 'flows', name }, name, error ? damaged : health !== undefined && <Health score={health} />),
            )}
          </nav>
          <nav class="card menu slim" aria-label="Playbooks">
            {fresh('playbooks', 'New playbook')}
            {list.data?.playbooks.map((book) =>
              item(
                { kind: 'playbooks', name: book.domain },
                book.domain,
                book.damaged ? damaged : book.builtIn && <Tag>built in</Tag>,
              ),
            )}
          </nav>
        </div>
        {here.name ? (
          <Existing key={pathOf(here)} place={here} onChange={list.reload} />
        ) : (
          <Editor key={here.kind} place={here} stored={{ text: templates[here.kind] }} onChange={list.reload} />
        )}
      </div>
    </>
  )
}

function Existing({ place, onChange }: { place: Place; onChange: () => void }) {
  const book = useGet<Stored>(pathOf(place))
  const hasDraft = useDrafts()(pathOf(place))
  function changed(now?: Stored) {
    if (now) book.set(now)
    else book.reload()
    onChange()
  }
  // A draft must stay within reach after someone else has deleted its playbook.
  const stored = book.data ?? (hasDraft && isMissing(book.error) && { text: '' })
  return stored ? <Editor place={place} stored={stored} onChange={changed} /> : <Pending of={book} />
}
