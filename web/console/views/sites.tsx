import { useMemo } from 'preact/hooks'
import type { SiteRow } from '../api/types'
import { Chart, useLog } from '../ui/chart'
import { go, useGet } from '../ui/hooks'
import { Icon } from '../ui/icon'
import { usePlace } from '../ui/kept'
import { Button, Choice, Empty, Head, Notice, Pending, Table } from '../ui/parts'
import { Search } from '../ui/search'
import { counted } from '../ui/words'
import { type Group, groups, isIn, Row, rank, searchFor, wordsOf } from './siterow'
import { askToStart, askToValidate } from './start'

const pageSize = 100

export function Sites() {
  const list = useGet<{ sites: SiteRow[]; damaged: string[] }>('action-cache')
  const log = useLog({ limit: 0 })
  const [search, setSearch] = usePlace('search', '')
  const [group, setGroup] = usePlace<Group>('group', 'all')
  const [pages, setPages] = usePlace('pages', 1)
  const sites = useMemo(() => list.data?.sites.toSorted((a, b) => rank(a) - rank(b)) ?? [], [list.data])
  const texts = useMemo(() => sites.map(wordsOf), [sites])
  const matches = searchFor(search)
  const found = sites.filter((site, i) => matches(site, texts[i] ?? ''))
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
              <Search
                label="Search sites"
                value={search}
                onChange={setSearch}
                onEnter={() => shown[0] && go('sites', shown[0].domain)}
              />
              <Choice label="Health" options={options} value={group} onChange={setGroup} />
            </div>
            {shown.length ? (
              <Table columns={['Site', 'Health', '~Latest runs', '~Last worked', '~Remarks']}>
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
