// Pages that are hard to act on, and the actions to try on them.

import type { Locator, Page } from '@playwright/test'

export const controls = `
  <button id="plain" onpointermove="if (!title) title = 'Hovered'">Save</button> <button id="off" disabled>Pay</button>
  <button id="hidden" hidden>Secret</button> <button class="twin">Edit</button> <button class="twin">Edit</button>
  <button id="asks" onclick="console.log(confirm('Sure?'))">Ask</button>
  <button id="redrawn" onclick="outerHTML = outerHTML">Redraw</button>
  <span style="position: relative"><button id="covered">Under</button><b style="position: absolute; inset: -9px"></b></span>
  <input id="town" placeholder="Town" onfocus="placeholder = ''"> <input id="day" type="date"> <input id="file" type="file" hidden>
  <label><input id="tick" type="checkbox"> Agree</label> <div id="rich" contenteditable>Text</div>
  <select id="size"><option>S<option>L</select> <form><input name="getAttribute"><input name="firstChild"></form>
  <svg width="90" height="30"><rect id="bar" width="30" height="30"/><text id="tag" x="40" y="20">May</text></svg>
  <x-box><template shadowrootmode="open"><button id="shadow">Inside</button></template></x-box>
  <div id="card" draggable="true">Card</div> <details><summary>More</summary><a id="folded" href="#a">Deep</a></details>
  <iframe srcdoc="<button id=framed onclick=&quot;top.note('framed')&quot;>Go</button>"></iframe>`

/** It notes all that a page can notice, and is set up before the page breaks its own globals. */
export const witness = `<script>{
  const seen = (window.seen = []), { getOwnPropertyNames, getOwnPropertySymbols } = Object
  window.note = (text) => { seen[seen.length] = text }
  const types = 'pointerdown pointerup click dblclick contextmenu touchstart keydown keyup beforeinput input ' +
    'change focusin focusout dragstart drop error unhandledrejection securitypolicyviolation surefoot:where surefoot:here'
  for (const type of types.split(' ')) {
    addEventListener(type, (e) => note([type, e.composedPath()[0].id, e.key, e.shiftKey, e.isTrusted, e.defaultPrevented].join()), true)
  }
  // A browser also moves the pointer by itself, as a page loads or shifts.
  let over
  addEventListener('pointermove', ({ target: { id } }) => { if (id && id !== over) note('over ' + (over = id)) }, true)
  new MutationObserver((all) => { for (const { type } of all) if (document.readyState === 'complete') note(type) })
    .observe(document, { subtree: true, childList: true, attributes: true })
  window.globals = () => getOwnPropertyNames(window).length + ' ' + getOwnPropertySymbols(window).length
}</script>`

const script = (text: string): string => `<script>${text}</script>`

/** Each is added to the page, and may prepare it first. */
export const quirks: Record<string, { html?: string; prepare?: (page: Page) => Promise<unknown> }> = {
  'deleted globals': {
    html: script(
      `for (const name of ['Node', 'Text', 'WeakRef', 'MutationObserver', 'getComputedStyle', 'CSS']) delete window[name]`,
    ),
  },
  'redefined globals': {
    html: script(
      `JSON.stringify = Element.prototype.matches = document.querySelectorAll = () => { note('called'); throw 1 }`,
    ),
  },
  'a strict policy': { html: `<meta http-equiv="Content-Security-Policy" content="script-src 'unsafe-inline'">` },
  'a stopped clock': { prepare: (page) => page.clock.install().then(() => page.clock.pauseAt(Date.now() + 60_000)) },
  'a handler': {
    html: '<aside style="position: fixed; inset: 0"><button onclick="parentNode.remove()">Got it</button></aside>',
    prepare: (page) => page.addLocatorHandler(page.getByText('Got it'), (notice) => notice.click()),
  },
}

const ids = 'plain asks redrawn town day file tick rich size bar tag shadow card off hidden covered folded absent'

export const selectors = [
  ...ids.split(' ').map((id) => `#${id}`),
  ...['.twin', '.twin >> nth=1', 'text=Agree', 'role=button[name="Save"]', 'body', 'div[', 'xpath=//select'],
]

export function locatorsOf(page: Page): Locator[] {
  return [...selectors.map((one) => page.locator(one)), page.frameLocator('iframe').getByRole('button')]
}

export type Options = { timeout: number; force?: boolean; trial?: boolean; modifiers?: 'Shift'[] }

export const actions: Record<string, (on: Locator, options: Options, selector: string) => Promise<unknown>> = {
  click: (on, options) => on.click(options),
  'right click': (on, options) => on.click({ ...options, button: 'right' }),
  dblclick: (on, options) => on.dblclick(options),
  hover: (on, options) => on.hover(options),
  tap: (on, options) => on.tap(options),
  check: (on, options) => on.check(options),
  fill: (on, options) => on.fill('2031-05-04', options),
  clear: (on, options) => on.clear(options),
  type: (on, options) => on.pressSequentially('ab', options),
  press: (on, options) => on.press('Home', options),
  select: (on, options) => on.selectOption('L', options),
  selectText: (on, options) => on.selectText(options),
  focus: (on, options) => on.focus(options),
  dispatch: (on, options) => on.dispatchEvent('click', {}, options),
  upload: (on, options) =>
    on.setInputFiles({ name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from('a') }, options),
  drag: (on, options) => on.dragTo(on.page().locator('#plain'), options),
  'page.click': (on, options, selector) => on.page().click(selector, options),
  'page.fill': (on, options, selector) => on.page().fill(selector, 'x', options),
}
