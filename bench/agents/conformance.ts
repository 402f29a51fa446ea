// Runs the scenarios of @modelcontextprotocol/conformance that apply to surefoot. The suite needs a URL,
// so each session's messages are relayed, as they are, between HTTP on loopback and a real `surefoot mcp`.

import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js'
import { program } from './surefoot.ts'

// The others test HTTP itself, capabilities that surefoot does not declare, or tools that only the suite's own server has.
const scenarios = ['server-initialize', 'ping', 'tools-list']

const folder = mkdtempSync(join(tmpdir(), 'surefoot-conformance-'))
const sessions = new Map<string, StreamableHTTPServerTransport>()
const servers: StdioClientTransport[] = []

async function newSession(): Promise<StreamableHTTPServerTransport> {
  const stdio = new StdioClientTransport({ command: program, args: ['mcp', '--data', join(folder, 'data')] })
  const http = new StreamableHTTPServerTransport({
    sessionIdGenerator: randomUUID,
    onsessioninitialized: (id) => void sessions.set(id, http),
  })
  http.onmessage = (message) => stdio.send(message)
  stdio.onmessage = (message) => http.send(message)
  servers.push(stdio)
  await stdio.start()
  return http
}

const relay = createServer(async (request, response) => {
  const session = sessions.get(String(request.headers['mcp-session-id'])) ?? (await newSession())
  await session.handleRequest(request, response)
})
await once(relay.listen(0, '127.0.0.1'), 'listening')
const url = `http://127.0.0.1:${(relay.address() as AddressInfo).port}/mcp`
const suite = join(import.meta.dirname, 'node_modules/.bin/conformance')
for (const scenario of scenarios) {
  const args = [suite, 'server', '--url', url, '--scenario', scenario]
  const [code] = await once(spawn(process.execPath, args, { cwd: folder, stdio: 'inherit' }), 'exit')
  console.log(`${code === 0 ? 'ok  ' : 'FAIL'} ${scenario}`)
  if (code !== 0) process.exitCode = 1
}
await Promise.all(servers.map((server) => server.close()))
relay.close().closeAllConnections()
rmSync(folder, { recursive: true })
