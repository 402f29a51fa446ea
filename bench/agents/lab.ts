// The lab's apps, each with a new database that this process can read.

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { globSync, mkdirSync, statSync, symlinkSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { DatabaseSync } from 'node:sqlite'

export const user = 'mary'
export const email = 'mary@example.test'
export const password = 'Only-for-the-lab-1'

export interface App {
  url: string
  /** Runs a statement on the app's database, and returns the rows. */
  query: (sql: string, ...parameters: string[]) => unknown[][]
  stop: () => Promise<void>
}

export interface Wanted {
  app: string
  /** The name under which the lab announces the release, if that is not the app's. */
  release?: string
  /** A pattern for the database's file, within the app's folder. */
  database: string
}

const program = join(import.meta.dirname, '../../../shared/lab/lab.py')
const installed = process.env.LAB_HOME ?? join(homedir(), '.cache/surefoot-lab')

export async function start({ app, release = app, database }: Wanted, folder: string, port: number): Promise<App> {
  // In a home of its own, the only databases are this app's.
  const home = join(folder, app)
  mkdirSync(home)
  symlinkSync(join(installed, app), join(home, app))
  const lab = spawn(program, ['serve', app, `--first-port=${port}`], {
    env: { ...process.env, LAB_HOME: home },
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  process.on('exit', () => lab.kill())
  const ended = once(lab, 'exit')
  for await (const line of createInterface(lab.stdout)) {
    const served: { name: string; home: string } = JSON.parse(line)
    if (served.name !== release) continue
    // An older release may have been started before it.
    const [file] = globSync(join(home, 'run-*', database)).sort(
      (a, b) => statSync(b).birthtimeMs - statSync(a).birthtimeMs,
    )
    const stop = async () => {
      lab.kill()
      await ended
    }
    return { url: new URL(served.home).origin, query: (sql, ...parameters) => query(file, sql, parameters), stop }
  }
  throw new Error(`${app} did not start; run \`../shared/lab/lab.py install ${app}\``)
}

function query(file: string, sql: string, parameters: string[]): unknown[][] {
  using database = new DatabaseSync(file, { timeout: 5000 })
  return database
    .prepare(sql)
    .all(...parameters)
    .map((row) => Object.values(row))
}

export async function post(url: string, body: object, authorization = ''): Promise<Record<string, string>> {
  const headers = { 'content-type': 'application/json', authorization }
  const response = await fetch(url, { method: 'POST', headers, body: JSON.stringify(body) })
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${await response.text()}`)
  return (await response.json()) as Record<string, string>
}
