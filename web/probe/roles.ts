// ARIA roles, for what a person can use.

import { attr, formHostOf, has } from './dom'

const usable = new Set(
  (
    'button link textbox searchbox combobox listbox option checkbox radio switch slider spinbutton tab treeitem ' +
    'menuitem menuitemcheckbox menuitemradio'
  ).split(' '),
)

const inputRoles: Record<string, string> = {
  button: 'button',
  submit: 'button',
  reset: 'button',
  image: 'button',
  file: 'button',
  color: 'button',
  checkbox: 'checkbox',
  radio: 'radio',
  range: 'slider',
  number: 'spinbutton',
  search: 'searchbox',
  hidden: '',
}

const landmarks = new Map(
  Object.entries({
    header: 'header',
    banner: 'header',
    nav: 'nav',
    navigation: 'nav',
    main: 'main',
    aside: 'aside',
    complementary: 'aside',
    footer: 'footer',
    contentinfo: 'footer',
    search: 'search',
    dialog: 'dialog',
    alertdialog: 'dialog',
  }),
)

export function statedRole(el: Element): string {
  const roles = attr(el, 'role')
  return roles && (roles.trim().toLowerCase().split(' ')[0] ?? '')
}

/** Returns the role of a control, or '' for any other element. */
export function roleOf(el: Element, stated = statedRole(el)): string {
  if (stated && usable.has(stated)) return stated
  const tag = el.localName
  if (tag === 'input' && el instanceof HTMLInputElement) {
    const role = inputRoles[el.type] ?? 'textbox'
    return el.list && takesText(role) ? 'combobox' : role
  }
  if (tag === 'select' && el instanceof HTMLSelectElement) return el.multiple || el.size > 1 ? 'listbox' : 'combobox'
  switch (tag) {
    case 'a':
      return has(el, 'href') ? 'link' : ''
    case 'button':
    case 'summary':
      return 'button'
    case 'textarea':
      return 'textbox'
    case 'iframe':
    case 'frame':
      return 'iframe'
  }
  return has(el, 'contenteditable') && attr(el, 'contenteditable') !== 'false' ? 'textbox' : ''
}

export function takesText(role: string): boolean {
  return role === 'textbox' || role === 'searchbox' || role === 'spinbutton' || role === 'combobox'
}

export function isChoice(role: string): boolean {
  return role === 'radio' || role === 'checkbox' || role === 'switch'
}

export function isField(role: string): boolean {
  return takesText(role) || isChoice(role) || role === 'listbox' || role === 'slider'
}

export function landmarkOf(el: Element, stated = statedRole(el)): string {
  return landmarks.get(stated || el.localName) ?? ''
}

const headings = new Set(['h1', 'h2', 'h3', 'h4', 'h5', 'h6', 'legend', 'caption'])

export function isHeading(el: Element, stated = statedRole(el)): boolean {
  return headings.has(el.localName) || stated === 'heading'
}

/** Returns 'alert' or 'status' for a region that announces its changes. */
export function liveOf(el: Element, role = statedRole(el)): string {
  const live = attr(el, 'aria-live')
  if (role === 'alert' || live === 'assertive') return 'alert'
  return role === 'status' || live === 'polite' || el.localName === 'output' ? 'status' : ''
}

export function isDisabled(el: Element): boolean {
  return [el, formHostOf(el)].some((one) => one?.matches(':disabled, [aria-disabled=true]'))
}

export function submits(el: Element): el is HTMLButtonElement | HTMLInputElement {
  const button = el instanceof HTMLButtonElement || el instanceof HTMLInputElement
  return button && el.form !== null && (el.type === 'submit' || el.type === 'image')
}
