// Runs beside the probe, in its isolated world. It adds what only a person's own browser needs.

interface Probe {
  look(...args: unknown[]): unknown
  aim(...args: unknown[]): unknown
  release(toPerson: boolean): void
  unredact(): void
}

/** The worker sends no input on an aim that is even half as old as this. */
const leaseSeconds = 6

/**
 * The debugger can be cut off with no chance to lower the guard: by the person, by the browser, or with the
 * worker. So the guard stays on only while the run keeps taking snapshots. Ticks are counted, as a busy page or
 * a sleeping machine makes time pass for the page alone.
 */
function lease(probe: Probe): void {
  let left = 0
  const tick = () => {
    if (--left > 0) {
      setTimeout(tick, 1000)
      return
    }
    probe.release(true)
    probe.unredact()
  }
  const renew = () => {
    if (left === 0) {
      probe.release(false)
      setTimeout(tick, 1000)
    }
    left = leaseSeconds
  }
  for (const name of ['look', 'aim'] as const) {
    const plain = probe[name]
    probe[name] = (...args) => {
      renew()
      return plain(...args)
    }
  }
  renew()
}

/** A form that is sent into a new tab would leave before the debugger could check where to. */
function keepFormsHere(): void {
  const retarget = (el: Element, name: string) => {
    const target = el.getAttribute(name) ?? document.querySelector('base[target]')?.getAttribute('target')
    if (target?.toLowerCase() === '_blank') el.setAttribute(name, '_self')
  }
  // An observer hears of a change before the next listener runs, and so also of one made as the form is sent.
  new MutationObserver(() => {
    for (const form of document.forms) retarget(form, 'target')
    for (const button of document.querySelectorAll('[formtarget]')) retarget(button, 'formtarget')
  }).observe(document, { childList: true, subtree: true, attributeFilter: ['target', 'formtarget'] })
}

/**
 * The browser ends the debugging of a page once it holds another extension's frame, such as the menu of a
 * password manager. These are the marks by which 1Password, Bitwarden, LastPass and Proton Pass leave a field alone.
 */
function keepManagersOff(): void {
  const marks = ['data-1p-ignore', 'data-bwignore', 'data-lpignore', 'data-protonpass-ignore']
  const mark = () => {
    // The page that asks for the new password is the manager's.
    if (document.querySelector('input[autocomplete~=new-password]')) return
    for (const field of document.querySelectorAll(`input:not([type=password],[type=hidden],[${marks[0]}])`)) {
      for (const name of marks) field.setAttribute(name, 'true')
    }
  }
  const observer = new MutationObserver(mark)
  observer.observe(document, { childList: true, subtree: true })
  setTimeout(() => observer.disconnect(), 30_000)
}

const world = globalThis as { surefoot?: Probe; accompanied?: true }
if (world.surefoot && !world.accompanied) {
  world.accompanied = true
  lease(world.surefoot)
  keepFormsHere()
  keepManagersOff()
}
