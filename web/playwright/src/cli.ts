#!/usr/bin/env node
// Lets `npx surefoot cache review` run the program that the tests use.

import { spawnSync } from 'node:child_process'
import { binaryEnv, findBinary, howToGet } from './binary'

const binary = findBinary()
// Installed globally, this launcher is itself on the PATH.
const { status, error } = process.env.SUREFOOT_LAUNCHED
  ? { status: null, error: new Error('only its launcher is on the PATH') }
  : spawnSync(binary, process.argv.slice(2), { stdio: 'inherit', env: { ...binaryEnv(), SUREFOOT_LAUNCHED: '1' } })
if (error) console.error(`surefoot: the program could not be started: ${error.message}. ${howToGet}`)
process.exit(status ?? 2)
