// One control as plain data.

import { captionBeside, nearOf, rowOf, textOf } from './context'
import { absolute, attr, boxOf, formHostOf, has, tidy } from './dom'
import { choiceBeside, choiceIn } from './dropdowns'
import { actionOf } from './forms'
import { captionOf, type Labels, nameOf } from './names'
import { refOf } from './refs'
import { isChoice, isDisabled, isField, submits } from './roles'
import { cssOf, testIdOf } from './selectors'
import type { Brief, Limits, SnapshotElement } from './types'
import type { Control, Drawn, Scope } from './walk'

export interface Surroundings {
  drawn: Drawn
  labels: Labels
  xpathOf: (el: Element) => string
}

const closed = '[aria-expanded=false], [aria-haspopup=listbox]:not([aria-expanded]), details:not([open]) > summary'

export function dataOf(
  control: Control,
  heading: Scope | undefined,
  form: number,
  page: Surroundings,
): SnapshotElement {
  const { el, role, scope } = control
  const { drawn, labels } = page
  const field = isField(role)
  const disabled = isDisabled(el)
  // Widget libraries take a disabled button out of the tab order until it can be pressed.
  const untabbable = attr(el, 'tabindex') === '-1' && (field || !disabled)
  return {
    ref: { node: refOf(el) },
    form,
    layer: scope.layer,
    disabled,
    shunned: untabbable || el.closest('[aria-hidden=true], [inert]') !== null,
    expands: el.matches(closed),
    ...(field ? stateOf(el, role) : { checked: el.matches('[aria-pressed=true], [aria-selected=true]') }),
    ...(role === 'combobox' ? choiceOf(drawn, control) : {}),
    tag: el.localName,
    role,
    name: nameOf(el, role, labels),
    text: field ? '' : wordsOn(drawn, control),
    caption: field && !labels.has(el) ? captionBeside(drawn, control) : '',
    row: rowOf(drawn, control),
    heading: heading ? textOf(drawn, heading) : '',
    near: nearOf(drawn, control),
    landmark: scope.landmark,
    type: el instanceof HTMLInputElement ? el.type : attr(el, 'type').toLowerCase(),
    id: tidy(attr(el, 'id')),
    class: tidy(attr(el, 'class'), 120),
    nameAttr: tidy(attr(el, 'name') || (field ? attr(formHostOf(el) ?? el, 'name') : '')),
    placeholder: tidy(attr(el, 'placeholder')),
    ariaLabel: tidy(attr(el, 'aria-label')),
    testId: tidy(testIdOf(el)),
    autocomplete: tidy(attr(el, 'autocomplete')).toLowerCase(),
    href: hrefOf(el, role),
    action: actionOf(el, role),
    submits: submits(el),
    xpath: page.xpathOf(el),
    css: cssOf(el),
    box: boxOf(scope.el),
  }
}

/** Says of a control that is no field only what it is called. */
export function briefOf(control: Control, { drawn, labels }: Surroundings): Brief {
  const { el, role } = control
  const [name, text] = [nameOf(el, role, labels), wordsOn(drawn, control)]
  return {
    brief: true,
    ref: { node: refOf(el) },
    disabled: isDisabled(el),
    role,
    name,
    text: text === name ? '' : text,
  }
}

function wordsOn(drawn: Drawn, { el, scope }: Control): string {
  return tidy(captionOf(el)) || textOf(drawn, scope)
}

export function hrefOf(el: Element, role: string): string {
  const name = role === 'iframe' ? 'src' : 'href'
  const target = attr(el, name).trim()
  if (!has(el, name) || target.startsWith('data:')) return ''
  // These lead nowhere, and would look like the page's own address if resolved.
  return /^#?!?$/.test(target) && role !== 'iframe' ? '#' : absolute(target)
}

/** Returns what a field holds. A password never leaves the page. */
export function fieldValue(el: Element): string {
  if (el instanceof HTMLSelectElement) return el.value ? tidy(el.selectedOptions[0]?.label ?? '') : ''
  if (el instanceof HTMLInputElement && el.type === 'password') return el.value ? '•' : ''
  const native = el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement
  return native ? el.value : tidy(el.textContent ?? '', 2000)
}

function choiceOf(drawn: Drawn, control: Control): Partial<SnapshotElement> {
  const { el } = control
  if (el instanceof HTMLInputElement) return el.value ? {} : { shown: choiceBeside(drawn, control) }
  return el.matches('select, textarea') ? {} : { value: choiceIn(drawn, control) }
}

function stateOf(el: Element, role: string): Partial<SnapshotElement> {
  const native = el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement || el instanceof HTMLSelectElement
  const validated = native && el.willValidate && el.form !== null && !has(el.form, 'novalidate')
  return {
    value: isChoice(role) ? tidy(attr(el, 'value')) : fieldValue(el),
    options: el instanceof HTMLSelectElement ? [...el.options].slice(0, 300).map((option) => tidy(option.label)) : [],
    checked: el.matches(':checked, [aria-checked=true]'),
    readOnly: has(el, 'readonly'),
    required: has(el, 'required') || has(formHostOf(el) ?? el, 'required') || attr(el, 'aria-required') === 'true',
    invalid: attr(el, 'aria-invalid') === 'true',
    unfit: validated && !el.validity.valid ? tidy(el.validationMessage) || 'invalid' : '',
    ...(el instanceof HTMLInputElement && el.matches(limited) ? { limits: limitsOf(el) } : {}),
  }
}

const limited = '[minlength], [maxlength], [pattern], [passwordrules]'

function limitsOf(el: HTMLInputElement): Limits {
  return {
    minLength: Math.max(el.minLength, 0),
    maxLength: Math.max(el.maxLength, 0),
    pattern: el.pattern.slice(0, 1000),
    passwordRules: attr(el, 'passwordrules').slice(0, 1000),
  }
}
