// Spares the browser the styling, layout and painting of long lists, beyond what is on screen. It is for a replay
// that nobody sees, and ends as soon as a look needs more of such a list than its two ends.

/** A list's items are drawn as ever up to this many. */
export const eagerItems = 40

const rule = `:where(body * > :nth-child(n + ${eagerItems + 1}):not(form *)) {
  content-visibility: auto; contain-intrinsic-size: auto 4em auto 2em }`

let sheet: CSSStyleSheet | undefined

export function drawLazily(): void {
  sheet = new CSSStyleSheet()
  sheet.replaceSync(rule)
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet]
}

/** Gives the page back its own layout, for good. */
export function drawAll(): void {
  if (sheet) document.adoptedStyleSheets = document.adoptedStyleSheets.filter((other) => other !== sheet)
  sheet = undefined
}
