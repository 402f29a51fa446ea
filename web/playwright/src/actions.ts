// The calls that act on an element, by the names of their messages.

import type { Call } from './internals'

/** What an action sends, which the probe checks as it arrives. web/suite/guard.ts has the events. */
export type Gesture = 'pointer' | 'keys' | 'hover' | 'select'

export interface Action {
  /** As a script names it. */
  method: string
  gesture: Gesture | undefined
  /** What Playwright waits for. */
  needs: { visible?: boolean; enabled?: boolean; checked?: boolean }
}

const visible = { visible: true }
const enabled = { visible: true, enabled: true }

const actions: Record<string, Action> = {
  click: { method: 'click', gesture: 'pointer', needs: enabled },
  dblclick: { method: 'click', gesture: 'pointer', needs: enabled },
  tap: { method: 'click', gesture: 'pointer', needs: enabled },
  hover: { method: 'hover', gesture: 'hover', needs: visible },
  check: { method: 'check', gesture: 'pointer', needs: { ...enabled, checked: true } },
  uncheck: { method: 'uncheck', gesture: 'pointer', needs: { ...enabled, checked: false } },
  fill: { method: 'fill', gesture: 'keys', needs: enabled },
  type: { method: 'click', gesture: 'keys', needs: {} },
  press: { method: 'press', gesture: 'keys', needs: {} },
  selectOption: { method: 'selectOptionFromDropdown', gesture: 'select', needs: enabled },
  setInputFiles: { method: 'click', gesture: undefined, needs: {} },
  focus: { method: 'click', gesture: undefined, needs: {} },
  blur: { method: 'click', gesture: undefined, needs: {} },
  dispatchEvent: { method: 'click', gesture: undefined, needs: {} },
  drop: { method: 'click', gesture: undefined, needs: visible },
  dragAndDrop: { method: 'click', gesture: 'pointer', needs: visible },
}

/** Returns what a call does to its element, or nothing for one that only reads. */
export function actionOf({ method, name, params }: Call): Action | undefined {
  // This one begins by fetching its element.
  if (method === 'waitForSelector' && name === 'locator.selectText') {
    return { method: 'click', gesture: undefined, needs: visible }
  }
  const action = Object.hasOwn(actions, method) ? actions[method] : undefined
  return (
    action && { ...action, ...(params.trial ? { gesture: undefined } : {}), ...(params.force ? { needs: {} } : {}) }
  )
}

/** The calls that type, by the parameter that holds the text. */
const typing: Record<string, string> = {
  fill: 'value',
  type: 'text',
  keyboardType: 'text',
  keyboardInsertText: 'text',
  accept: 'promptText',
}

export function typedBy({ method, params }: Call): string | undefined {
  const value = params[typing[method] ?? '']
  return typeof value === 'string' ? value : undefined
}
