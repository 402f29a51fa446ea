// One walk of the document, from which elements are described as they are asked for.

import { captionBeside, headingsOver, reachOf, rowOf, textOf } from '../probe/context'
import { dataOf, hrefOf, type Surroundings } from '../probe/describe'
import { attr, lineage, tidy } from '../probe/dom'
import { type Grouping, groupForms } from '../probe/forms'
import { captionOf, labelsIn, nameOf } from '../probe/names'
import { isField, roleOf } from '../probe/roles'
import { testIdOf, xpathWriter } from '../probe/selectors'
import type { SnapshotElement } from '../probe/types'
import { type Control, type Drawn, type Scope, walk } from '../probe/walk'
import {
  isControlPart,
  isGroup,
  isPanel,
  isRegion,
  kindOf,
  outermost,
  rangeOf,
  sameWords,
  spanOf,
  titleOf,
} from './passive'
import type { Query } from './view'

/** A control, or an element that is none and is treated as one. */
export interface Subject {
  control: Control
  /** The position among the page's controls, or -1. */
  index: number
}

const passiveRole = /^(generic|text|region)$/

export class PageIndex {
  readonly drawn: Drawn
  readonly grouping: Grouping
  private readonly page: Surroundings
  private readonly headings: (Scope | undefined)[]
  private readonly scopes = new Map<Element, Scope>()
  private readonly controls = new Map<Element, Subject>()
  private readonly reaches = new Map<Scope, Scope>()
  private readonly labels = new Map<Subject, string>()
  private listed: Map<Element, Subject> | undefined

  constructor(
    private readonly query: Query,
    forced: ReadonlySet<Element>,
  ) {
    // No element is named, as that would change the rows of those around it.
    this.drawn = walk(new Set(), { met: (scope) => this.scopes.set(scope.el, scope), forced })
    this.page = { drawn: this.drawn, labels: labelsIn(this.drawn.roots), xpathOf: xpathWriter() }
    this.grouping = groupForms(this.drawn)
    this.headings = headingsOver(this.drawn)
    this.drawn.controls.forEach((control, index) => {
      if (!this.controls.has(control.el)) this.controls.set(control.el, { control, index })
    })
  }

  all(): Subject[] {
    return [...this.controls.values(), ...this.passives().values()]
  }

  allControls(): Subject[] {
    return [...this.controls.values()]
  }

  placeOf({ control }: Subject): string {
    return this.page.xpathOf(control.el)
  }

  /** Returns the element as a whole look lists it. */
  known(el: Element): Subject | undefined {
    return this.controls.get(el) ?? this.passives().get(el)
  }

  /** Reports whether the walk came to the element, or to the field that it labels. */
  shows(el: Element): boolean {
    return this.scopes.has(el) || this.controls.has(el) || this.controls.has(el.closest('label')?.control ?? el)
  }

  /** The walk does not enter drawings and menus, so what is inside one gets an empty place at its start. */
  private scopeOf(el: Element): Scope | undefined {
    const around = lineage(el).find((one) => this.scopes.has(one))
    const scope = around && this.scopes.get(around)
    return !scope || around === el ? scope : { ...scope, el, parent: scope, to: scope.from }
  }

  /** Returns what stands for any element: the control that it is part of, or else itself. */
  subjectOf(el: Element): Subject | undefined {
    const scope = this.scopeOf(el)
    const labelled = el.closest('label')?.control
    const owner = [el, scope?.control?.el, labelled]
      .map((one) => (one ? this.controls.get(one) : undefined))
      .find(Boolean)
    if (owner || !scope) return owner
    const whole = el === document.body || el === document.documentElement
    const span = whole ? undefined : spanOf(this.drawn, scope)
    const listed = span && this.passives().get(span.el)
    if (listed) return listed
    const subject = { control: { el, role: roleOf(el) || 'generic', scope }, index: -1 }
    this.passives().set(el, subject)
    return subject
  }

  namesakes(role: string, names: ReadonlySet<string>): Subject[] {
    const among = passiveRole.test(role) ? this.all() : this.allControls()
    return among.filter((one) => one.control.role === role && this.mayRead(one, names) && names.has(this.labelOf(one)))
  }

  /** The same as Element.Label in Go. */
  labelOf(subject: Subject): string {
    const label = this.labels.get(subject) ?? this.readLabel(subject)
    this.labels.set(subject, label)
    return label
  }

  private readLabel(subject: Subject): string {
    const { el, role, scope } = subject.control
    if (role === 'text' || role === 'region') return titleOf(this.drawn, subject.control, this.page.labels)
    // The page itself is the same page whatever it says.
    if (el === document.body || el === document.documentElement) return 'page'
    const name = nameOf(el, role, this.page.labels)
    if (name || !isField(role)) return name || tidy(captionOf(el)) || textOf(this.drawn, scope)
    return this.page.labels.has(el) ? '' : captionBeside(this.drawn, subject.control)
  }

