// One look for a test. A narrow look describes only the learned element and its
// namesakes. It reads the same walk as a whole look, so the fingerprints agree.

import { lineage, type Root, tidy } from '../probe/dom'
import { targetOf } from '../probe/forms'
import { findByPlace } from '../probe/selectors'
import type { SnapshotElement } from '../probe/types'
import { Scene, type Subject } from './scene'

/** internal/front/suite/sight.go has the same shapes in Go, with the meaning of each field. */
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

export interface Sight {
  data: object
  scene: Scene
  roots: Root[]
  seen: Seen[]
}

// Of more namesakes than this, only what goes into a fingerprint is sent.
const mostInFull = 3
// A locator that finds more than this is wrong anyway.
const mostTargets = 50

export function sight(query: Query, found: Element[]): Sight {
  const targets = found.slice(0, mostTargets).filter((el) => query.hidden || laidOut(el))
  const scene = sceneWith(query, targets)
  const faces = new Map<Subject, Element>()
  for (const el of targets) {
    const subject = scene.subjectOf(el)
    if (subject) faces.set(subject, el)
  }

  const subjects = new Set(faces.keys())
  if (query.xpath && !query.whole) {
    for (const el of findByPlace({ xpath: query.xpath }, scene.drawn.roots)[0]?.[1] ?? []) {
      const subject = scene.known(el)
      if (subject) subjects.add(subject)
    }
  }
  const names = new Set([query.name ?? '', ...[...subjects].map((subject) => scene.labelOf(subject))])
  const others = query.whole ? scene.all() : scene.namesakes(query.role ?? '', names)
  const inFull = query.whole || query.twinned || others.length <= mostInFull

  const seen = [...new Set([...others, ...subjects])].map((subject) => ({
    subject,
    face: faces.get(subject) ?? (query.reading ? subject.control.el : subject.control.scope.el),
    data: inFull || subjects.has(subject) ? scene.describe(subject) : scene.outline(subject),
  }))
  const data = {
    title: tidy(document.title),
    origin: location.origin,
    loading: document.readyState === 'loading',
    modal: query.whole && document.querySelector('dialog:modal, [aria-modal=true]') !== null,
    matched: found.length,
    targets: seen.flatMap(({ subject }, i) => (faces.has(subject) ? [i] : [])),
    elements: seen.map((one) => one.data),
    forms: query.whole ? [...scene.grouping.numbers.keys()].map((box) => ({ action: targetOf(box) })) : [],
    headings: query.whole ? scene.headingTexts() : [],
  }
  return { data, scene, roots: scene.drawn.roots, seen }
}

/** A test may act on what a person cannot see yet, such as a button that shows on hover. */
export function sceneWith(query: Query, targets: Element[]): Scene {
  const scene = new Scene(query, new Set())
  const unseen = targets.filter((el) => !scene.subjectOf(el))
  return unseen.length > 0 ? new Scene(query, new Set(unseen.flatMap(lineage))) : scene
}

function laidOut(el: Element): boolean {
  const style = getComputedStyle(el)
  return style.visibility === 'visible' && (style.display === 'contents' || el.getClientRects().length > 0)
}
