// A run in the popup: its steps as they are taken, and then its outcome.

import type { Result, Run } from '../types'
import { Icon, Notice } from './parts'
import { capital, describeOutcome, readable, sentence, stepInWords } from './words'
import { ask } from './worker'

export function Progress({ run, tabId }: { run: Run; tabId: number }) {
  const { result } = run
  const elsewhere = run.tabs.length > 0 && !run.tabs.includes(tabId) && run.loss !== 'closed'
  return (
    <>
      <hgroup>
        <h1>{run.site}</h1>
      </hgroup>
      {result && <Outcome run={run} result={result} />}
      {!result && run.handedOver && (
        <Notice tone="warn" title="Please pass the challenge">
          <p>
            The site wants to know that you are a person. Answer it in the page, and the run goes on by itself. If you
            type a code, send the form too.
          </p>
        </Notice>
      )}
      {(run.steps.length > 0 || !result) && (
        <ol class="steps" aria-label="Steps" aria-live="polite">
          {run.steps.map(({ text, healed }, i) => (
            <li key={i} class="good">
              <Icon shape="good" />
              <span>{readable(stepInWords(text))}</span>
              {healed && <em title="The page had changed, and the element was found again.">healed</em>}
            </li>
          ))}
          {!result && (
            <li class="pending">
              <i class="spinner" />
              <span>{run.handedOver ? 'Waiting for you' : capital(run.waiting ?? 'looking at the page')}</span>
            </li>
          )}
        </ol>
      )}
      <div class="buttons">
        {elsewhere && (
          <button type="button" onClick={() => reveal(run.tabs)}>
            Show the tab
          </button>
        )}
        <button type="button" onClick={() => ask(result ? 'dismiss' : 'stop')}>
          {result ? 'Done' : 'Stop'}
        </button>
      </div>
    </>
  )
}

function Outcome({ run, result }: { run: Run; result: Result }) {
  const { tone, title, text } = describeOutcome(run, result)
  return (
    <Notice tone={tone} title={title}>
      <p>{readable(text)}</p>
      {result.drift && result.drift.found !== result.drift.learned && (
        <dl>
          <dt>Learned</dt>
          <dd>{readable(result.drift.learned)}</dd>
          <dt>Found</dt>
          <dd>{readable(result.drift.found ?? 'nothing in its place')}</dd>
        </dl>
      )}
      {result.evidence && (
        <blockquote dir="auto" title="The site's own words">
          “{readable(result.evidence)}”
        </blockquote>
      )}
      {result.warnings?.map((warning) => (
        <p class="hint" key={warning}>
          {sentence(warning)}
        </p>
      ))}
    </Notice>
  )
}

/** Brings the last of a run's tabs that is still open to the front. */
async function reveal(tabs: number[]): Promise<void> {
  for (const id of tabs.toReversed()) {
    const tab = await chrome.tabs.update(id, { active: true }).catch(() => undefined)
    if (tab) return void chrome.windows.update(tab.windowId, { focused: true })
  }
}
