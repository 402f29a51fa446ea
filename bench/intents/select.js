// Finds the elements of a case's selector, and takes them out of the page and puts them back. cases.go has the syntax.
globalThis.bench ??= {
  undo: [],

  all(root, css) {
    const hosts = [root, ...root.querySelectorAll('*')].filter((el) => el.shadowRoot)
    return [...root.querySelectorAll(css), ...hosts.flatMap((host) => this.all(host.shadowRoot, css))]
  },

  find(selector) {
    let found = [document]
    for (const step of selector.split(' >> ')) {
      const [, css, words] = /^(.*?)(?:\{(.*)\})?$/.exec(step)
      found = found.flatMap((root) => this.all(root, css)).filter((el) => el.textContent.includes(words ?? ''))
    }
    return found.filter((el) => el.checkVisibility() || getComputedStyle(el).display === 'contents')
  },

  holds(selector, el, reading) {
    const [wanted] = this.find(selector)
    if (reading && el?.contains(wanted) && el.textContent.trim() === wanted.textContent.trim()) return true
    for (let at = el; at; at = at.assignedSlot ?? at.parentNode ?? at.host) if (at === wanted) return true
    return false
  },

  remove(selector) {
    for (const el of this.find(selector)) {
      const mark = new Comment()
      el.replaceWith(mark)
      this.undo.push(() => mark.replaceWith(el))
    }
    return true
  },

  restore() {
    while (this.undo.length > 0) this.undo.pop()()
    return true
  },
}
