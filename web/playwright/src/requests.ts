// Tells whether a page awaits an answer, in which case a missing element may only be late.

import type { BrowserContext, Page, Request } from '@playwright/test'

// A page gets this long to draw an answer.
const drawing = 300
// A request that repeats another within this time, with no action between them, is a poll.
const pollGap = 1000
const awaited = /^(document|xhr|fetch|script|stylesheet)$/

export class Requests {
  private static readonly all = new WeakMap<BrowserContext, Requests>()
  private readonly pending = new Map<Request, Page>()
  private readonly answered = new WeakMap<Page, number>()
  private readonly ended = new Map<string, number>()

  /** Follows the context's requests from the first call on. */
  static of(context: BrowserContext): Requests {
    const requests = Requests.all.get(context) ?? new Requests(context)
    Requests.all.set(context, requests)
    return requests
  }

  private constructor(context: BrowserContext) {
    context.on('request', (request) => this.begin(request))
    context.on('requestfinished', (request) => this.end(request))
    context.on('requestfailed', (request) => this.end(request))
    context.on('response', (response) => {
      if (response.headers()['content-type']?.includes('event-stream')) this.end(response.request())
    })
  }

  noteAction(): void {
    this.ended.clear()
  }

  isWaiting(page: Page): boolean {
    for (const [request, from] of this.pending) {
      if (request.frame().isDetached() || from.isClosed()) this.pending.delete(request)
      else if (from === page) return true
    }
    return performance.now() - (this.answered.get(page) ?? -Infinity) < drawing
  }

  private begin(request: Request): void {
    const page = awaited.test(request.resourceType()) ? pageOf(request) : undefined
    const repeats = performance.now() - (this.ended.get(nameOf(request)) ?? -Infinity) < pollGap
    if (!page || repeats) return
    // The requests of a document that is left do not always end.
    if (request.isNavigationRequest() && !request.frame().parentFrame()) {
      for (const [other, from] of this.pending) if (from === page) this.pending.delete(other)
    }
    this.pending.set(request, page)
  }

  private end(request: Request): void {
    const page = this.pending.get(request)
    if (page) this.answered.set(page, performance.now())
    this.pending.delete(request)
    if (/^(xhr|fetch)$/.test(request.resourceType())) this.ended.set(nameOf(request), performance.now())
  }
}

function nameOf(request: Request): string {
  return `${request.method()} ${request.url().split('?')[0]} ${request.postDataBuffer()?.toString('latin1', 0, 200)}`
}

/** A service worker's request has no page, and nor has the first one of a pop-up. */
function pageOf(request: Request): Page | undefined {
  try {
    return request.frame().page()
  } catch {
    return undefined
  }
}
