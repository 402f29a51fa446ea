// All that is used of Playwright beyond its documented API.
//
// Every call of a test becomes one message to Playwright's server. By then it has its step in the report
// and the stack for its error, so whatever is done with the message, both stay the test's own.

import type { BrowserContext, ElementHandle, Frame, Page, PlaywrightWorkerArgs } from '@playwright/test'

export type Playwright = PlaywrightWorkerArgs['playwright']

export type Params = Record<string, unknown>

export interface Position {
  file: string
  line: number
  column: number
}

interface Options {
  internal?: boolean
  apiName?: string
  frames?: Position[]
  /** Older releases have it among the parameters. */
  timeout?: number
  signal?: AbortSignal
}

type Send = (this: unknown, target: Owner, method: string, params: Params, options: Options) => Promise<Params>

interface Owner {
  _type: string
  _connection: { sendMessageToServer: Send }
}

/** A call of the test, on its way to the server. */
export interface Call {
  /** Set for a call to a frame, which those of pages and locators come down to. */
  frame: Frame | undefined
  method: string
  /** The name that the test called, such as "locator.selectText". */
  name: string
  params: Params
  /** It is 0 for none. */
  timeout: number
  signal: AbortSignal | undefined
  stack: Position[]
  /** Sends it, with these parameters changed, and to another frame. */
  send(changes?: Params & { timeout: number }, to?: Frame): Promise<Params>
}

let original: Send | undefined

/** Hands each call of the worker to `handle`, which returns nothing for one that is to go on unchanged. */
export function intercept(playwright: Playwright, handle: (call: Call) => Promise<Params> | undefined): void {
  const prototype = Object.getPrototypeOf((playwright as unknown as Partial<Owner>)._connection ?? {})
  const send: Send | undefined = prototype.sendMessageToServer
  if (!send) throw new Error('surefoot: this release of Playwright is not known; use one from 1.57 to 1.66')
  original = send
  prototype.sendMessageToServer = function (this: unknown, ...args: Parameters<Send>) {
    const [target, method, params, options] = args
    if (!params || !options || options.internal) return send.apply(this, args)
    const timeout = Number(options.timeout ?? params.timeout ?? 0)
    const call: Call = {
      frame: target._type === 'Frame' ? (target as unknown as Frame) : undefined,
      method,
      name: options.apiName ?? '',
      params,
      timeout,
      signal: options.signal,
      stack: options.frames ?? [],
      send: (changes, to = target as unknown as Frame) =>
        changes
          ? sendTimed(to as unknown as Owner, method, { ...params, ...changes }, options, changes.timeout)
          : send.apply(this, args),
    }
    return handle(call) ?? send.apply(this, args)
  }

  // The step of an intent is to point at the test's line, and not at this package.
  listen(playwright, {
    onApiCallBegin({ frames = [] }: Options): void {
      while (frames.length > 1 && frames[0]?.file.startsWith(__dirname)) frames.shift()
    },
  })
}

function sendTimed(target: Owner, method: string, params: Params, options: Options, timeout: number): Promise<Params> {
  return (original as Send).call(target._connection, target, method, { ...params, timeout }, { ...options, timeout })
}

/** Sends a message of surefoot's own, which shows in no report or trace. */
export function sendQuietly(to: Frame | ElementHandle, method: string, params: Params, timeout = 0): Promise<Params> {
  return sendTimed(to as unknown as Owner, method, params, { internal: true }, timeout)
}

/** Returns the element of a frame, which the caller disposes of. */
export async function elementOf(frame: Frame): Promise<ElementHandle> {
  return ((await sendQuietly(frame, 'frameElement', {})).element as { _object: ElementHandle })._object
}

/** Returns the page's timeout for actions, which has a setter but no getter. */
export function defaultTimeout(page: Page): number | undefined {
  const timeout = (page.mainFrame() as { _timeout?(options: object): number | { timeout: number } })._timeout?.({})
  return typeof timeout === 'object' ? timeout.timeout : timeout
}

/** Reports whether a selector that finds several elements is an error in the call. */
export function isStrict({ frame, params }: Call): boolean {
  const context = frame?.page().context() as { _options?: { strictSelectors?: boolean } } | undefined
  return Boolean(params.strict ?? context?._options?.strictSelectors)
}

/** Returns the selector of a locator, and the frame that it starts from. */
export function partsOf(locator: object): { frame: Frame; selector: string } {
  const { _frame: frame, _selector: selector } = locator as { _frame: Frame; _selector: string }
  return { frame, selector }
}

/** Tells each time that a locator's selector is read, as it is just before each of its actions. */
export function onSelectorRead(locator: object, told: (locator: object, selector: string) => void): void {
  const { value: selector } = Object.getOwnPropertyDescriptor(locator, '_selector') ?? {}
  if (typeof selector !== 'string') return
  const get = (): string => {
    told(locator, selector)
    return selector
  }
  Object.defineProperty(locator, '_selector', { get })
}

/** Lets `wait` hold up the closing of any context. */
export function beforeClosing(playwright: Playwright, wait: () => Promise<unknown> | undefined): void {
  listen(playwright, { runBeforeCloseBrowserContext: async () => await wait() })
}

/** Tells of every context that the worker opens, in whatever way. */
export function onContext(playwright: Playwright, told: (context: BrowserContext) => void): void {
  listen(playwright, { runAfterCreateBrowserContext: async (context: BrowserContext) => told(context) })
}

function listen(playwright: Playwright, listener: object): void {
  ;(playwright as { _instrumentation?: { addListener(listener: object): void } })._instrumentation?.addListener(
    listener,
  )
}
