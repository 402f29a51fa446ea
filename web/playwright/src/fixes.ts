// Works out, while a healed element is still on the page, how the test's code should name it.

import { relative } from 'node:path'
import { type Edit, editsFor } from './edits'
import { build, code, findsOnly, firstInFrame, type Proposal } from './proposals'
import type { Step } from './step'

/** internal/flow/cachefile has the same shape in Go, with the meaning of each field. */
export interface Fix {
  file?: string
  line?: number
  column?: number
  old?: string
  new?: string
  repeated?: boolean
  problem?: string
  locator?: string
}

/** Paths are given from `root`. */
export async function fixFor(step: Step, node: number, proposals: Proposal[], root: string): Promise<Fix> {
  const pin = `surefoot=${step.number}.${node}.act`
  const edits = editsFor(step)
  for (const edit of typeof edits === 'string' ? [] : edits) {
    for (const proposal of proposals) {
      if (spellsOut(proposal, edit.computed) || !(await findsOnly(build(edit.scope, proposal), pin))) continue
      const old = edit.text.slice(edit.start, edit.end)
      // The quotes are those of the file, as a selector may have the others only because it holds a quote.
      const mark = /(?:from |require\()(['"])/.exec(edit.text)?.[1] ?? /['"]/.exec(old)?.[0]
      const repeated = edit.text.indexOf(old) !== edit.text.lastIndexOf(old)
      return { ...placeOf(edit, root), old, new: edit.before + code(proposal, mark) + edit.after, repeated }
    }
  }

  const locator = await firstInFrame(step, proposals, pin)
  const found = locator ? { locator } : {}
  if (typeof edits === 'string') return { problem: edits, ...found }
  const problem = locator
    ? 'it is chained from a locator that may differ from use to use, and nothing steady finds the element in that'
    : 'no role, label, test id or steady text finds only that element; give it a test id'
  return { ...(edits[0] && placeOf(edits[0], root)), problem, ...found }
}

function spellsOut(proposal: Proposal, computed: string[]): boolean {
  const texts = proposal.flatMap(({ method, text, name, hasText }) => [method === 'getByRole' ? name : text, hasText])
  const overlap = (a: string, b: string): boolean => a.includes(b) || b.includes(a)
  return texts.some(
    (text) => text && computed.some((value) => value && overlap(text.toLowerCase(), value.toLowerCase())),
  )
}

function placeOf({ file, text, start }: Edit, root: string): Fix {
  const lines = text.slice(0, start).split('\n')
  const column = [...(lines.at(-1) ?? '')].length + 1
  return { file: relative(root, file).replaceAll('\\', '/'), line: lines.length, column }
}
