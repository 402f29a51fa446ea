// Numbers by which the driver names elements from one call to the next.

const numbers = new WeakMap<Element, number>()
const elements: WeakRef<Element>[] = []

export function refOf(el: Element): number {
  const number = numbers.get(el) ?? elements.push(new WeakRef(el))
  numbers.set(el, number)
  return number
}

/** Returns the element even if it is in no document. */
export function anyByRef(node: number): Element | undefined {
  return elements[node - 1]?.deref()
}

export function byRef(node: number): Element | undefined {
  const el = anyByRef(node)
  return el?.isConnected ? el : undefined
}
