// ARIA roles, for what a person can use.

import { attr, has } from './dom'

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

const landmarks: Record<string, string> = {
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
}

export function statedRole(el: Element): string {
  return attr(el, 'role').trim().toLowerCase().split(' ')[0] ?? ''
}

/** Returns the role of a control, or '' for any other element. */
export function roleOf(el: Element): string {
  const stated = statedRole(el)
  if (usable.has(stated)) return stated
  if (el instanceof HTMLInputElement) {
    const role = inputRoles[el.type] ?? 'textbox'
    return el.list && takesText(role) ? 'combobox' : role
  }
  if (el instanceof HTMLSelectElement) return el.multiple || el.size > 1 ? 'listbox' : 'combobox'
  switch (el.localName) {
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

export function landmarkOf(el: Element): string {
  const key = statedRole(el) || el.localName
  return Object.hasOwn(landmarks, key) ? (landmarks[key] ?? '') : ''
}

export function isHeading(el: Element): boolean {
  return /^(h[1-6]|legend|caption)$/.test(el.localName) || statedRole(el) === 'heading'
}

/** Returns 'alert' or 'status' for a region that announces its changes. */
export function liveOf(el: Element): string {
  const role = statedRole(el)
  const live = attr(el, 'aria-live')
  if (role === 'alert' || live === 'assertive') return 'alert'
  return role === 'status' || live === 'polite' || el.localName === 'output' ? 'status' : ''
}

export function isDisabled(el: Element): boolean {
  return el.matches(':disabled') || attr(el, 'aria-disabled') === 'true'
}

export function submits(el: Element): el is HTMLButtonElement | HTMLInputElement {
  const button = el instanceof HTMLButtonElement || el instanceof HTMLInputElement
  return button && el.form !== null && (el.type === 'submit' || el.type === 'image')
}
