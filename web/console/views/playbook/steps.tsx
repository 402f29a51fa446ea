import { Card, Tag } from '../../ui/parts'
import { Words } from '../../ui/steps'
import type { Check, PlaybookStep } from './check'

const quoted = (text: string) => (/^(__[A-Z0-9_]+__$|https?:)/.test(text) ? text : JSON.stringify(text))

function inWords({ action, target, value = '', as }: PlaybookStep): string {
  const on = quoted(target)
  switch (action) {
    case 'goto':
      return `open ${on}`
    case 'wait':
      return `wait up to ${target} ms`
    case 'select':
      return `select ${quoted(value)} in ${on}`
    case 'press':
      return `press ${quoted(value)}${target && ` in ${on}`}`
    case 'upload':
      return `upload ${quoted(value)} to ${on}`
    case 'expect':
      return `expect ${on}${value && ` to say ${quoted(value)}`}`
    case 'read':
      return `read ${on} as ${as}`
  }
  return `${action} ${on}`
}

export const PlaybookSteps = ({ playbook, commits }: Check) => (
  <Card title="What it does">
    <ol class="steps">
      {playbook?.steps.map((step, i) => (
        <li key={i} class="step">
          <span class="number">{i + 1}</span>
          <Words text={inWords(step)} />
          {commits?.includes(i) && <Tag tone="warn">commit</Tag>}
          <span class="aside wide">{step.instruction}</span>
        </li>
      ))}
    </ol>
  </Card>
)
