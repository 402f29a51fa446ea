// Lets a replay's look skip the middle of long lists, which is most of a large page. An item is skipped by its
// markup alone, before any style is read, and only if no style could make it matter to the step.

import { lineage, shadowOf } from './dom'

/** What is known of one item from its markup. It holds until the item changes. */
interface Item {
  /** Its markup and its bare text, in lower case. */
  source: string
  /** Its blocks of text, without their digits. */
  lines: string[]
  /** Set if it may be a message, a dialog or a frame, may borrow a name, or has changed since it was read. */
  special: boolean
  hasField: boolean
  /** Set if it has a heading that could reach beyond it. */
  hasOpenHeading: boolean
}

// Shorter lists cost too little to be worth it.
const leastItems = 40
// So many items and texts are walked at each end. What is said to stand near an element outside the list is among them.
const [leastKept, leastTexts] = [3, 8]

// internal/language/classify reads a message's style from the last words.
const special =
  /<(?:dialog|iframe|frame|output|slot|style|script|\w+-\w)|aria-live|aria-labelledby|popover|role="[^"]*(?:dialog|alert|status)|error|danger|invalid|negative|fail|success|positive/
const field =
  /<(?:input|select|textarea|form|label)\b|contenteditable|role="[^"]*(?:box|radio|switch|slider|spinbutton)/
const heading = /<(?:h[1-6]|legend|caption)\b|role="heading/
const inlineTag = /<\/?(?:a|b|i|u|s|em|strong|span|small|code|mark|abbr|time|sub|sup)\b[^>]*>/g
const mayHost = 'div, span, p, section, article, aside, header, footer, nav, main, blockquote, h1, h2, h3, h4, h5, h6'

const items = new WeakMap<Node, Item>()
const observer = new MutationObserver(noteChanges)

function noteChanges(records: MutationRecord[]): void {
  for (const { target } of records) {
    for (let node: Node | null = target; node; node = node.parentNode) {
      const item = items.get(node)
      if (item) Object.assign(item, { special: true, hasField: item.hasField || field.test(markupOf(node as Element)) })
    }
  }
}

// A form's properties cannot be trusted, as its fields shadow them by name.
const outerHTML = Object.getOwnPropertyDescriptor(Element.prototype, 'outerHTML')?.get

function markupOf(el: Element): string {
  return String(outerHTML?.call(el)).toLowerCase()
}

function itemOf(el: Element): Item {
  const known = items.get(el)
  if (known) return known
  const markup = markupOf(el)
  const spaced = markup.replace(inlineTag, ' ').replace(/&nbsp;|[\d\s]+/g, ' ')
  const item: Item = {
    source: `${markup} ${String(el.textContent)
      .toLowerCase()
      .replace(/[\u00ad\u200b\ufeff]/g, '')}`,
    lines: spaced.split(/(?: ?<[^>]*>)+ ?/).filter(Boolean),
    special: special.test(markup),
    hasField: field.test(markup),
    hasOpenHeading: el.localName !== 'li' && el.localName !== 'article' && heading.test(markup),
  }
  items.set(el, item)
  return item
}

/** A list of which a walk has skipped items. */
export interface Skipped {
  items: ReadonlySet<Node>
  /** Set if one of them has a heading that could reach beyond it. */
  headings: boolean
}

/** Decides what one walk skips. */
export class Skipping {
  /** The texts that were skipped. The driver says by more words if one of them might matter. */
  readonly lines = new Set<string>()
  /** Set if what was skipped could change how an element is described. */
  unsure = false
  /** Set once an item is skipped. */
  any = false
  private readonly around: Set<Element>

  /** An item is walked if it has one of the words, or holds one of the elements. With onlyKnown, so is a list that has a new one. */
  constructor(
    readonly words: string[],
    elements: Iterable<Element> = [],
    private readonly onlyKnown = false,
  ) {
    this.around = new Set([...elements].flatMap(lineage))
    noteChanges(observer.takeRecords())
  }

  /** Returns those of an element's children that need no walk. With whole set, all do. */
  within(parent: Element, children: Node[], whole: boolean): Skipped | undefined {
    const all = children.length < leastItems ? [] : children.filter((child) => child instanceof Element)
    if (whole || all.length < leastItems || parent.closest('form')) return undefined
    if (shadowOf(parent) || all[0]?.parentNode !== parent) return undefined
    if (this.onlyKnown && !all.every((el) => items.has(el))) return undefined
    observer.observe(parent, { subtree: true, childList: true, attributes: true, characterData: true })
    const middle = all.slice(keptOf(all), -keptOf(all.toReversed()))
    if (all.some((el) => itemOf(el).hasField)) return undefined
    for (const el of hostsIn(parent)) this.around.add(el)
    const skipped = middle.filter((el) => !this.matters(el))
    const headings = skipped.some((el) => itemOf(el).hasOpenHeading)
    // An item that is walked in the middle might stand under a heading that is not.
    if (skipped.length === 0 || (headings && skipped.length < middle.length)) return undefined
    for (const el of skipped) for (const line of itemOf(el).lines) this.lines.add(line)
    this.any = true
    return { items: new Set(skipped), headings }
  }

  private matters(el: Element): boolean {
    const { special, source, lines } = itemOf(el)
    return special || this.around.has(el) || this.words.some((word) => source.includes(word) || lines.includes(word))
  }
}

/** Counts the items that are walked at the start of a list. */
function keptOf(all: Element[]): number {
  let [kept, texts] = [0, 0]
  for (const el of all) {
    if (kept >= leastKept && texts >= leastTexts) break
    // A bare number is a text too.
    texts += Math.max(itemOf(el).lines.length, String(el.textContent).trim() ? 1 : 0)
    kept++
  }
  return kept
}

/** Returns the elements of a list that have a shadow root, with all around them. Markup does not show one. */
function hostsIn(list: Element): Element[] {
  const hosts: Element[] = []
  for (const el of list.querySelectorAll(mayHost)) if (shadowOf(el)) hosts.push(el)
  return hosts.flatMap(lineage)
}
