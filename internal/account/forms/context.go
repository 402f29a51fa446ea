package forms

import (
	"cmp"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

func (r *reader) frame(index int) snapshot.Frame {
	if index < 0 || index >= len(r.page.Frames) {
		return snapshot.Frame{}
	}
	return r.page.Frames[index]
}

// anchor returns the element whose surroundings are those of the part, or nil.
func (p *part) anchor() *snapshot.Element {
	switch {
	case len(p.Identity) > 0:
		return p.Identity[0]
	case len(p.fields) > 0:
		return p.fields[0].Element
	}
	return p.Submit
}

func (p *part) heading() string {
	if el := p.anchor(); el != nil {
		return el.Heading
	}
	return ""
}

func (p *part) button() string {
	if p.Submit == nil {
		return ""
	}
	return p.Submit.Label()
}

// action returns where a part goes when its own button sends it.
func (r *reader) action(p *part) string {
	if p.Submit != nil && p.Submit.Action != "" {
		return p.Submit.Action
	}
	return r.page.Forms[p.Number-1].Action
}

// purposeOfButton reads a part's button. Under a heading about a forgotten
// password, the "confirmation mail" that it offers to send is the reset's own.
func (r *reader) purposeOfButton(p *part) Purpose {
	c := r.concepts(p.button())
	if c.Any(lexicon.Activate) && !c.Any(lexicon.Again|lexicon.Delete|lexicon.Account|lexicon.Password) &&
		r.purposeOfLabel(p.heading()) == Recovery {
		return Unknown
	}
	return r.purposeOfLabel(p.button())
}

// purposeOfMarkup reads the identifiers that a part has to itself: those of its
// form, or if they say little, those of its field and button.
func (r *reader) purposeOfMarkup(p *part) Purpose {
	ofForm := Unknown
	if !p.shared {
		ofForm = r.purposeOfPlace(r.page.Forms[p.Number-1].Hints)
	}
	if ofForm != Unknown && ofForm != SignIn {
		return ofForm
	}
	var names []string
	for _, el := range []*snapshot.Element{p.anchor(), p.Submit} {
		if el != nil {
			names = append(names, el.ID, el.NameAttr, el.TestID)
		}
	}
	return cmp.Or(r.purposeOfNames(strings.Join(names, " ")), ofForm)
}

// purposeOfAction is Unknown for a form that posts to its own page, as any form there may.
func (r *reader) purposeOfAction(p *part) Purpose {
	action := r.action(p)
	words := wordsOfURL(action)
	switch {
	case mailerHosts.in(action):
		return Newsletter
	case p.shared && action == r.page.Forms[p.Number-1].Action, words == wordsOfURL(r.frame(p.anchor().Frame).URL):
		return Unknown
	}
	return r.purposeOfPlace(words)
}

const (
	// A heading, a paragraph or two and a label stand above a field.
	introTexts = 4
	// Each search reads all the text of the page, and no real page needs more.
	mostSearches = 8
	// This much of the text near a field finds its place, and seldom spans two blocks.
	cueLength = 16
)

// intro returns the prose above a part. The snapshot has it only for the first
// field of a form, so for later parts it is looked up by the text near the field.
func (r *reader) intro(p *part) string {
	form, anchor := r.page.Forms[p.Number-1], p.anchor()
	if !p.shared || p.first {
		return form.Intro
	}
	if r.searches++; r.searches > mostSearches || anchor.Near == "" {
		return ""
	}
	cue := anchor.Near[:min(len(anchor.Near), cueLength)]
	var found []string
	for i, text := range r.page.Texts {
		if text.Form != p.Number || !strings.Contains(text.Text, cue) && !strings.HasPrefix(anchor.Near, text.Text+" ") {
			continue
		}
		if found != nil {
			return "" // The cue fits two places.
		}
		found = []string{}
		for _, above := range slices.Backward(r.page.Texts[max(0, i+1-introTexts) : i+1]) {
			if above.Control || above.Heading {
				break
			}
			found = append(found, above.Text)
		}
	}
	return strings.Join(found, ". ")
}
