// Makes what `npm pack` packs: the compiled package, and the binary for this
// machine. GOOS and GOARCH are not heeded, as the folder is named for Node's platform.

import { execFileSync } from 'node:child_process'
import { copyFileSync, rmSync } from 'node:fs'
import { fileURLToPath } from 'node:url'

process.chdir(fileURLToPath(new URL('.', import.meta.url)))
const env = { ...process.env, CGO_ENABLED: '0', GOOS: '', GOARCH: '' }
const run = (command, ...args) => execFileSync(command, args, { env, stdio: ['ignore', 2, 2] })

rmSync('dist', { recursive: true, force: true })
run(process.execPath, '../node_modules/typescript/bin/tsc', '--noEmit', 'false')
run(
  'go',
  'build',
  '-trimpath',
  '-ldflags=-s -w',
  '-o',
  `bin/${process.platform}-${process.arch}/`,
  '../../cmd/surefoot',
)
copyFileSync('../../internal/front/suite/probe.js', 'dist/probe.js')
copyFileSync('../../LICENSE', 'LICENSE')
