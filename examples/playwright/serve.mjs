// Serves the shop's pages on loopback.

import { readFile } from 'node:fs/promises'
import { createServer } from 'node:http'

const types = { html: 'text/html', css: 'text/css', js: 'text/javascript' }

createServer(async ({ url }, response) => {
  const { pathname } = new URL(url, 'http://shop')
  const body = await readFile(new URL(`../shop${pathname}`, import.meta.url)).catch(() => '')
  response.writeHead(200, { 'content-type': types[pathname.split('.').pop()] ?? 'text/plain' }).end(body)
}).listen(4173, '127.0.0.1')
