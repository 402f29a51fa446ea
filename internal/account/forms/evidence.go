package forms

import (
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/language/lexicon"
)

// The weight of each witness to a form's purpose. What a person reads before
// pressing counts for more than markup, which is copied from form to form.
const (
	byButton      = 4
	byHeading     = 3
	byInstruction = 3
	byMention     = 2
	byMarkup      = 2
	byHint        = 1
	// A heading that names a harm outweighs any one witness, and a mention with markup.
	byWarning = 5
)

// votes holds the weight of the evidence for each purpose.
type votes [len(purposeNames)]int

// rival returns the likeliest purpose other than Recovery, with its weight.
func (v votes) rival() (Purpose, int) {
	v[Unknown], v[Recovery] = 0, 0
	most := slices.Max(v[:])
	return Purpose(slices.Index(v[:], most)), most
}

// poll gathers what a part says of itself.
func (r *reader) poll(p *part) (v votes) {
	anchor := p.anchor()
	button := r.purposeOfButton(p)
	switch c := r.concepts(p.button()); {
	case button == Search, button == SignIn && sendsSignInLink(c):
		// "Search" finds the account on some reset pages, and others send a "login link".
		v[button] += byMention
	case button == Unknown && c.Any(lexicon.Reset):
		v[Recovery] += byMention
	default:
		v[button] += byButton
	}
	switch heading := r.purposeOfLabel(p.heading()); {
	case heading == Newsletter, heading == Other && warns(r.concepts(p.heading())):
		v[heading] += byWarning
	case r.onlyMentions(p.heading()):
		v[heading] += byMention
	default:
		v[heading] += byHeading
	}
	if p.count(password) == 0 {
		prose, instructs := r.purposeOfProse(r.intro(p) + ". " + wording(anchor))
		if v[prose] += byMention; prose == Recovery && instructs {
			v[prose] += byInstruction - byMention
		}
	}
	for _, said := range []Purpose{r.purposeOfMarkup(p), r.purposeOfAction(p)} {
		switch said {
		case SignIn, SignUp:
			// A reset is part of signing in, and its markup often says only that.
			v[said] = max(v[said], byHint)
		case Newsletter:
			// A mailing list with no heading of its own stands under that of the page.
			v[said] += byHeading
		default:
			v[said] += byMarkup
		}
	}
	if r.offersReset(p) || strings.Contains(anchor.Autocomplete, "webauthn") {
		v[SignIn] += byMention
	} else if r.advances(p) && strings.Contains(anchor.Autocomplete, "username") {
		v[SignIn] = max(v[SignIn], byHint)
	}
	return v
}

func sendsSignInLink(c lexicon.Concept) bool {
	return c.Any(lexicon.SignIn) && c.Any(lexicon.Link|lexicon.Send)
}

// advances reports whether a part's button says only "Next", as on the first of two pages.
func (r *reader) advances(p *part) bool {
	return r.concepts(p.button())&^lexicon.Email == lexicon.Continue
}

// offersReset reports whether a part has a "Forgot password?" link, which the recovery form has no use for.
func (r *reader) offersReset(p *part) bool {
	for _, el := range p.controls[:min(len(p.controls), reach)] {
		if el != p.Submit && r.concepts(el.Label()).Has(lexicon.Forgot|lexicon.Password) {
			return true
		}
	}
	return false
}
