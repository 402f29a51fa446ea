package forms_test

import (
	"cmp"
	"strings"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

type element = snapshot.Element

// A block is one form as a test describes it. What it sets holds for all its elements.
type block struct {
	snapshot.Form
	heading, landmark string
	layer             int
	elements          []element
}

func under(heading string, elements ...element) block {
	return block{heading: heading, elements: elements}
}

func (b block) intro(text string) block { b.Intro = text; return b }
func (b block) named(id string) block   { b.Hints = id; return b }
func (b block) to(path string) block    { b.Action = site + path; return b }
func (b block) in(landmark string) block {
	if b.landmark = landmark; landmark == "dialog" {
		b.layer = 1
	}
	return b
}

const site = "https://example.test"

// pageAt builds a snapshot. An element with a negative Form belongs to no form.
func pageAt(path, title string, blocks ...block) *snapshot.Snapshot {
	page := &snapshot.Snapshot{Frames: []snapshot.Frame{{URL: site + path, Title: title}}}
	for i, b := range blocks {
		if !b.Loose {
			b.Action = cmp.Or(b.Action, site+path)
		}
		if b.layer > len(page.Layers) {
			page.Layers = append(page.Layers, snapshot.Layer{Dialog: true})
		}
		page.Forms = append(page.Forms, b.Form)
		for _, el := range b.elements {
			if el.Form++; el.Form > 0 {
				el.Form = i + 1
			}
			el.Frame, el.Layer = b.Frame, b.layer
			el.Heading, el.Landmark = cmp.Or(el.Heading, b.heading), cmp.Or(el.Landmark, b.landmark)
			page.Elements = append(page.Elements, el)
		}
	}
	return page
}

func page(blocks ...block) *snapshot.Snapshot { return pageAt("/p", "Acme", blocks...) }

func input(kind, name, label string) element {
	return element{Tag: "input", Role: "textbox", Type: kind, NameAttr: name, Name: label}
}

func text(name, label string) element { return input("text", name, label) }

var (
	address = input("email", "email", "Email")
	secret  = input("password", "pw", "Password")
)

func submit(label string) element {
	return element{Tag: "button", Role: "button", Name: label, Submits: true}
}

func button(label string) element {
	return element{Tag: "button", Role: "button", Type: "button", Name: label}
}

func link(label, href string) element {
	return element{Tag: "a", Role: "link", Name: label, Href: href}
}

func with(el element, change func(*element)) element {
	change(&el)
	return el
}

func required(el element) element { el.Required = true; return el }
func shunned(el element) element  { el.Shunned = true; return el }

func names(elements ...*element) string {
	var all []string
	for _, el := range elements {
		if el != nil {
			all = append(all, cmp.Or(el.NameAttr, el.Label()))
		}
	}
	return strings.Join(all, " ")
}

var (
	plain = forms.Hints{Address: true}
	led   = forms.Hints{Address: true, Led: true}
	magic = forms.Hints{Address: true, Magic: true}
)
