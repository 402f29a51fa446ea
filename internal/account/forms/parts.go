package forms

import (
	"slices"

	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A part is what a person sees as one form: some fields and the controls after
// them. Most forms are one part, but some sites wrap the whole page in one form element.
type part struct {
	Form
	fields []field
	// controls come after the first field, and leading ones before it.
	controls, leading []*snapshot.Element
	// end is the position in the page of the last field.
	end int
	// shared is set when the form element holds other parts too, and first on the first of them.
	shared, first bool
	// stranded is set when Enter would press a button that is not the part's to press.
	stranded bool
	// misfit is set when the identity field asks for the other kind of identity.
	misfit bool
	// strength is the weight of the evidence for the purpose.
	strength int
	// presumed is set when only the page or the way to it says that this is the recovery form.
	presumed bool
}

// count returns the number of fields of the given kinds.
func (p *part) count(kinds ...kind) int {
	n := 0
	for _, f := range p.fields {
		if slices.Contains(kinds, f.kind) {
			n++
		}
	}
	return n
}

// firstField returns the first field of a kind that the part has.
func (p *part) firstField(k kind) *snapshot.Element {
	return p.fields[slices.IndexFunc(p.fields, func(f field) bool { return f.kind == k })].Element
}

// divide cuts a form into parts, at least one.
func (r *reader) divide(number int) []*part {
	p := &part{Form: Form{Number: number}, first: true}
	parts := []*part{p}
	setAside, sent := r.setAside(number), false
	for _, at := range r.members[number-1] {
		el := &r.page.Elements[at]
		switch {
		case el.IsField() || el.Role == "listbox":
			if el.Shunned && !setAside {
				continue
			}
			f := field{el, r.kindOf(el)}
			if f.kind == trap {
				continue
			}
			if startsPart(p, f, sent) {
				p, sent = &part{Form: Form{Number: number}}, false
				parts = append(parts, p)
			}
			p.fields, p.end = append(p.fields, f), at
		case !el.IsPressable():
		case len(p.fields) == 0:
			p.leading = append(p.leading, el)
		default:
			p.controls = append(p.controls, el)
			sent = sent || r.endsPart(el)
		}
	}
	for _, p := range parts {
		p.shared = len(parts) > 1
	}
	return parts
}

// setAside reports whether a form is shunned whole because of a dialog, which
// makes no trap of it. Pages hide what is behind a dialog from screen readers,
// and some forget to unhide the dialog itself.
func (r *reader) setAside(number int) bool {
	members := r.members[number-1]
	return len(members) > 1 &&
		!slices.ContainsFunc(members, func(at int) bool { return !r.page.Elements[at].Shunned }) &&
		slices.ContainsFunc(r.page.Layers, func(l snapshot.Layer) bool { return l.Dialog })
}

// startsPart reports whether a field belongs to another part than those before
// it. Sent says that a button to send those has come between.
func startsPart(p *part, next field, sent bool) bool {
	if len(p.fields) == 0 {
		return false
	}
	last := p.fields[len(p.fields)-1]
	switch {
	case last.Layer != next.Layer || last.Landmark != next.Landmark:
		return true
	case !next.TakesText() || next.kind == captcha || next.kind == code:
		return false
	case len(p.fields) == 1 && last.kind == query:
		// A search box is often sent by a script, with no button.
		return sent || last.Heading != next.Heading || next.kind.identifies()
	}
	return sent || next.kind == query && last.kind.identifies()
}

// endsPart reports whether a control sends the fields before it, unlike one
// that shows a password or draws a new captcha.
func (r *reader) endsPart(el *snapshot.Element) bool {
	if !actsOnPage(el) {
		return false
	}
	c := r.concepts(el.Label())
	if c.Any(lexicon.Captcha|lexicon.Code|lexicon.Forgot) || r.redrawsCaptcha(el) {
		return false
	}
	return el.Submits || c.Any(sends|lexicon.SignIn|lexicon.SignUp|lexicon.Search|lexicon.Newsletter)
}
