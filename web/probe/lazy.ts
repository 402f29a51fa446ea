// Spares the browser the styling, layout and painting of the middle of long lists. It is for a replay that
// nobody sees, and ends as soon as a look needs more of such a list than its two ends.

// So many items are drawn at the start of a list, and so many at its end.
const [first, last] = [40, 12]
// One in so many of the others is drawn too, so that a page which adds items until the window is full comes to an end.
const every = 50

// While a list is being parsed none of its items counts as one of the last, so the test for that is negated.
const drawn = `:nth-child(${every}n), :nth-last-child(-n + ${last}), form *, svg *, select *`
const spared = `body * > :nth-child(n + ${first + 1}):not(${drawn})`

let sheet: CSSStyleSheet | undefined

export function drawLazily(): void {
  sheet = new CSSStyleSheet()
  // The browser's work for "content-visibility: auto" would grow with the square of the items.
  sheet.replaceSync(`${spared} { display: none !important }`)
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet]
}

/** Gives the page back its own layout, for good. */
export function drawAll(): void {
  if (sheet) document.adoptedStyleSheets = document.adoptedStyleSheets.filter((other) => other !== sheet)
  sheet = undefined
}

export function isSparing(): boolean {
  return sheet !== undefined
}

// A form's properties cannot be trusted, as its fields shadow them by name.
const { matches, querySelector } = Element.prototype

/** Is called for an element that is out of sight. It ends the sparing if that may be why, as it is for a box that has shrunk to nothing. */
export function drawIfSpared(el: Element, display: string): void {
  if (sheet && (display === 'none' ? matches.call(el, spared) : querySelector.call(el, spared))) drawAll()
}
