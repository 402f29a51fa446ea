// Builds the extension into FOLDER/surefoot-extension, and packs it as FOLDER/surefoot-extension.zip.
// Usage: node build.mjs [FOLDER]. The default is the project's bin.

import { execFileSync } from 'node:child_process'
import { cp, rm } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'

const here = fileURLToPath(new URL('.', import.meta.url))
const out = resolve(process.argv[2] ?? join(here, '../../bin'), 'surefoot-extension')
const go = (args, env) => execFileSync('go', args, { cwd: here, env: { ...process.env, ...env }, encoding: 'utf8' })
const options = { absWorkingDir: here, bundle: true, format: 'iife', target: 'chrome130', logLevel: 'warning' }

await rm(out, { recursive: true, force: true })
const companion = await build({ ...options, entryPoints: ['page/companion.ts'], minify: true, write: false })
await build({
  ...options,
  entryPoints: { worker: 'worker/main.ts', popup: 'ui/popup.tsx', options: 'ui/options.tsx', style: 'ui/style.css' },
  outdir: out,
  // The glue must be that of the Go release which builds the module.
  alias: { 'go-glue': join(go(['env', 'GOROOT']).trim(), 'lib/wasm/wasm_exec.js') },
  define: { COMPANION: JSON.stringify(companion.outputFiles[0].text) },
})
for (const [from, to] of [
  ['manifest.json', 'manifest.json'],
  ['ui/popup.html', 'popup.html'],
  ['ui/options.html', 'options.html'],
  ['icons', 'icons'],
  ['../../LICENSE', 'LICENSE'],
]) {
  await cp(join(here, from), join(out, to), { recursive: true })
}
go(['build', '-ldflags=-s -w', '-trimpath', '-o', join(out, 'surefoot.wasm'), '../../cmd/surefoot-wasm'], {
  GOOS: 'js',
  GOARCH: 'wasm',
})
go(['run', 'pack.go', out])
console.log(`${out}.zip`)
