package drift

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A site is one page as a model. The truth about each control is its key, which
// it sends to the server when used, and which no change gives to another.
type site struct {
	sections []section
	// naming says how ids are made: not at all, one for each control, or by place.
	naming naming
	prefix string
	banner bool
	// cover is the label of the button in a dialog over the whole page.
	cover string
	keys  int
}

type naming int

const (
	noIDs naming = iota
	ownIDs
	idsByPlace
)

type layout int

const (
	menu layout = iota
	toolbar
	table
	list
	cards
	form
)

type section struct {
	layout  layout
	heading string
	items   []item
	wraps   int
	// entities names the list that its items' texts are drawn from.
	entities int
}

// An item is a row or a card. A menu, toolbar or form has one, with no text.
type item struct {
	text     string
	controls []control
}

type kind int

const (
	submit kind = iota
	button
	link
	scriptLink
	box
	field
)

type control struct {
	key, id int
	kind    kind
	label   string
	wraps   int
}

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

func some[T any](r *rand.Rand, from []T, n int) []T {
	from = slices.Clone(from)
	shuffle(r, from)
	return from[:min(n, len(from))]
}

func shuffle[T any](r *rand.Rand, all []T) {
	r.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
}

// newSite makes a menu and a few sections. Half of the sections have a twin,
// which differs in nothing but its heading.
func newSite(r *rand.Rand) *site {
	s := &site{naming: naming(r.IntN(3)), prefix: "a"}
	s.sections = []section{{layout: menu, items: []item{s.item("", link, some(r, slices.Concat(places...), 4))}}}
	for _, names := range some(r, headings, 2+r.IntN(2)) {
		names = some(r, names, 2)
		first := s.section(r, names[0])
		s.sections = append(s.sections, first)
		if r.IntN(2) == 0 {
			s.sections = append(s.sections, s.copyOf(first, names[1]))
		}
	}
	return s
}

func (s *site) section(r *rand.Rand, heading string) section {
	made := section{layout: toolbar + layout(r.IntN(5)), heading: heading, entities: r.IntN(len(entities))}
	pressed := pick(r, []kind{submit, submit, button, link, scriptLink, box})
	switch verbs := some(r, pick(r, labels), 1+r.IntN(2)); made.layout {
	case toolbar:
		made.items = []item{s.item("", pressed, some(r, pick(r, labels), 2+r.IntN(2)))}
	case form:
		made.items = []item{s.item("", field, some(r, pick(r, fields), 1+r.IntN(2)))}
		made.items[0].controls = append(made.items[0].controls, s.item("", submit, verbs).controls...)
	default:
		withLink := r.IntN(4) == 0
		for _, text := range some(r, entities[made.entities], 2+r.IntN(3)) {
			row := s.item(text, pressed, verbs)
			if withLink {
				row.controls = append(row.controls, s.another(control{kind: link, label: "Details"}))
			}
			made.items = append(made.items, row)
		}
	}
	return made
}

func (s *site) item(text string, kind kind, labels []string) item {
	made := item{text: text}
	for _, label := range labels {
		made.controls = append(made.controls, s.another(control{kind: kind, label: label}))
	}
	return made
}

// another returns a control that looks like c and is not c.
func (s *site) another(c control) control {
	s.keys++
	c.key, c.id = s.keys, s.keys
	return c
}

func (s *site) copyOf(original section, heading string) section {
	made := original.clone()
	made.heading = heading
	for _, it := range made.items {
		for i, c := range it.controls {
			it.controls[i] = s.another(c)
		}
	}
	return made
}

func (s section) clone() section {
	s.items = slices.Clone(s.items)
	for i := range s.items {
		s.items[i].controls = slices.Clone(s.items[i].controls)
	}
	return s
}

func (s *site) clone() *site {
	made := *s
	made.sections = nil
	for _, sec := range s.sections {
		made.sections = append(made.sections, sec.clone())
	}
	return &made
}

// A spot is where a control is in its site.
type spot struct {
	*control
	section *section
	item    *item
}

// spots returns every control in reading order.
func (s *site) spots() []spot {
	var all []spot
	for i := range s.sections {
		sec := &s.sections[i]
		for j := range sec.items {
			for k := range sec.items[j].controls {
				all = append(all, spot{&sec.items[j].controls[k], sec, &sec.items[j]})
			}
		}
	}
	return all
}

func (s *site) find(key int) spot {
	all := s.spots()
	return all[slices.IndexFunc(all, func(at spot) bool { return at.key == key })]
}

func (at spot) String() string {
	return strings.TrimSpace(fmt.Sprintf("%q %s %s", at.label, at.item.text, at.section.heading))
}
