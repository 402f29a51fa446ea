import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'

await build({
  absWorkingDir: fileURLToPath(new URL('.', import.meta.url)),
  entryPoints: ['main.ts'],
  outfile: '../../internal/front/suite/probe.js',
  bundle: true,
  minify: true,
  format: 'iife',
  target: ['chrome120', 'firefox126', 'safari17.4'],
  logLevel: 'warning',
})
