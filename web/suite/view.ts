// One look for a test. A narrow look describes only the learned element and the others with its
// name. It reads the same walk as a whole look, so the fingerprints agree.

import { lineage, type Root, tidy } from '../probe/dom'
import { targetOf } from '../probe/forms'
import { layoutOf } from '../probe/layout'
import { findByPlace } from '../probe/selectors'
import type { SnapshotElement } from '../probe/types'
import { PageIndex, type Subject } from './pageindex'
import { isWorking, lacks, type Needs } from './readiness'

/** internal/front/suite/view.go has the same shapes in Go, with the meaning of each field. */
export interface Query {
  step: number
  whole?: boolean
  reading?: boolean
  xpath?: string
  role?: string
  name?: string
  twinned?: boolean
  testId?: string
  layout?: boolean
  survey?: number
  /** The driver adds the rest. */
  needs?: Needs
  /** Of several elements that are found, the first is meant. */
  first?: boolean
  /** What is found is the part of the page to look in. */
  within?: boolean
  /** The action does not wait for this look. */
  watching?: boolean
}

export interface Seen {
  subject: Subject
  /** What an action goes to. A locator may have found a part of the subject, or its label. */
  face: Element
  data: Partial<SnapshotElement>
}

export interface FrameView {
  data: object
  pageIndex: PageIndex
  roots: Root[]
  seen: Seen[]
  /** The one element that the locator found. */
  target: Seen | undefined
}

// If more elements than this share the name, only what goes into a fingerprint is sent.
const mostInFull = 3
// A locator that finds more than this is wrong anyway.
const mostTargets = 50
// To describe more controls than this would hold up an action that is only watched.
const mostWatched = 300

export function viewFrame(query: Query, found: Element[]): FrameView {
  const targets = query.within ? [] : found.slice(0, query.first ? 1 : mostTargets)
  const pageIndex = indexWith(query, targets)
  const whole = query.whole && !(query.watching && pageIndex.drawn.controls.length > mostWatched)
  const inside = ({ control }: Subject): boolean =>
    !query.within || (found.length === 1 && lineage(control.scope.el).includes(found[0] as Element))
  const faces = new Map<Subject, Element>()
  for (const el of targets) {
    const subject = pageIndex.subjectOf(el)
    if (subject) faces.set(subject, el)
  }

  const subjects = new Set(faces.keys())
  if (query.xpath && !whole) {
    for (const el of findByPlace({ xpath: query.xpath }, pageIndex.drawn.roots)[0]?.[1] ?? []) {
      const subject = pageIndex.known(el)
      if (subject && inside(subject)) subjects.add(subject)
    }
  }
  const names = new Set([query.name ?? '', ...[...subjects].map((subject) => pageIndex.labelOf(subject))])
  const role = query.role ?? [...subjects][0]?.control.role ?? ''
  const others = (whole ? pageIndex.all() : pageIndex.namesakes(role, names)).filter(inside)
  const inFull = whole || query.twinned || others.length <= mostInFull

  // A look that is only watched gets no second one, in which to tell twins apart by their neighbours.
  const [first] = subjects
  const own = query.watching && !inFull && first ? pageIndex.outline(first) : undefined
  const brief = (subject: Subject): Partial<SnapshotElement> => {
    const outline = pageIndex.outline(subject)
    return own && own.row === outline.row && own.heading === outline.heading ? pageIndex.describe(subject) : outline
  }

  const seen = [...new Set([...others, ...subjects])].map((subject) => ({
    subject,
    face: faces.get(subject) ?? (query.reading ? subject.control.el : subject.control.scope.el),
    data: inFull || subjects.has(subject) ? pageIndex.describe(subject) : brief(subject),
  }))
  const data = {
    title: tidy(document.title),
    origin: location.origin,
    loading: document.readyState === 'loading',
    modal: query.whole && document.querySelector('dialog:modal, [aria-modal=true]') !== null,
    working: query.whole && !query.watching && isWorking(pageIndex.drawn),
    matched: query.first ? targets.length : found.length,
    several: query.first && found.length > 1,
    lacks: targets.length === 1 ? lacks(targets[0] as Element, query.needs) : '',
    targets: seen.flatMap(({ subject }, i) => (faces.has(subject) ? [i] : [])),
    elements: seen.map((one) => one.data),
    forms: query.whole ? [...pageIndex.grouping.numbers.keys()].map((box) => ({ action: targetOf(box) })) : [],
    headings: query.whole ? pageIndex.headingTexts() : [],
    layout:
      query.layout &&
      layoutOf(
        pageIndex.drawn,
        seen.map(({ subject }) => subject.control),
        query.whole === true,
      ),
  }
  const target = targets.length === 1 ? seen.find(({ face }) => face === targets[0]) : undefined
  return { data, pageIndex, roots: pageIndex.drawn.roots, seen, target }
}

/** A test may act on what a person cannot see yet, such as a button that shows on hover. */
export function indexWith(query: Query, targets: Element[]): PageIndex {
  const pageIndex = new PageIndex(query, new Set())
  const unseen = targets.filter((el) => !pageIndex.shows(el))
  return unseen.length > 0 ? new PageIndex(query, new Set(unseen.flatMap(lineage))) : pageIndex
}