  headingTexts(): string[] {
    return this.drawn.headings.map((heading) => textOf(this.drawn, heading))
  }

  describe(subject: Subject): SnapshotElement {
    const { control, index } = subject
    const data = dataOf(control, this.headingOf(subject), this.grouping.ofControl[index] ?? 0, this.page)
    data.testId = this.testIdOf(control.el)
    if (control.role === 'iframe' && !this.query.reading) data.role = 'generic'
    // A plain box has a type only if it is no control.
    if (index >= 0 || !passiveRole.test(control.role)) return data.role === 'generic' ? { ...data, type: '' } : data
    return { ...data, name: this.labelOf(subject), row: this.rowOf(subject), type: kindOf(control.scope) }
  }

  /** Returns enough of an element with the same name to tell whether it is a twin. */
  outline(subject: Subject): Partial<SnapshotElement> {
    const { el, role, scope } = subject.control
    const heading = this.headingOf(subject)
    const name = this.labelOf(subject)
    return {
      tag: el.localName,
      role,
      name,
      text: passiveRole.test(role) ? textOf(this.drawn, scope) : '',
      row: this.rowOf(subject),
      heading: heading ? textOf(this.drawn, heading) : '',
      href: hrefOf(el, role),
      nameAttr: tidy(attr(el, 'name')),
      placeholder: tidy(attr(el, 'placeholder')),
      ...(name ? {} : { class: tidy(attr(el, 'class'), 120), testId: this.testIdOf(el) }),
    }
  }

  private testIdOf(el: Element): string {
    return tidy((this.query.testId && attr(el, this.query.testId)) || testIdOf(el))
  }

  /** Rules out, without reading any style, a control whose plain words are in none of the names. */
  private mayRead({ control: { el, role } }: Subject, names: ReadonlySet<string>): boolean {
    const plain = /^(a|button)$/.test(el.localName) && !isField(role) && !el.firstElementChild
    if (!plain || attr(el, 'aria-label') || attr(el, 'aria-labelledby') || this.page.labels.has(el)) return true
    const start = tidy(el.textContent ?? '').slice(0, 20)
    return [...names].some((name) => name.length > 100 || name.includes(start))
  }

  private rowOf({ control, index }: Subject): string {
    if (index >= 0 || !passiveRole.test(control.role)) return rowOf(this.drawn, control)
    if (control.el === document.body || control.el === document.documentElement) return ''
    const own = textOf(this.drawn, control.scope)
    if (kindOf(control.scope) === 'row') return own
    const row = ` ${rowOf(this.drawn, { ...control, scope: outermost(control.scope) })} `
    return tidy(row.replace(` ${own} `, ' '))
  }

  private headingOf({ control: { scope }, index }: Subject): Scope | undefined {
    if (index >= 0) return this.headings[index]
    return this.drawn.headings.findLast((heading) => {
      if (heading.to.pieces > scope.from.pieces || heading.layer !== scope.layer) return false
      const reach = this.reaches.get(heading) ?? reachOf(heading)
      this.reaches.set(heading, reach)
      return reach.to.pieces >= scope.to.pieces
    })
  }

  /** Lists the spans of text, and for reading the regions too. To an action, a span is a plain box. */
  private passives(): Map<Element, Subject> {
    if (this.listed) return this.listed
    const { reading } = this.query
    const listed = new Map<Element, Subject>()
    const add = (scope: Scope, role: string): void => {
      if (!listed.has(scope.el) && !this.controls.has(scope.el) && scope.parent && scope.el !== document.body) {
        listed.set(scope.el, { control: { el: scope.el, role, scope }, index: -1 })
      }
    }
    for (const { scope } of this.drawn.pieces) {
      const inControl = scope.control && (!reading || sameWords(scope, scope.control.scope))
      if ((!inControl || (scope.control && isPanel(scope.control) && scope !== scope.control.scope)) && !scope.inLabel)
        add(spanOf(this.drawn, scope) ?? scope, reading ? 'text' : 'generic')
    }
    for (const scope of reading ? this.scopes.values() : []) {
      if (isRegion(scope, this.testIdOf(scope.el))) add(scope, 'region')
    }
    const taken = new Set([...listed.values()].map(({ control }) => rangeOf(control.scope)))
    for (const scope of this.scopes.values()) {
      if (isControlPart(scope, reading === true)) add(scope, reading ? 'text' : 'generic')
      if (!reading || taken.has(rangeOf(scope)) || !isGroup(this.drawn, scope)) continue
      add(scope, 'region')
      taken.add(rangeOf(scope))
    }
    this.listed = listed
    return listed
  }
}
