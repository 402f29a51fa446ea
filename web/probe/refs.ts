// Numbers by which the driver names elements from one call to the next.

const numbers = new WeakMap<Element, number>()
const elements: WeakRef<Element>[] = []

export function refOf(el: Element): number {
  const number = numbers.get(el) ?? elements.push(new WeakRef(el))
  numbers.set(el, number)
  return number
}

export function byRef(node: number): Element | undefined {
  const el = elements[node - 1]?.deref()
  return el?.isConnected ? el : undefined
}
