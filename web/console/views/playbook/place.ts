/** A Place is where a playbook is stored: under its site as that one's reset, or under its name as a flow. */
export interface Place {
  kind: 'playbooks' | 'flows'
  /** name is empty for one that is not stored yet. */
  name: string
}

export const placeOf = ({ name, domainKey }: { name?: string; domainKey: string }): Place =>
  name ? { kind: 'flows', name } : { kind: 'playbooks', name: domainKey }

/** pathOf is its path in the API, and the key of its draft. */
export const pathOf = ({ kind, name }: Place) => `${kind}/${encodeURIComponent(name)}`

export const routeOf = ({ kind, name }: Place) => (kind === 'flows' ? ['playbooks', 'flow', name] : ['playbooks', name])

export function placeAt([first = '', second]: string[]): Place {
  return first === 'flow' && second !== undefined ? { kind: 'flows', name: second } : { kind: 'playbooks', name: first }
}

export const inWords = ({ kind, name }: Place) => (kind === 'flows' ? `the flow ${name}` : `the playbook of ${name}`)
