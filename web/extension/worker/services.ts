// Storage and the network, as the module asks for them.

const { local } = chrome.storage

/** The browser ends a worker whose request has had no answer for 30 seconds. */
const answerLimit = 15_000

export const services = {
  names: () => local.getKeys(),
  get: (names: string[]) => local.get(names),
  set: (values: Record<string, string>) => local.set(values),
  remove: (names: string[]) => local.remove(names),

  /** Stops reading once the body is longer than the limit. No cookie is sent, and no redirect gets the token. */
  async fetch(url: string, token: string, limit: number): Promise<{ status: number; body: string }> {
    const response = await fetch(url, {
      headers: { Authorization: `Bearer ${token}` },
      credentials: 'omit',
      redirect: 'error',
      cache: 'no-store',
      signal: AbortSignal.timeout(answerLimit),
    })
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader()
    let body = ''
    while (reader && body.length <= limit) {
      const { value } = await reader.read()
      if (value === undefined) break
      body += value
    }
    await reader?.cancel()
    return { status: response.status, body }
  },
}
