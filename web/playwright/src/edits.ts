// Finds the code that a new locator can replace without changing what the code's other callers get.

import { type Origin, originsOf, positionsOf, type Scope } from './origins'
import { callAt, chained, quoted, type SourceCall } from './source'
import type { Step } from './step'

/** A piece of source, which becomes `before`, a chain of calls on `scope`, and `after`. */
export interface Edit {
  file: string
  text: string
  start: number
  end: number
  scope: Scope
  before: string
  after: string
  /** What the code computes as it runs, and a new locator must not spell out. */
  computed: string[]
}

interface Link extends Origin {
  call: SourceCall | undefined
  /** Set if `call` is that of a local helper, such as `button('Save')`. */
  helper?: boolean
}

const notFound = 'the code that makes it was not found'
const fromVariable = 'it is made from a variable, so the same code may serve other elements'
const inPackage = /[\\/]node_modules[\\/]/

/** Returns the edits to try, the smallest first, or why there is none. */
export function editsFor(step: Step): Edit[] | string {
  if (!step.locator) return selectorEdit(step)
  const links = originsOf(step.locator).map(linkOf)
  while (links.at(-1)?.method === 'describe') links.pop()
  const [root, last] = [links[0], links.at(-1)?.call]
  if (!root || !last) return notFound
  if (inPackage.test(last.file)) return 'it is made inside a package'
  if (!last.constant) return fromVariable

  // The calls that stand together at the end are replaced. The way into a frame stays.
  let from = links.length - 1
  const entersFrame = (link: Link): boolean => /^(frameLocator|contentFrame)$/.test(link.method)
  for (let link = links[from - 1]; link?.call?.constant && !entersFrame(link); link = links[from - 1]) {
    if (!chained(link.call, links[from]?.call ?? last)) break
    from--
  }
  const first = links[from] ?? root
  const { file, text, start } = first.call ?? last
  const computed = links.flatMap((link) => (link.call?.literal || isFixedSelector(link) ? [] : textsOf(link)))
  const edit = { file, text, start, end: last.end, scope: first.scope, before: '', after: '', computed }
  if (first.helper) return [{ ...edit, before: 'page.' }]

  // If what it is chained from is broken too, the page takes its place. One from another file may differ from use to use.
  const fixed = links.every((link) => link.call?.constant && link.call.file === file && !entersFrame(link))
  // A chain that begins at a frame would be tried there, and written against the page.
  if (from === 0 || !fixed || !('mainFrame' in root.scope)) return [edit]
  const name = root.call && declaration(root.call, '')
  const variable = name && new RegExp(String.raw`(?<![.\w$])${name}\s*\.\s*$`).exec(text.slice(0, start))
  const onPage = variable ? { start: variable.index, before: 'page.' } : { before: 'page().' }
  return [edit, { ...edit, ...onPage, scope: root.scope }]
}

function linkOf(origin: Origin): Link {
  const [here, caller] = positionsOf(origin)
  const call = callAt(here)
  if (call && !call.constant && caller?.file === call.file) {
    const outer = callAt(caller)
    const name = declaration(call, String.raw`(?:\((?![^()]*\bpage\b)[^()]*\)|\w+)\s*=>\s*`)
    const whole = !/^\s*\./.test(call.text.slice(call.end))
    if (outer && outer.name === name && whole) return { ...origin, call: outer, helper: true }
  }
  return { ...origin, call }
}

/** Returns NAME for a call in `const NAME = page.call()`. Wherever NAME is known, so is `page`. */
function declaration({ text, start }: SourceCall, head: string): string | undefined {
  const pattern = new RegExp(String.raw`\bconst (\w+)\s*=\s*${head}page\s*\.\s*$`)
  return pattern.exec(text.slice(Math.max(start - 300, 0), start))?.[1]
}

/** `page.fill('#name', 'Ann')` becomes `page.getByLabel('Name').fill('Ann')`. */
function selectorEdit({ frame, stack }: Step): Edit[] | string {
  const call = callAt(stack[0])
  if (!call || inPackage.test(call.file)) return notFound
  const { file, text, start, name } = call
  if (name === 'dragAndDrop') return 'dragAndDrop takes no locators; use dragTo'
  const selector = new RegExp(String.raw`^\w+\s*\(\s*(?:${quoted})\s*(?:,\s*|(?=\)))`).exec(text.slice(start))?.[0]
  if (!selector || selector.includes('${')) return fromVariable
  const end = start + selector.length
  return [{ file, text, start, end, scope: frame, before: '', after: `.${name}(`, computed: [] }]
}

function isFixedSelector({ method, args, call }: Link): boolean {
  return method === 'locator' && args.length === 1 && call?.constant === true
}

function textsOf({ method, args }: Link): string[] {
  return args
    .slice(method === 'getByRole' ? 1 : 0)
    .flatMap((arg) => (arg?.constructor === Object ? Object.values(arg) : [arg]))
    .flatMap((value) => (value instanceof RegExp ? [value.source] : typeof value === 'string' ? [value] : []))
}
