// The console: a client of the admin API like any other, built into the server.
import { render } from 'preact'
import { useEffect, useRef, useState } from 'preact/hooks'
import { onStepUp } from './api/request'
import { session } from './api/session'
import type { RunInfo } from './api/types'
import { link, useGet, useRoute } from './ui/hooks'
import { Button } from './ui/parts'
import { Access } from './views/access'
import { DecisionLog } from './views/decisions'
import { Playbooks } from './views/playbook/playbooks'
import { Run } from './views/run/run'
import { Runs } from './views/runs'
import { SignIn } from './views/signin'
import { SiteView } from './views/site/site'
import { Sites } from './views/sites'
import { stepUp } from './views/stepup'
import './styles/base.css'
import './styles/layout.css'
import './styles/controls.css'
import './styles/messages.css'
import './styles/data.css'
import './styles/chart.css'
import './styles/editor.css'
import './styles/run.css'

const sections = ['Sites', 'Decisions', 'Runs', 'Playbooks', 'Access']

function View({ route }: { route: string[] }) {
  const [section, first, second] = route
  switch (section) {
    case 'decisions':
      return <DecisionLog />
    case 'runs':
      return first ? <Run key={first} id={first} /> : <Runs />
    case 'playbooks':
      return <Playbooks route={route.slice(1)} />
    case 'access':
      return <Access />
  }
  return first ? <SiteView key={first} domain={first} scriptId={second} /> : <Sites />
}

const root = document.documentElement

/** switchTheme goes to the other theme. Coming back to the system's own means following it again. */
function switchTheme() {
  const other = matchMedia('(prefers-color-scheme: dark)').matches ? 'light' : 'dark'
  root.dataset.theme = root.dataset.theme === other ? '' : other
  localStorage.setItem('surefoot.theme', root.dataset.theme)
}

function Shell() {
  const route = useRoute()
  const main = useRef<HTMLElement>(null)
  const live = useGet<{ runs: RunInfo[] }>('runs', 3000).data?.runs.filter((run) => run.state !== 'done').length
  // A screen reader and the Tab key start again at the new view.
  useEffect(() => {
    if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true })
    scrollTo(0, 0)
  }, [route[0], route[1]])
  return (
    <>
      <header class="top">
        <a class="brand" href={link('sites')}>
          <img src="icon.svg" alt="" />
          surefoot
        </a>
        <nav aria-label="Sections">
          {sections.map((name) => (
            <a
              key={name}
              href={link(name.toLowerCase())}
              aria-current={(route[0] || 'sites') === name.toLowerCase() ? 'page' : undefined}
            >
              {name}
              {name === 'Runs' && !!live && <span class="count">{live} live</span>}
            </a>
          ))}
        </nav>
        <div class="row">
          <Button look="quiet" icon="theme" label="Switch between light and dark" onClick={switchTheme} />
          <Button look="quiet" icon="leave" label="Sign out" onClick={session.signOut} />
        </div>
      </header>
      <main ref={main} tabIndex={-1}>
        <View route={route} />
      </main>
      <div id="toasts" role="status" />
    </>
  )
}

function App() {
  const [signedIn, setSignedIn] = useState(session.token !== '')
  useEffect(() => session.onEnd(() => setSignedIn(false)), [])
  return signedIn ? <Shell /> : <SignIn onDone={() => setSignedIn(true)} />
}

root.dataset.theme = localStorage.getItem('surefoot.theme') ?? ''
onStepUp(stepUp)
// The second click of a double click would act again, or on whatever the first has put in its place.
addEventListener(
  'click',
  (event) => {
    if (event.detail < 2 || !(event.target as Element).closest('.button')) return
    event.preventDefault()
    event.stopPropagation()
  },
  true,
)
render(<App />, document.body.appendChild(document.createElement('div')))
