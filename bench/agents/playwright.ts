// An agent that does a task through @playwright/mcp, step by step, with as few calls and snapshots as it can.

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Server } from './server.ts'
import type { Step } from './tasks.ts'

const cli = join(import.meta.dirname, 'node_modules/@playwright/mcp/cli.js')

// A page that lacks an element after so many snapshots will not get it.
const mostSnapshots = 50

export class PlaywrightAgent {
  readonly server: Server
  private readonly folder: string
  /** The snapshot that the agent has read, and the file of a newer one that it has not. */
  private snapshot = ''
  private unread = ''

  private constructor(server: Server, folder: string) {
    this.server = server
    this.folder = folder
  }

  static async start(folder: string, browser: string): Promise<PlaywrightAgent> {
    const args = [cli, '--headless', '--isolated', '--timeout-settle', '0', '--executable-path', browser]
    if (process.getuid?.() === 0) args.push('--no-sandbox')
    return new PlaywrightAgent(await Server.start({ command: process.execPath, args, cwd: folder }), folder)
  }

  /** Leaves the browser running, with a blank page and no cookies, storage or cache. A run of surefoot starts so too. */
  async reset(origin: string): Promise<void> {
    const code = `async (page) => {
      await page.goto('about:blank')
      await page.context().clearCookies()
      const session = await page.context().newCDPSession(page)
      await session.send('Storage.clearDataForOrigin', { origin: ${JSON.stringify(origin)}, storageTypes: 'all' })
      await session.send('Network.clearBrowserCache')
      await session.detach()
    }`
    await this.server.call('browser_run_code_unsafe', { code })
  }

  async perform(url: string, pages: Step[][], confirmation: string): Promise<void> {
    await this.call('browser_navigate', { url })
    for (const page of pages) {
      this.snapshot = ''
      const fields: object[] = []
      for (const step of page) {
        const target = await this.find(step)
        if (step.action !== 'click' && !step.option) {
          const type = { type: 'textbox', select: 'combobox', check: 'checkbox' }[step.action]
          fields.push({ name: type, type, target, value: step.value ?? 'true' })
          continue
        }
        if (fields.length > 0) await this.call('browser_fill_form', { fields: fields.splice(0) })
        await this.call('browser_click', { target })
        if (step.option) await this.call('browser_click', { target: await this.find({ node: step.option }) })
      }
    }
    // It is spared a call if the last snapshot has the text, and is not charged for reading that.
    if (!this.readUnread().includes(confirmation)) await this.call('browser_wait_for', { text: confirmation })
  }

  private async call(tool: string, given: Record<string, unknown>): Promise<void> {
    const text = await this.server.call(tool, given)
    this.unread = /\[Snapshot]\((.+)\)/.exec(text)?.[1] ?? this.unread
  }

  private readUnread(): string {
    const file = this.unread
    this.unread = ''
    return file && readFileSync(join(this.folder, file), 'utf8')
  }

  /** Returns an element's ref. Of the snapshots of a page that is still coming, only the one that has it is charged. */
  private async find({ node }: Pick<Step, 'node'>): Promise<string> {
    const refIn = (snapshot: string) => new RegExp(`${node.source}.*?\\[ref=(\\w+)]`).exec(snapshot)?.[1]
    for (let tries = 0; tries < mostSnapshots; tries++) {
      const ref = refIn(this.snapshot)
      if (ref) {
        if (tries > 0) this.server.count(this.snapshot)
        return ref
      }
      if (!this.unread) {
        await this.server.call('browser_snapshot', { filename: 'snapshot.yml' })
        this.unread = 'snapshot.yml'
      }
      this.snapshot = this.readUnread()
    }
    throw new Error(`the snapshot has no ${node}:\n${this.snapshot}`)
  }
}
