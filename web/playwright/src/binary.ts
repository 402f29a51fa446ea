// Finds the surefoot program.

import { existsSync } from 'node:fs'
import { join } from 'node:path'

export const howToGet =
  'Build it with `go build ./cmd/surefoot` in the checkout that this package was packed from, ' +
  'and put it on the PATH or name it in SUREFOOT_BIN.'

/** Returns the one that SUREFOOT_BIN names, else the package's own, else a name for the PATH to resolve. */
export function findBinary(): string {
  const name = process.platform === 'win32' ? 'surefoot.exe' : 'surefoot'
  const own = join(__dirname, '..', 'bin', `${process.platform}-${process.arch}`, name)
  return process.env.SUREFOOT_BIN || (existsSync(own) ? own : name)
}

/** Returns the environment without npm's folders on the PATH, where "surefoot" is only this package's launcher. */
export function binaryEnv(): NodeJS.ProcessEnv {
  if (process.platform === 'win32') return process.env
  const folders = (process.env.PATH ?? '').split(':').filter((folder) => !folder.endsWith('node_modules/.bin'))
  return { ...process.env, PATH: folders.join(':') }
}
