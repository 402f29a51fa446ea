// The browser's error page asks for its address again by itself, after a second. That request may be the commit.

type Params = Record<string, unknown>

/** Follows the documents of one tab's top frame. */
export class Reloads {
  private last: { id: unknown; url: string; failed: boolean } | undefined

  constructor(private readonly topFrame: string) {}

  /** Is true while the tab shows an error page, or is about to. */
  get broken(): boolean {
    return this.last?.failed ?? false
  }

  /** Takes in an event, and reports whether it is a paused request that repeats the one that failed. */
  repeats(method: string, params: Params): boolean {
    if (method === 'Network.loadingFailed' && this.last && params.requestId === this.last.id) {
      this.last.failed = params.errorText !== 'net::ERR_ABORTED'
    }
    if (method !== 'Fetch.requestPaused' || params.frameId !== this.topFrame) return false
    const { url } = params.request as { url: string }
    if (this.broken && url === this.last?.url) return true
    this.last = { id: params.networkId, url, failed: false }
    return false
  }
}
