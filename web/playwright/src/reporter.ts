// Prints the summary of a run, and prunes the cache after a full one.

import { readFileSync } from 'node:fs'
import type { FullConfig, FullResult, Reporter, Suite, TestCase } from '@playwright/test/reporter'
import { Child } from './child'
import { attachment, nameOf, type Outcome } from './outcome'

// The arguments that are known to leave no test out of the projects that run. Any other may.
const valued = /^(-c|-j|--(config|workers|reporter|retries|timeout|trace|output|project|repeat-each|global-timeout))$/
const bare = /^--(headed|quiet|forbid-only|fully-parallel|fail-on-flaky-tests)$/

export default class SurefootReporter implements Reporter {
  private run: { config: FullConfig; suite: Suite } | undefined
  private hadError = false

  printsToStdio(): boolean {
    return false
  }

  onBegin(config: FullConfig, suite: Suite): void {
    this.run = { config, suite }
  }

  onError(): void {
    this.hadError = true
  }

  async onEnd({ status }: FullResult): Promise<void> {
    const tests = this.run?.suite.allTests().map(outcomeOf) ?? []
    const dirs = new Set(tests.flatMap(({ dir }) => dir ?? []))
    if (!this.run || dirs.size === 0) return
    const full = status === 'passed' && !this.hadError && leavesNoneOut(this.run.config, this.run.suite)
    let child: Child | undefined
    try {
      child = await Child.start()
      for (const dir of dirs) {
        // A test that was skipped has named no folder, and its entries are to stay.
        const own = tests.filter((test) => (test.dir ?? dir) === dir)
        // Standard output may be another reporter's JSON.
        process.stderr.write(`\n${await child.call<string>({ finish: { dir, full, tests: own } })}`)
      }
    } catch (error) {
      process.stderr.write(`${error instanceof Error ? error.message : error}\n`)
    } finally {
      await child?.stop()
    }
  }
}

function outcomeOf(test: TestCase): Outcome {
  const [, project = '', ...path] = test.titlePath()
  const body = test.results.at(-1)?.attachments.find(({ name }) => name === attachment)?.body
  return body ? JSON.parse(body.toString()) : { project, test: nameOf(path), passed: false }
}

function leavesNoneOut(config: FullConfig, suite: Suite): boolean {
  const [command, ...args] = process.argv.slice(2)
  const harmless = args.every(
    (arg, i) => valued.test(arg.split('=')[0] ?? '') || bare.test(arg) || valued.test(args[i - 1] ?? ''),
  )
  const greps = [config, ...config.projects].some(({ grep, grepInvert }) => String(grep) !== '/.*/' || grepInvert)
  if (command !== 'test' || !harmless || greps || config.shard) return false
  // A reporter is not told of test.only, but the file that has it is among those that ran.
  const files = new Set(
    suite.allTests().flatMap((test) => [test.location.file, test.parent.location?.file ?? []].flat()),
  )
  return ![...files].some((file) => /\.only\b/.test(readFileSync(file, 'utf8')))
}
