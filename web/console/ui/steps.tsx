import type { Step } from '../api/types'
import { Icon } from './icon'
import { Facts, Tag } from './parts'

/** Words sets a step's sentence so that its verb, the page's own words and placeholders stand out. */
export function Words({ text }: { text: string }) {
  const pieces = text.split(/("(?:[^"\\]|\\.)*"|https?:\/\/\S+|__[A-Z][A-Z0-9_]*__)/)
  const set = (piece: string) =>
    piece.startsWith('"') ? <q>{piece.slice(1, -1).replaceAll(/\\(["\\])/g, '$1')}</q> : <code>{piece}</code>
  return <span class="words">{pieces.map((piece, i) => (i % 2 ? set(piece) : piece))}</span>
}

const selectorNames: Record<string, string> = {
  xpath: 'XPath',
  cssSelector: 'CSS',
  textContent: 'Text',
  ariaLabel: 'ARIA label',
  name: 'Name',
  placeholder: 'Placeholder',
  dataTestId: 'Test id',
}

export function Steps({ steps, words }: { steps: Step[]; words: string[] }) {
  return (
    <ol class="steps">
      {steps.map((step, i) => {
        const line = (
          <>
            <span class="number">{i + 1}</span>
            <Words text={words[i] ?? ''} />
            {step.commit && <Tag tone="warn">commit</Tag>}
            {step.advances && <Tag>only leads on</Tag>}
            {step.optional && <Tag>optional</Tag>}
            {step.frame && <Tag>in a frame</Tag>}
            {step.method && !step.fingerprint && <Tag>no fingerprint yet</Tag>}
          </>
        )
        const selectors: Record<string, string | undefined> = {
          ...step.selectors,
          xpath: step.xpath ?? step.selectors?.xpath,
        }
        const facts = Object.entries(selectorNames).map(([key, name]) => [name, selectors[key]] as const)
        return (
          <li key={i}>
            {step.method ? (
              <details>
                <summary class="step">
                  {line}
                  <Icon name="chevron" />
                </summary>
                <Facts
                  of={[['Frame', step.frame?.join(' > ')], ...facts, ['Context', step.fingerprint?.content]].map(
                    ([name, value]) => [name ?? '', value && <code>{value}</code>],
                  )}
                />
              </details>
            ) : (
              <div class="step">{line}</div>
            )}
          </li>
        )
      })}
    </ol>
  )
}
