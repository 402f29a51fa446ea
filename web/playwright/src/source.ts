// Reads a call in a test's source. It knows only as much JavaScript as can stand between a call's brackets.

import { readFileSync } from 'node:fs'
import type { Position } from './internals'

export interface SourceCall {
  file: string
  /** The whole file. */
  text: string
  name: string
  /** From its name to just after its closing bracket. */
  start: number
  end: number
  /** Set if its arguments are literals; or those and constants of the module. */
  literal: boolean
  constant: boolean
}

const comment = String.raw`//.*|/\*[^]*?\*/`
export const quoted = String.raw`'(?:\\[^]|[^'\\])*'|"(?:\\[^]|[^"\\])*"|\x60(?:\\[^]|[^\x60\\])*\x60`
const pattern = String.raw`(?<=[(,:\[]\s*)/(?:\\.|\[(?:\\.|[^\]\\])*\]|[^/\\\n])+/[a-z]*`
const token = new RegExp(String.raw`${comment}|${quoted}|${pattern}|[\p{L}_$][\p{L}\p{N}_$]*|[^]`, 'uy')
const dot = new RegExp(String.raw`^(?:\s|${comment})*\.(?:\s|${comment})*$`)

/** Returns the call whose name is at a position, or nothing if there is none to be read. */
export function callAt(at: Position | undefined): SourceCall | undefined {
  const text = at && read(at.file)
  if (!at || !text) return undefined
  const lines = text.split('\n')
  const start = lines.slice(0, at.line - 1).join('\n').length + (at.line > 1 ? 1 : 0) + at.column - 1
  const [opening, name] = /^([\w$]+)\s*\(/.exec(text.slice(start, start + 100)) ?? []
  if (!opening || !name) return undefined

  const variables: string[] = []
  token.lastIndex = start + opening.length
  for (let depth = 1; depth > 0; ) {
    const found = token.exec(text)
    if (!found) return undefined
    const [word] = found
    const [before, after] = [text.slice(start, found.index), text.slice(token.lastIndex, token.lastIndex + 100)]
    if (word === '(') depth++
    else if (word === ')') depth--
    else if (word.startsWith('`')) variables.push(...[...word.matchAll(/\$\{([^}]*)/g)].map(([, inner = '']) => inner))
    else if (isVariable(word, before, after)) variables.push(word)
  }
  const constant = variables.every((variable) => isConstant(variable, text))
  return { file: at.file, text, name, start, end: token.lastIndex, literal: variables.length === 0, constant }
}

function isVariable(word: string, before: string, after: string): boolean {
  const member = /[^.]\.\s*$/.test(before)
  const key = /[{,]\s*$/.test(before) && /^\s*:/.test(after)
  const page = word === 'page' || (word === 'this' && /^\.page\b/.test(after))
  return /^[\p{L}_$]/u.test(word) && !member && !key && !page && !/^(true|false|null|undefined)$/.test(word)
}

/** Reports whether the module declares or imports a name, and no function has a parameter or variable of that name. */
function isConstant(variable: string, text: string): boolean {
  const name = /^(\w+)(\.\w+)*$/.exec(variable)?.[1]
  const declared = new RegExp(String.raw`^(export )?const ${name}\b|^import\b[^'"]*\b${name}\b`, 'm')
  const shadowed = new RegExp(
    String.raw`[ (](const|let|var) [^=\n]*\b${name}\b[^=\n]*(=| of )|\([^()]*\b${name}\b[^()]*\)\s*(=>|\{|:)|\b${name}\s*=>`,
  )
  return name !== undefined && declared.test(text) && !shadowed.test(text.replaceAll(/^export /gm, ''))
}

/** Reports whether the second call is made on the result of the first, in one expression. */
export function chained(first: SourceCall, second: SourceCall): boolean {
  return first.file === second.file && first.end <= second.start && dot.test(first.text.slice(first.end, second.start))
}

function read(file: string): string | undefined {
  try {
    return readFileSync(file, 'utf8').replace(/^\ufeff/, '')
  } catch {
    return undefined
  }
}
