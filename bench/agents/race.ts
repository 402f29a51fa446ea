// Teaches four tasks over MCP, replays them with other values, and races run_flow against @playwright/mcp.
// Arguments name the apps to keep to, and -v shows each call. It exits with 1 if a target is missed.

import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { loadavg, tmpdir } from 'node:os'
import { join } from 'node:path'
import { type App, start } from './lab.ts'
import { PlaywrightAgent } from './playwright.ts'
import type { Cost, Server } from './server.ts'
import { program, replay, startSurefoot, teach } from './surefoot.ts'
import { type Task, tasks, type Values } from './tasks.ts'

const rounds = 3
const leastSpeedRatio = 3
const leastBytesRatio = 20
const firstPort = 18700

/** Teaches the task and replays it with each of its other values. Returns what teaching cost. */
async function learn(surefoot: Server, task: Task, app: App): Promise<Cost> {
  const [values = {}, ...others] = task.values
  const lesson = {
    name: task.app,
    url: app.url + task.path,
    pages: task.pages(values),
    confirmation: task.confirmation,
    values,
  }
  const cost = await surefoot.measure(() => teach(surefoot, lesson))
  task.verify(app, values)
  for (const other of others) {
    await replay(surefoot, task.app, other)
    task.verify(app, other)
  }
  return cost
}

/** Teaches the sign-in as a flow of its own, and the rest as one that starts from it. */
async function learnSignedIn(surefoot: Server, task: Task, app: App): Promise<void> {
  if (!task.signedIn) return
  const [signIn, name, values, other] = [`${task.app}-sign-in`, `${task.app}-signed-in`, fresh(task), fresh(task)]
  const pages = task.pages(values)
  const { path, confirmation } = task.signedIn
  await teach(surefoot, { name: signIn, url: app.url + task.path, pages: pages.slice(0, 1), confirmation, values: {} })
  await teach(surefoot, {
    name,
    url: app.url + path,
    signIn,
    pages: pages.slice(1),
    confirmation: task.confirmation,
    values,
  })
  await replay(surefoot, name, other)
  task.verify(app, other)
}

let runs = 0

function fresh(task: Task): Values {
  runs++
  return { ...task.values[runs % task.values.length], [task.unique]: `Run ${runs}` }
}

/** Returns the median cost of each. They take turns, after one round that warms both up. */
async function race(surefoot: Server, peer: PlaywrightAgent, task: Task, app: App): Promise<[Cost, Cost]> {
  const [ours, theirs]: Cost[][] = [[], []]
  for (let round = 0; round <= rounds; round++) {
    const [first, second] = [fresh(task), fresh(task)]
    await peer.reset(app.url)
    theirs.push(
      await peer.server.measure(() => peer.perform(app.url + task.path, task.pages(first), task.confirmation)),
    )
    task.verify(app, first)
    await peer.reset(app.url)
    ours.push(await surefoot.measure(() => replay(surefoot, task.app, second)))
    task.verify(app, second)
  }
  return [median(ours.slice(1)), median(theirs.slice(1))]
}

function median(costs: Cost[]): Cost {
  const of = (field: keyof Cost) => costs.map((cost) => cost[field]).sort((a, b) => a - b)[costs.length >> 1]
  return { calls: of('calls'), bytes: of('bytes'), ms: Math.round(of('ms')) }
}

/** Prints a task's figures, and reports whether they meet the targets. */
function judge(name: string, teaching: Cost, ours: Cost, theirs: Cost): boolean {
  const [speed, bytes] = [theirs.ms / ours.ms, theirs.bytes / ours.bytes]
  const lines: [boolean, string][] = [
    [
      speed >= leastSpeedRatio,
      `run_flow ${ours.ms} ms, Playwright ${theirs.ms} ms in ${theirs.calls} calls: ${speed.toFixed(2)} times as fast`,
    ],
    [bytes > leastBytesRatio, `run_flow ${ours.bytes} bytes, Playwright ${theirs.bytes}: 1/${bytes.toFixed(0)}`],
    [teaching.bytes <= theirs.bytes, `teaching ${teaching.bytes} bytes in ${teaching.calls} calls`],
  ]
  for (const [met, text] of lines) console.log(`${met ? 'ok  ' : 'MISS'} ${name.padEnd(10)} ${text}`)
  return lines.every(([met]) => met)
}

function findBrowser(data: string): string {
  const report = execFileSync(program, ['doctor', '--data', data, '--model', 'none'], { encoding: 'utf8' })
  const path = process.env.SUREFOOT_BROWSER ?? /\((\/.+?)\)/.exec(report)?.[1]
  if (!path) throw new Error(`set SUREFOOT_BROWSER, as no browser's path is in:\n${report}`)
  return path
}

// An exit stops the apps, which a signal alone would leave running.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1))

const named = process.argv.slice(2).filter((word) => word !== '-v')
const chosen = tasks.filter(({ app }) => named.length === 0 || named.includes(app))
if (chosen.length < named.length) throw new Error(`the apps are ${tasks.map(({ app }) => app).join(', ')}`)
const folder = mkdtempSync(join(tmpdir(), 'surefoot-agents-'))
const data = join(folder, 'data')
const browser = findBrowser(data)
const apps = await Promise.all(chosen.map((task) => start(task, folder, firstPort + 2 * tasks.indexOf(task))))
const [surefoot, peer] = await Promise.all([startSurefoot(data, browser), PlaywrightAgent.start(folder, browser)])
console.log(`${browser}, load ${loadavg()[0].toFixed(1)}`)
for (const [i, task] of chosen.entries()) {
  const app = apps[i]
  try {
    await task.seed?.(app)
    const teaching = await learn(surefoot, task, app)
    await learnSignedIn(surefoot, task, app)
    if (!judge(task.app, teaching, ...(await race(surefoot, peer, task, app)))) process.exitCode = 1
  } catch (error) {
    console.log(`FAIL ${task.app}`, error)
    process.exitCode = 1
  }
  await app.stop()
}
console.log(`load ${loadavg()[0].toFixed(1)}`)
await Promise.all([surefoot.close(), peer.server.close()])
rmSync(folder, { recursive: true })
