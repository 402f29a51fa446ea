// Code is slow the first time it runs. The blank page has nothing to do while the site's first
// answer is on its way, and the next document inherits what is compiled here.

import { aim } from './input'
import type { Query } from './types'

export function warmUp(look: (query: Query) => string): void {
  if (location.href !== 'about:blank') return
  document.body.innerHTML =
    '<h1>a</h1><p>b <a href="http://c">c</a></p><form><label>d<input name=e type=email required></label><button>ok</button></form>'
  look({ selectors: { xpath: '/html[1]', cssSelector: 'input', name: 'e' }, detail: 'focused', words: ['d'] })
  aim(2, 'type')
  look({ selectors: {}, detail: 'focused', words: [] })
  aim(3, 'click')
  // It is gone before it is drawn.
  document.body.replaceChildren()
}
