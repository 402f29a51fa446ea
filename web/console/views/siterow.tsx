// One site in the list: what its row shows, and so what a search finds it by.
import type { SiteRow } from '../api/types'
import { link } from '../ui/hooks'
import { Outcomes } from '../ui/outcomes'
import { Health, Tag, When } from '../ui/parts'
import { ago, counted, healthTone, loginTypes, readable, siteOutcomeOf, spaced, type Tone, urlIn } from '../ui/words'

export const groups = { all: 'All', bad: 'Failing', warn: 'Shaky', good: 'Healthy' }
export type Group = keyof typeof groups

// A site that has a diagnosis and no script is failing worst of all. One with only a note comes last.
export const rank = (site: SiteRow) => site.health ?? (site.issue ? -1 : 101)
export const isIn = (site: SiteRow, group: Group) =>
  group === 'all' || (rank(site) <= 100 && healthTone(rank(site)) === group)

function remarksOn(site: SiteRow): [string, Tone][] {
  const { consecutiveFailures: strikes, scripts, loginType = 'password', flags = [] } = site
  const all: ([string, Tone] | false | undefined)[] = [
    site.inTrash && ['script in the trash', 'warn'],
    !!strikes && [counted(strikes, 'strike'), 'bad'],
    scripts > 1 && [`${scripts} scripts`, 'plain'],
    loginType !== 'password' && [(loginTypes[loginType] ?? loginType).toLowerCase(), 'info'],
    ...flags.map((flag): [string, Tone] | false => flag !== 'works_perfect' && [spaced(flag), 'warn']),
  ]
  return all.filter((remark) => !!remark)
}

const worked = (site: SiteRow) => (site.totalRuns ? `${site.successCount ?? 0} of ${site.totalRuns}` : '–')

/** wordsOf returns what a search looks through. */
export const wordsOf = (site: SiteRow) =>
  [
    site.domain,
    site.serviceName,
    site.issue && readable(site.issue),
    site.health ?? 'no script',
    rank(site) <= 100 && groups[healthTone(rank(site)) as Group],
    site.outcomes?.[0] ? siteOutcomeOf(site.outcomes[0])[0] : worked(site),
    site.scripts > 0 && (site.lastSuccessAt ? ago(site.lastSuccessAt) : 'never'),
    ...remarksOn(site).map(([words]) => words),
    site.loginType,
    site.flags,
  ]
    .filter((part) => part || part === 0)
    .join(' ')
    .toLowerCase()

/** hostIn returns the site's key that a pasted URL or host stands for, if the word is one. */
function hostIn(word: string): string | undefined {
  const address = word.includes('://') ? word : `https://${word}`
  return word.includes('.') || word.includes('://')
    ? urlIn(address)
        ?.host.replace(/^www\./, '')
        .replace(/\.$/, '')
    : undefined
}

/** searchFor returns the test for a site and its words. A host also finds the site that it is a part of. */
export function searchFor(search: string): (site: SiteRow, text: string) => boolean {
  const words = search.toLowerCase().split(/\s+/)
  const hosts = words.map(hostIn)
  return ({ domain }, text) =>
    words.every((word, i) => text.includes(word) || hosts[i] === domain || hosts[i]?.endsWith(`.${domain}`))
}

export const Row = ({ site }: { site: SiteRow }) => (
  <tr class="linked">
    <td>
      <a href={link('sites', site.domain)}>{site.domain}</a>
      {site.issue && <small class="issue">{readable(site.issue)}</small>}
    </td>
    <td>
      {site.health === undefined ? (
        <Tag tone={site.issue ? 'bad' : 'plain'}>no script</Tag>
      ) : (
        <Health score={site.health} />
      )}
    </td>
    <td class="wide muted figure">{site.outcomes ? <Outcomes latestFirst={site.outcomes} /> : worked(site)}</td>
    <td class="wide muted figure">{site.health === undefined ? '–' : <When time={site.lastSuccessAt} />}</td>
    <td class="wide">
      <div class="row">
        {remarksOn(site).map(([words, tone]) => (
          <Tag key={words} tone={tone}>
            {words}
          </Tag>
        ))}
      </div>
    </td>
  </tr>
)
