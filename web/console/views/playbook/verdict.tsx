import { Failure, Notice } from '../../ui/parts'
import { counted, sentence } from '../../ui/words'
import type { Check, useCheck } from './check'
import { inWords, type Place, pathOf, placeOf } from './place'

/** changesOf says where an edit takes the playbook, or the identity, to another place than before. */
function changesOf({ playbook, hosts = [] }: Check, place: Place, before: Check): string[] {
  if (!playbook || !place.name) return []
  const added = hosts.filter((host) => before.hosts && !before.hosts.includes(host))
  const target = placeOf(playbook)
  return [
    added.length > 0 &&
      `the host has changed: it now opens ${added.join(', ')}, where it opened ${before.hosts?.join(', ')}`,
    pathOf(target) !== pathOf(place) &&
      `this will be saved as ${inWords(target)}, and ${inWords(place)} stays as it is`,
  ].filter((change) => change !== false)
}

interface Props {
  found: ReturnType<typeof useCheck>
  place: Place
  /** before is the finding on the stored text. */
  before: Check
  untried: boolean
}

export function Verdict({ found, place, before, untried }: Props) {
  const { playbook, mistake } = found
  const warnings = [...changesOf(found, place, before), ...(found.warnings ?? [])]
  return (
    <div class="verdict" aria-busy={found.stale}>
      <Failure error={found.error} retry={found.retry} />
      {mistake && (
        <Notice tone="warn">
          {mistake.line && <strong>Line {mistake.line}</strong>} {mistake.field && <code>{mistake.field}</code>}{' '}
          {sentence(mistake.cause)}
        </Notice>
      )}
      {playbook && (
        <Notice tone={warnings.length ? 'warn' : 'good'}>
          Valid: {counted(playbook.steps.length, 'step')} at {playbook.domainKey}.
          {untried && ' No built-in playbook has been tried on its site.'}
          {warnings.map((warning) => (
            <p key={warning}>{sentence(warning)}</p>
          ))}
        </Notice>
      )}
    </div>
  )
}
