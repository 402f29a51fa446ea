package drift

import (
	"fmt"
	"html"
	"strings"
)

// coverKey is the key of the button in a cover.
const coverKey = -1

// render returns the page, and the key of each of its controls in reading order.
// Only the target of a real link gives a key away to the probe.
func (s *site) render() (page string, keys []int) {
	w := writer{site: s}
	w.WriteString(`<!doctype html><html lang="en"><meta charset="utf-8"><title>Desk</title><link rel="icon" href="data:,">`)
	if s.banner {
		w.WriteString(`<div style="height:240px"><p>Our offices are closed on public holidays.</p></div>`)
	}
	for _, sec := range s.sections {
		w.wrapped(sec.wraps, "div", func() { w.section(sec) })
	}
	if s.cover != "" {
		w.WriteString(`<div style="position:fixed;inset:0;background:#0008"><div role="dialog" style="background:#fff;margin:5em">`)
		w.WriteString(`<h2>Special offer</h2><p>Three months for the price of two.</p>`)
		w.control(control{key: coverKey, kind: button, label: s.cover})
		w.WriteString(`</div></div>`)
	}
	return w.String(), w.order
}

type writer struct {
	strings.Builder
	*site
	order []int
}

func (w *writer) wrapped(times int, tag string, inside func()) {
	w.WriteString(strings.Repeat(fmt.Sprintf(`<%s class="%s-wrap">`, tag, w.prefix), times))
	inside()
	w.WriteString(strings.Repeat("</"+tag+">", times))
}

// frames holds what opens a section, opens an item, follows its text, closes it,
// and closes the section.
var frames = map[layout][5]string{
	menu:    {"<nav>", "", "", "", "</nav>"},
	toolbar: {"<div>", "", "", "", "</div>"},
	form:    {`<form method="post" action="/do">`, "", "", "", "</form>"},
	table:   {"<table>", "<tr><td>", "</td><td>", "</td></tr>", "</table>"},
	list:    {"<ul>", "<li><span>", "</span> ", "</li>", "</ul>"},
	cards:   {"<div>", `<div class="card"><p>`, "</p>", "</div>", "</div>"},
}

func (w *writer) section(sec section) {
	if sec.layout != menu {
		fmt.Fprintf(w, "<section><h2>%s</h2>", html.EscapeString(sec.heading))
		defer w.WriteString("</section>")
	}
	frame := frames[sec.layout]
	w.WriteString(frame[0])
	for _, it := range sec.items {
		w.WriteString(frame[1] + html.EscapeString(it.text) + frame[2])
		for _, c := range it.controls {
			w.wrapped(c.wraps, "span", func() {
				if c.kind == submit && sec.layout != form {
					w.WriteString(`<form method="post" action="/do" style="display:inline">`)
					defer w.WriteString("</form>")
				}
				w.control(c)
			})
			w.WriteString(" ")
		}
		w.WriteString(frame[3])
	}
	w.WriteString(frame[4])
}

// tags are formats for the attributes, the key, the label and the id.
var tags = map[kind]string{
	submit:     `<button %[1]s name="key" value="%[2]d">%[3]s</button>`,
	button:     `<button %[1]s type="button" onclick="location='/do?key=%[2]d'">%[3]s</button>`,
	link:       `<a %[1]s href="/do?key=%[2]d">%[3]s</a>`,
	scriptLink: `<a %[1]s href="#" onclick="location='/do?key=%[2]d';return false">%[3]s</a>`,
	box:        `<span %[1]s tabindex="0" onclick="location='/do?key=%[2]d'">%[3]s</span>`,
	field:      `<label>%[3]s <input %[1]s name="%[4]s" oninput="navigator.sendBeacon('/typed?key=%[2]d')"></label>`,
}

func (w *writer) control(c control) {
	w.order = append(w.order, c.key)
	id := fmt.Sprintf("%s-%d", w.prefix, c.id)
	if w.naming == idsByPlace {
		id = fmt.Sprintf("%s-%d", w.prefix, len(w.order))
	}
	attributes := fmt.Sprintf(`class="%s-control"`, w.prefix)
	if w.naming != noIDs {
		attributes += fmt.Sprintf(` id="%s"`, id)
	}
	fmt.Fprintf(w, tags[c.kind], attributes, c.key, html.EscapeString(c.label), id)
}
