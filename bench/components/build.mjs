// Bundles each app for production, with the esbuild of web/.
import { createRequire } from 'node:module'

const { build } = createRequire(new URL('../../web/', import.meta.url))('esbuild')

// With the argument "widgets" it bundles the pages of bench/intents instead.
const apps =
  process.argv[2] === 'widgets'
    ? ['./apps/widgets/*']
    : ['angular', 'antd', 'ionic', 'mui', 'shoelace', 'vuetify'].map((name) => `./apps/${name}`)

await build({
  absWorkingDir: import.meta.dirname,
  entryPoints: apps,
  outbase: 'apps',
  outdir: 'dist',
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'chrome120',
  // Vue's and Angular's templates are compiled in the page, which spares each a toolchain of its own.
  alias: { vue: 'vue/dist/vue.esm-bundler.js' },
  define: { __VUE_OPTIONS_API__: 'true', __VUE_PROD_DEVTOOLS__: 'false', ngDevMode: 'false' },
  logLevel: 'warning',
})
