// Bundles the page's side of a BQL mutation.

import { writeFile } from 'node:fs/promises'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'

const { outputFiles } = await build({
  entryPoints: [fileURLToPath(new URL('main.ts', import.meta.url))],
  bundle: true,
  minify: true,
  format: 'iife',
  globalName: 'probe',
  target: 'chrome120',
  // BQL would take the placeholders of a template literal for its own.
  supported: { 'template-literal': false },
  write: false,
})
await writeFile(new URL('../../internal/bql/probe.js', import.meta.url), outputFiles[0].text)
