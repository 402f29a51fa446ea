// Builds the console into the server's package, which embeds it.
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'

await build({
  absWorkingDir: fileURLToPath(new URL('.', import.meta.url)),
  entryPoints: { console: 'main.tsx', index: 'index.html', icon: 'icon.svg' },
  loader: { '.html': 'copy', '.svg': 'copy' },
  outdir: '../../internal/front/server/dist',
  bundle: true,
  minify: true,
  format: 'esm',
  target: ['chrome123', 'firefox128', 'safari18'],
  logLevel: 'warning',
})
