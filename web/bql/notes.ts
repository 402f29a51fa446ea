// Two evaluations may run in different worlds, and share only the document. So what one
// leaves for the next, or for an `if`, is an attribute.

type Note = 'order' | 'mark' | 'typed' | 'waited' | 'veiled' | 'style' | 'heard' | 'blocked' | 'still' | 'chosen'

export function note(name: Note, text: string, on: Element = document.documentElement): void {
  on.setAttribute(`data-surefoot-${name}`, text)
}

export function noted(name: Note, on: Element = document.documentElement): string | undefined {
  return on.getAttribute(`data-surefoot-${name}`) ?? undefined
}

export function bearers(name: Note, root: ParentNode = document): Element[] {
  return [...root.querySelectorAll(`[data-surefoot-${name}]`)]
}

export function erase(name: Note, root: ParentNode = document): void {
  for (const el of bearers(name, root)) el.removeAttribute(`data-surefoot-${name}`)
}
