import type { Decision, Diagnosis, Fingerprint } from '../api/types'
import { adviceOn } from './advice'
import { link } from './hooks'
import { Tag, When } from './parts'
import { Words } from './steps'
import { readable, sentence, spaced, type Tone } from './words'

function rulingOf(d: Decision): [string, Tone] {
  if (d.decision === 'resolved') return d.oldSelector ? ['healed', 'info'] : ['learned', 'plain']
  return [d.decision, ({ hit: 'good', miss: 'warn', refused: 'bad' } as const)[d.decision]]
}

export function Ruling({ of, brief }: { of: Decision; brief?: boolean }) {
  const [word, tone] = rulingOf(of)
  return <Tag tone={tone}>{of.reason && !brief && word !== 'learned' ? `${word}: ${spaced(of.reason)}` : word}</Tag>
}

const tokens = (text: string) => text.split(/([^\p{L}\p{N}]+)/u)

/** Marked marks the words that the other side lacks, and the spaces between two such words. */
function Marked({ text = '', other }: { text?: string; other?: string }) {
  const [ours, theirs] = [tokens(text), new Set(tokens(other ?? text))]
  const differs = (i: number) => !!ours[i] && !theirs.has(ours[i])
  const marked = (i: number) => (i % 2 ? differs(i - 1) && differs(i + 1) : differs(i))
  return <>{ours.map((token, i) => (marked(i) ? <mark key={i}>{token}</mark> : token))}</>
}

const rowsOf = (print?: Fingerprint, selector?: string) => [print?.role, print?.name, print?.content, selector]

/** A Comparison sets the element that was learned beside the one that was found. */
export function Comparison({ of }: { of: Decision }) {
  if (!of.oldFingerprint && !of.oldSelector) return null
  const old = rowsOf(of.oldFingerprint, of.oldSelector)
  const found = rowsOf(of.newFingerprint, of.newSelector)
  const nothing = !found.some(Boolean)
  return (
    <table class={`comparison ${of.decision}`}>
      <thead>
        <tr>
          <td />
          <th scope="col">Learned</th>
          <th scope="col">{of.decision === 'refused' ? 'Found, and left alone' : 'Found'}</th>
        </tr>
      </thead>
      <tbody>
        {['Role', 'Name', 'Context', 'Selector'].map(
          (name, i) =>
            (old[i] || found[i]) && (
              <tr key={name} class={name.toLowerCase()}>
                <th scope="row">{name}</th>
                <td class="old">
                  <Marked text={old[i]} other={found[i]} />
                </td>
                <td class="new">
                  {nothing && i === 0 ? <i>nothing like it</i> : <Marked text={found[i]} other={old[i]} />}
                </td>
              </tr>
            ),
        )}
      </tbody>
    </table>
  )
}

export function Decisions({ list, withSite, withTime }: { list: Decision[]; withSite?: boolean; withTime?: boolean }) {
  return (
    <ul class="decisions">
      {list.map((d, i) => (
        <li key={i}>
          <div class="row">
            <Ruling of={d} />
            <Words text={d.intent} />
            <span class="aside">
              {withSite && <a href={link('sites', d.site)}>{d.site}</a>}
              {withTime && <When time={d.time} />}
            </span>
          </div>
          {(d.decision === 'resolved' || d.decision === 'refused') && <Comparison of={d} />}
          {d.detail && <p class="muted">{sentence(d.detail)}</p>}
        </li>
      ))}
    </ul>
  )
}

export const Diagnosed = ({ of }: { of: Diagnosis }) => (
  <div class="diagnosis">
    <strong>{sentence(readable(of.issue))}</strong>
    <p>{adviceOn(of)}</p>
    <small>
      Page: {of.pageState}. By {of.source}, {Math.round(100 * of.confidence)}% sure.
    </small>
  </div>
)
