// One look for a test. A narrow look describes only the learned element and the others with its
// name. It reads the same walk as a whole look, so the fingerprints agree.

import { lineage, type Root, tidy } from '../probe/dom'
import { targetOf } from '../probe/forms'
import { findByPlace } from '../probe/selectors'
import type { SnapshotElement } from '../probe/types'
import { PageIndex, type Subject } from './pageindex'

/** internal/front/suite/view.go has the same shapes in Go, with the meaning of each field. */
export interface Query {
  step: number
  whole?: boolean
  reading?: boolean
  hidden?: boolean
  xpath?: string
  role?: string
  name?: string
  twinned?: boolean
  testId?: string
  survey?: number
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
}

// If more elements than this share the name, only what goes into a fingerprint is sent.
const mostInFull = 3
// A locator that finds more than this is wrong anyway.
const mostTargets = 50

export function viewFrame(query: Query, found: Element[]): FrameView {
  const targets = found.slice(0, mostTargets).filter((el) => query.hidden || laidOut(el))
  const pageIndex = indexWith(query, targets)
  const faces = new Map<Subject, Element>()
  for (const el of targets) {
    const subject = pageIndex.subjectOf(el)
    if (subject) faces.set(subject, el)
  }

  const subjects = new Set(faces.keys())
  if (query.xpath && !query.whole) {
    for (const el of findByPlace({ xpath: query.xpath }, pageIndex.drawn.roots)[0]?.[1] ?? []) {
      const subject = pageIndex.known(el)
      if (subject) subjects.add(subject)
    }
  }
  const names = new Set([query.name ?? '', ...[...subjects].map((subject) => pageIndex.labelOf(subject))])
  const others = query.whole ? pageIndex.all() : pageIndex.namesakes(query.role ?? '', names)
  const inFull = query.whole || query.twinned || others.length <= mostInFull

  const seen = [...new Set([...others, ...subjects])].map((subject) => ({
    subject,
    face: faces.get(subject) ?? (query.reading ? subject.control.el : subject.control.scope.el),
    data: inFull || subjects.has(subject) ? pageIndex.describe(subject) : pageIndex.outline(subject),
  }))
  const data = {
    title: tidy(document.title),
    origin: location.origin,
    loading: document.readyState === 'loading',
    modal: query.whole && document.querySelector('dialog:modal, [aria-modal=true]') !== null,
    matched: found.length,
    targets: seen.flatMap(({ subject }, i) => (faces.has(subject) ? [i] : [])),
    elements: seen.map((one) => one.data),
    forms: query.whole ? [...pageIndex.grouping.numbers.keys()].map((box) => ({ action: targetOf(box) })) : [],
    headings: query.whole ? pageIndex.headingTexts() : [],
  }
  return { data, pageIndex, roots: pageIndex.drawn.roots, seen }
}

/** A test may act on what a person cannot see yet, such as a button that shows on hover. */
export function indexWith(query: Query, targets: Element[]): PageIndex {
  const pageIndex = new PageIndex(query, new Set())
  const unseen = targets.filter((el) => !pageIndex.subjectOf(el))
  return unseen.length > 0 ? new PageIndex(query, new Set(unseen.flatMap(lineage))) : pageIndex
}

function laidOut(el: Element): boolean {
  const style = getComputedStyle(el)
  return style.visibility === 'visible' && (style.display === 'contents' || el.getClientRects().length > 0)
}
