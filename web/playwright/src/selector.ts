// Playwright's selectors, as far as surefoot has to read them.

const enterFrame = 'internal:control=enter-frame'

/** Ends the selector of a locator that is not to be gated. Playwright ignores it, and a chained part puts it in the middle. */
export const unguardedMark = ' \t \t'

/** Stands for the element of an intent, whose words follow as the description. What comes before it is the scope. */
export const intentPart = 'surefoot=intent'

export function split(selector: string): string[] {
  const parts = ['']
  let quote = ''
  for (const [token] of selector.matchAll(/\\.|>>|./gs)) {
    const part = parts.at(-1) ?? ''
    if (token === '>>' && !quote) parts.push('')
    else parts[parts.length - 1] = part + token
    // An apostrophe in the middle of a text is only an apostrophe.
    if (token === quote) quote = ''
    else if (!quote && /^["'`]$/.test(token) && !/^\s*text\s*=./s.test(part)) quote = token
  }
  return parts.map((part) => part.trim())
}

/** Returns the selector of one part in the frame that a selector leads to. */
export function inFrameOf(selector: string, part: string): string {
  const parts = split(selector)
  return [...parts.slice(0, parts.lastIndexOf(enterFrame) + 1), part].join(' >> ')
}

const ownEngines =
  /^(css|xpath|text|id|data-test(-?id)?|role|nth|visible|(left|right)-of|above|below|near|internal:[\w-]+|surefoot)(:light)?$/

/**
 * A suite's own engine must not be run more often than the test runs it. A capture would change with a
 * part after it, and a search through all frames or a reference into a snapshot names no lasting element.
 */
export function canBeChecked(selector: string): boolean {
  return split(selector).every((part) => {
    const engine = /^([\w+:*-]+)\s*=/.exec(part)?.[1]
    return (!engine || ownEngines.test(engine)) && part !== 'internal:control=any-frame'
  })
}

/** Returns the words and the scope of an intent, or nothing for another selector. */
export function intentOf(selector: string): { words: string; scope: string } | undefined {
  const parts = selector.includes(intentPart) ? split(selector) : []
  const at = parts.indexOf(intentPart)
  const description = parts.slice(at).find((part) => part.startsWith('internal:describe='))
  if (at < 0 || !description) return undefined
  return { words: JSON.parse(description.slice(description.indexOf('=') + 1)), scope: parts.slice(0, at).join(' >> ') }
}
