// Which controls belong together, with or without a form element.

import { absolute, attr, formHostOf, has, lineage, type Root } from './dom'
import { isField, landmarkOf, submits } from './roles'
import type { Control, Drawn, Scope } from './walk'

export interface Grouping {
  /** The number of each form element or loose box, counted from 1. */
  numbers: Map<Element, number>
  /** The form number of each control in turn, or 0. */
  ofControl: number[]
}

export function groupForms(drawn: Drawn): Grouping {
  const owners = drawn.controls.map(({ el }) => formOf(el))
  const loose = new Set<Scope>()
  drawn.controls.forEach((control, i) => {
    if (!owners[i] && isField(control.role)) loose.add(looseBox(control))
  })
  if (drawn.skipping && [...loose].some((box) => box.partial)) drawn.skipping.unsure = true
  const numbers = new Map<Element, number>()
  const ofControl = drawn.controls.map((control, i) => {
    const owner = owners[i] ?? (loose.size > 0 ? innermost(control.scope, loose) : undefined)
    if (!owner) return 0
    if (!numbers.has(owner)) numbers.set(owner, numbers.size + 1)
    return numbers.get(owner) ?? 0
  })
  return { numbers, ofControl }
}

export function formOf(el: Element): Element | undefined {
  if ('form' in el && el.form instanceof HTMLFormElement) return el.form
  if (el.getRootNode() === document) return el.closest('form') ?? undefined
  const host = formHostOf(el)
  const named = host && (host.getRootNode() as Root).getElementById(attr(host, 'form'))
  if (named instanceof HTMLFormElement) return named
  return lineage(el).find((above) => above instanceof HTMLFormElement)
}

/** Returns the smallest box that holds a field and a button after it, short of leaving its part of the page. */
function looseBox({ scope }: Control): Scope {
  let box = scope
  while (box.parent?.layer === scope.layer && box.to.buttons === scope.to.buttons && box.el !== document.body) {
    if (landmarkOf(box.el)) break
    box = box.parent
  }
  return box
}

function innermost(scope: Scope, boxes: Set<Scope>): Element | undefined {
  for (let box: Scope | undefined = scope; box?.layer === scope.layer; box = box.parent) {
    if (boxes.has(box)) return box.el
  }
  return undefined
}

/** Returns where the form of a field or a submit button goes, or '' for any other control. */
export function actionOf(el: Element, role: string): string {
  if (submits(el) && has(el, 'formaction')) return absolute(attr(el, 'formaction'))
  const form = submits(el) || isField(role) ? formOf(el) : undefined
  return form ? targetOf(form) : ''
}

export function targetOf(form: Element): string {
  return form instanceof HTMLFormElement ? absolute(attr(form, 'action') || location.href) : ''
}
