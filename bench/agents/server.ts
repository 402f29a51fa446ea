// An MCP server as a child process, and the bytes that an agent would have to read of it.

import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport, type StdioServerParameters } from '@modelcontextprotocol/sdk/client/stdio.js'
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js'

export const verbose = process.argv.includes('-v')

export interface Cost {
  calls: number
  bytes: number
  ms: number
}

export class Server {
  private readonly client = new Client({ name: 'surefoot-bench', version: '1' })
  private calls = 0
  private bytes = 0

  static async start(parameters: StdioServerParameters): Promise<Server> {
    const server = new Server()
    await server.client.connect(new StdioClientTransport(parameters))
    return server
  }

  /** Returns the result's text, and throws if it is marked as an error. */
  async call(name: string, given: Record<string, unknown>): Promise<string> {
    const began = performance.now()
    const say = (text = '') => console.log(`${(performance.now() - began).toFixed(0).padStart(6)} ms  ${text}`)
    const options = verbose ? { onprogress: ({ message }: { message?: string }) => say(message) } : {}
    const result = (await this.client.callTool({ name, arguments: given }, undefined, options)) as CallToolResult
    const text = result.content.map((part) => (part.type === 'text' ? part.text : '')).join('\n')
    if (verbose) say(`${name} ${JSON.stringify(given)}\n${text}`)
    if (result.isError) throw new Error(`${name} ${JSON.stringify(given)}:\n${text}`)
    this.calls++
    // A client may show its model the structured content as well as the text.
    this.count(text + (JSON.stringify(result.structuredContent) ?? ''))
    return text
  }

  count(text: string): void {
    this.bytes += Buffer.byteLength(text)
  }

  async measure(work: () => Promise<unknown>): Promise<Cost> {
    const [calls, bytes, began] = [this.calls, this.bytes, performance.now()]
    await work()
    return { calls: this.calls - calls, bytes: this.bytes - bytes, ms: performance.now() - began }
  }

  close(): Promise<void> {
    return this.client.close()
  }
}
