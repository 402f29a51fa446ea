package forms

import (
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// assignFields gives each field of a part its job.
func (r *reader) assignFields(p *part) {
	markCodeBoxes(p.fields)
	own := r.identityOf(p)
	if own != nil {
		p.Identity = []*snapshot.Element{own.Element}
		p.misfit = own.kind == email && !r.hints.Address || own.kind == username && r.hints.Address
	}
	if p.count(username) > 0 && p.count(email) > 0 {
		p.name, p.address = p.firstField(username), p.firstField(email)
	}
	for i := range p.fields {
		switch f := &p.fields[i]; {
		case f == own || f.Disabled || f.kind == password || f.kind == query:
		case own != nil && r.repeats(*f, *own):
			p.Identity = append(p.Identity, f.Element)
		case f.kind == captcha || f.kind == code && own != nil && r.drawn(*f):
			p.Captcha = firstOf(p.Captcha, f.Element)
		case f.kind == code:
			p.Code = firstOf(p.Code, f.Element)
		case r.wanted(*f, own):
			p.Wanted = append(p.Wanted, f.Element)
		}
	}
}

func firstOf(first, second *snapshot.Element) *snapshot.Element {
	if first != nil {
		return first
	}
	return second
}

const (
	// A code has four digits or more, and a date split into boxes has three parts.
	fewestBoxes = 4
	// A box for one digit is about square. The narrowest ordinary field is wider than this.
	widestBox = 80
)

// markCodeBoxes finds a row of small boxes that each take one digit.
func markCodeBoxes(fields []field) {
	for from := 0; from < len(fields); {
		to := from
		for to < len(fields) && fields[to].TakesText() && fields[to].Box.Width > 0 && fields[to].Box.Width <= widestBox &&
			fields[to].Box.Y == fields[from].Box.Y && fields[to].Box.Width == fields[from].Box.Width {
			to++
		}
		for i := from; i < to && to-from >= fewestBoxes; i++ {
			fields[i].kind = code
		}
		from = max(to, from+1)
	}
}

// identityOf returns the field that suits the identity best, the first among equals.
func (r *reader) identityOf(p *part) *field {
	order := []kind{unnamed, email, either, username}
	if r.hints.Address {
		order = []kind{unnamed, username, either, email}
	}
	var best *field
	most := 0
	for i := range p.fields {
		f := &p.fields[i]
		rank := slices.Index(order, f.kind) + 1
		if rank == 0 || f.ReadOnly && f.Value != "" && f.Value != identityMark {
			continue
		}
		if !f.Disabled {
			rank += len(order)
		}
		if rank > most {
			best, most = f, rank
		}
	}
	// Of several fields that say nothing, only the one before a password can be told.
	if best != nil && best.kind == unnamed && p.count(unnamed) > 1 && p.count(password) == 0 {
		return nil
	}
	return best
}

// repeats reports whether a field asks for the identity a second time.
func (r *reader) repeats(f, own field) bool {
	if f.kind != own.kind && f.kind != unnamed {
		return false
	}
	words := wording(f.Element)
	if f.kind == unnamed {
		return repeatWords.in(words)
	}
	return r.concepts(words).Any(lexicon.Confirm|lexicon.Again) || repeatWords.in(words) || repeatNames.in(f.NameAttr, f.ID) ||
		f.kind == email && own.NameAttr != "" && strings.Trim(strings.TrimPrefix(f.NameAttr, own.NameAttr), "_-") == "2"
}

// drawn reports whether a code beside the identity is copied from a picture.
// Nothing can have been sent before the identity was given, unless the field says so.
func (r *reader) drawn(f field) bool {
	return !strings.Contains(f.Autocomplete, "one-time-code") && !codeNames.in(f.NameAttr, f.ID) &&
		!r.concepts(wording(f.Element)).Any(lexicon.Email|lexicon.Phone|lexicon.Reset)
}

// wantBoth adds the second of a user name and an address to what a reset wants, unless the form offers
// them as alternatives. A site that needs both often answers one alone with its usual confirmation.
func (r *reader) wantBoth(p *part) {
	if p.Purpose != Recovery || p.count(email) == 0 || p.count(username) == 0 || len(p.Identity) == 0 {
		return
	}
	own, words := p.Identity[0], []string{r.intro(p), p.heading()}
	if own.Required || strings.Contains(wording(own), "*") {
		return // The form marks what it needs.
	}
	for _, f := range p.fields {
		words = append(words, wording(f.Element), f.Heading)
	}
	for _, text := range r.page.Texts {
		if text.Form == p.Number && !text.Control {
			words = append(words, text.Text)
		}
	}
	if oneOfWords.in(words...) || slices.ContainsFunc(words, func(text string) bool {
		return orWords.in(text) && (length(text) <= 3 || r.concepts(text).Any(lexicon.Email|lexicon.Username))
	}) {
		return
	}
	for _, f := range p.fields {
		open := f.Value == "" && !f.Disabled && !f.ReadOnly && !optionalWords.in(wording(f.Element))
		if open && f.kind.identifies() && !slices.Contains(p.Identity, f.Element) && !slices.Contains(p.Wanted, f.Element) {
			p.Wanted = append(p.Wanted, f.Element)
		}
	}
}

// wanted reports whether a field other than the identity's must evidently be filled.
func (r *reader) wanted(f field, own *field) bool {
	words := wording(f.Element)
	demanded := f.Required || strings.Contains(words, "*")
	switch {
	case f.IsChoice():
		return f.Role != "radio" && f.Required && !f.Checked
	case f.kind == choice:
		return f.Value == "" && (demanded || f.Tag == "select" && detailNames.in(f.NameAttr, f.ID))
	case f.Value != "" && f.Value != words, f.ReadOnly && !demanded:
		return false
	case demanded:
		return true
	case optionalWords.in(words):
		return false
	case own != nil && (f.kind.identifies() || f.kind == phone):
		return false // It may be the alternative in "user name or email", which wantBoth settles.
	case own != nil && (own.Required || strings.Contains(wording(own.Element), "*")):
		// The form marks what it needs, and has not marked this.
		return f.kind == detail && !strings.Contains(wording(own.Element), "*")
	}
	// A field with no words at all is more likely a trap whose style sheet hides it badly.
	return f.kind != unnamed || words != ""
}
