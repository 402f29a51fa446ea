// Every request goes through here: the token, problems, and the step-up that a problem may ask for.
import { session } from './session'

/** A Problem is the server's refusal. Field is as in "body.name". */
export class Problem extends Error {
  constructor(
    message: string,
    readonly status: number,
    readonly type = '',
    readonly field = '',
  ) {
    super(message)
  }
}

export const isMissing = (error?: Error) => error instanceof Problem && error.status === 404

/** Declined is the error of a request whose step-up the person closed. */
export class Declined extends Error {}

let asking: Promise<string | undefined> | undefined
let askForGrant = async (_: Problem): Promise<string | undefined> => undefined

/** onStepUp sets the function that asks the person for a code, and returns the grant. */
export function onStepUp(ask: typeof askForGrant) {
  askForGrant = ask
}

export async function signIn(token: string, stay: boolean) {
  if (!/^[!-~]+$/.test(token)) throw new Problem('a token has no spaces and no accents', 401)
  session.token = token
  await call('GET', 'access').catch((error) => {
    session.token = ''
    throw error
  })
  session.keep(stay)
}

interface Options {
  headers?: Record<string, string>
  signal?: AbortSignal
}

/** request sends a string as it is, and anything else as JSON. The path is below api/admin. */
export async function request(method: string, path: string, body?: unknown, options: Options = {}): Promise<Response> {
  // Without a token, a view that is about to close would only count as a wrong guess.
  if (!session.token) throw new Declined('you are signed out')
  const response = await fetch(`api/admin/${path}`, {
    method,
    signal: options.signal,
    body: body === undefined || typeof body === 'string' ? body : JSON.stringify(body),
    headers: {
      Authorization: `Bearer ${session.token}`,
      'Step-Up': session.grant,
      'Content-Type': 'application/json',
      ...options.headers,
    },
  }).catch(() => {
    throw new Problem('the server does not answer; check that it is running', 0)
  })
  if (response.ok) return response

  const said = await response.json().catch(() => ({}))
  const problem = new Problem(
    said.detail ?? `the server answered ${response.status}`,
    response.status,
    said.type,
    said.errors?.[0]?.location,
  )
  if (problem.status === 401) session.end()
  if (problem.field !== 'header.Step-Up') throw problem
  // Requests that are refused together share one question.
  asking ??= askForGrant(problem).finally(() => {
    asking = undefined
  })
  const fresh = await asking
  if (!fresh) throw new Declined(problem.message)
  session.grant = fresh
  return request(method, path, body, options)
}

export async function call<T>(method: string, path: string, body?: unknown, options?: Options): Promise<T> {
  const response = await request(method, path, body, options)
  return response.status === 204 ? (undefined as T) : response.json()
}

export function withQuery(path: string, query: Record<string, string | number | undefined>): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== '')
  return `${path}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`
}
