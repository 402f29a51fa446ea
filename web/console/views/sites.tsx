import { useEffect, useMemo, useRef, useState } from 'preact/hooks'
import type { SiteRow } from '../api/types'
import { Chart, useLog } from '../ui/chart'
import { go, link, useGet } from '../ui/hooks'
import { Icon } from '../ui/icon'
import { Button, Choice, Empty, Head, Health, Notice, Pending, Table, Tag, When } from '../ui/parts'
import { counted, healthTone, loginTypes, spaced } from '../ui/words'
import { askToStart, askToValidate } from './start'

const pageSize = 100
const groups = { all: 'All', bad: 'Failing', warn: 'Shaky', good: 'Healthy' }
type Group = keyof typeof groups

// A site that has a diagnosis and no script is failing worst of all. One with only a note comes last.
const rank = (site: SiteRow) => site.health ?? (site.issue ? -1 : 101)
const isIn = (site: SiteRow, group: Group) => group === 'all' || (rank(site) <= 100 && healthTone(rank(site)) === group)

export function Sites() {
  const list = useGet<{ sites: SiteRow[]; damaged: string[] }>('action-cache')
  const log = useLog({ limit: 0 })
  const [search, setSearch] = useState('')
  const [group, setGroup] = useState<Group>('all')
  const [pages, setPages] = useState(1)
  const sites = useMemo(() => list.data?.sites.toSorted((a, b) => rank(a) - rank(b)) ?? [], [list.data])
  const words = search.toLowerCase().split(/\s+/)
  const found = sites.filter((site) => {
    const text = [site.domain, site.serviceName, site.issue, spaced(`${site.loginType ?? ''} ${site.flags ?? ''}`)]
      .join(' ')
      .toLowerCase()
    return words.every((word) => text.includes(word))
  })
  const shown = found.filter((site) => isIn(site, group))
  const scripted = shown.filter((site) => site.scripts).map((site) => site.domain)
  const options = (Object.keys(groups) as Group[]).map((name): [Group, preact.VNode] => [
    name,
    <>
      {groups[name]} <span class="count">{found.filter((site) => isIn(site, name)).length.toLocaleString('en')}</span>
    </>,
  ])

  return (
    <>
      <Head title="Sites" about={sites.length > 0 && `${counted(sites.length, 'site')}, the least healthy first.`}>
        {sites.length > 0 && (
          <>
            <Button
              icon="check"
              disabled={!scripted.length}
              onClick={() => askToValidate(shown.length < sites.length ? scripted : undefined)}
            >
              {shown.length < sites.length ? 'Validate these' : 'Validate all'}
            </Button>
            <Starters />
          </>
        )}
      </Head>
      <Pending of={list} />
      {list.data?.damaged.slice(0, 5).map((fault) => (
        <Notice key={fault} tone="warn">
          {fault}
        </Notice>
      ))}
      {list.data && !sites.length && <Welcome />}
      {sites.length > 0 && (
        <>
          <Chart log={log} />
          <div class="card">
            <div class="card-head">
              <Search value={search} onChange={setSearch} onEnter={() => shown[0] && go('sites', shown[0].domain)} />
              <Choice label="Health" options={options} value={group} onChange={setGroup} />
            </div>
            {shown.length ? (
              <Table columns={['Site', 'Health', '~Worked', '~Last worked', '~Remarks']}>
                {shown.slice(0, pages * pageSize).map((site) => (
                  <Row key={site.domain} site={site} />
                ))}
              </Table>
            ) : (
              <Empty title="No site matches" />
            )}
            {shown.length > pages * pageSize && (
              <div class="card-foot">
                <Button onClick={() => setPages(pages + 1)}>
                  Show more of the {shown.length.toLocaleString('en')}
                </Button>
              </div>
            )}
          </div>
        </>
      )}
    </>
  )
}

const Starters = () => (
  <>
    <Button icon="record" onClick={() => askToStart('record')}>
      Record
    </Button>
    <Button icon="plus" look="primary" onClick={() => askToStart('build')}>
      Build a site
    </Button>
  </>
)

const Welcome = () => (
  <div class="card welcome">
    <Icon name="steps" />
    <Empty title="Teach surefoot its first site">
      <p>
        Give it a site and the address of your account there. It finds the reset form, asks for the mail, and keeps the
        steps as a script. If it cannot find the way, record it yourself.
      </p>
      <div class="row">
        <Starters />
      </div>
      <p>
        Scripts that <code>surefoot reset</code> learns show up here too.
      </p>
    </Empty>
  </div>
)

function Search({
  value,
  onChange,
  onEnter,
}: {
  value: string
  onChange: (text: string) => void
  onEnter: () => void
}) {
  const input = useRef<HTMLInputElement>(null)
  useEffect(() => {
    const jump = (event: KeyboardEvent) => {
      if (event.key !== '/' || (event.target as Element).closest('input[type=search], dialog')) return
      event.preventDefault()
      input.current?.focus()
    }
    addEventListener('keydown', jump)
    return () => removeEventListener('keydown', jump)
  }, [])
  return (
    <div class="search">
      <Icon name="search" />
      <input
        ref={input}
        type="search"
        aria-label="Search sites"
        placeholder="Search sites"
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
        onKeyDown={(event) => event.key === 'Enter' && onEnter()}
      />
      {!value && <kbd>/</kbd>}
    </div>
  )
}

const Row = ({ site }: { site: SiteRow }) => (
  <tr class="linked">
    <td>
      <a href={link('sites', site.domain)}>{site.domain}</a>
      {site.issue && <small class="issue">{site.issue}</small>}
    </td>
    <td>
      {site.health === undefined ? (
        <Tag tone={site.issue ? 'bad' : 'plain'}>no script</Tag>
      ) : (
        <Health score={site.health} />
      )}
    </td>
    <td class="wide muted figure">{site.totalRuns ? `${site.successCount ?? 0} of ${site.totalRuns}` : '–'}</td>
    <td class="wide muted">{site.scripts ? <When time={site.lastSuccessAt} /> : '–'}</td>
    <td class="wide">
      <div class="row">
        {site.consecutiveFailures && <Tag tone="bad">{counted(site.consecutiveFailures, 'strike')}</Tag>}
        {site.scripts > 1 && <Tag>{site.scripts} scripts</Tag>}
        {site.loginType && site.loginType !== 'password' && (
          <Tag tone="info">{loginTypes[site.loginType]?.toLowerCase()}</Tag>
        )}
        {site.flags?.map(
          (flag) =>
            flag !== 'works_perfect' && (
              <Tag key={flag} tone="warn">
                {spaced(flag)}
              </Tag>
            ),
        )}
      </div>
    </td>
  </tr>
)
