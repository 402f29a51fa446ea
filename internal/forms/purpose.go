package forms

import (
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/lexicon"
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

// judge settles the purpose of a part: by its fields where they tell, else by its words.
func (r *reader) judge(p *part) {
	if p.anchor() == nil {
		return
	}
	if p.count(query) > 0 && p.count(query, choice) == len(p.fields) {
		p.Purpose = Search
		return
	}
	v := r.poll(p)
	rival, against := v.rival()
	switch {
	case p.count(password) > 0:
		p.Purpose = r.withPassword(p, v)
	case r.cannotRecover(p):
		p.Purpose = r.otherwise(p, v)
	case v[Recovery] >= byMention && r.outweighs(p, v):
		p.Purpose, p.strength = Recovery, v[Recovery]
	case r.presumable(p, v):
		p.Purpose, p.presumed = Recovery, true
		p.strength = min(1, p.count(email, username, either))
	case against > 0:
		p.Purpose = rival
	case r.bare(p) && !outlying(p.anchor()) && r.topic(p.anchor().Frame) == SignIn && (r.advances(p) || !r.offTopic(p)):
		p.Purpose = SignIn
	}
	if r.hints.Magic && len(p.Identity) > 0 && p.count(password) == 0 && !p.stranded &&
		(p.Purpose == SignIn || p.Purpose == Unknown && r.concepts(p.button()).Any(lexicon.Link)) {
		p.Purpose, p.strength = Recovery, v[SignIn]
	}
}

// poll gathers what a part says of itself.
func (r *reader) poll(p *part) (v votes) {
	anchor := p.anchor()
	button := r.purposeOfLabel(p.button())
	switch c := r.concepts(p.button()); {
	case button == Search, button == SignIn && sendsSignInLink(c):
		// "Search" finds the account on some reset pages, and others send a "login link".
		v[button] += byMention
	case button == Unknown && c.Any(lexicon.Reset):
		v[Recovery] += byMention
	default:
		v[button] += byButton
	}
	if heading := r.purposeOfLabel(p.heading()); heading == Newsletter || heading == Other && warns(r.concepts(p.heading())) {
		v[heading] += byWarning
	} else {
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

// withPassword tells apart the forms that have a password field, none of which asks for a reset.
func (r *reader) withPassword(p *part, v votes) Purpose {
	fresh := p.count(password) > 1 || slices.ContainsFunc(p.fields, func(f field) bool { return f.Autocomplete == "new-password" })
	switch button := r.purposeOfLabel(p.button()); {
	case button == SignIn || button == SignUp || button == Other:
		return button
	case button == Recovery || fresh && (v[Recovery] > v[SignUp] || len(p.Identity) == 0):
		return Other // It sets a new password.
	case v[SignIn] > v[SignUp] && p.count(password) == 1:
		return SignIn
	case fresh || v[SignUp] > v[SignIn] || len(p.Wanted) > 1 || p.count(email) > 0 && p.count(username) > 0:
		return SignUp
	}
	return SignIn
}

// A reset may ask for a date of birth in three parts and a surname. More is an application.
const mostWanted = 4

// cannotRecover reports whether something rules a reset out, whatever else speaks for it.
func (r *reader) cannotRecover(p *part) bool {
	if p.stranded || p.count(message) > 0 || len(p.Wanted) > mostWanted {
		return true
	}
	if label := p.anchor().Label(); r.concepts(label).Any(lexicon.Newsletter) && r.purposeOfLabel(label) == Newsletter {
		return true
	}
	c := r.concepts(p.button())
	switch r.purposeOfLabel(p.button()) {
	case Unknown, Recovery, Search:
		return false
	case SignIn, Other:
		if warns(c) || c.Any(lexicon.Buy) {
			return true
		}
		// A "Log in" or "Save" may be left over from the form that this one was copied from.
		copied := r.purposeOfLabel(p.heading()) == Recovery && r.purposeOfAction(p) == Recovery
		return !copied && !sendsSignInLink(c)
	}
	return true
}

// otherwise names a part that cannot be a reset.
func (r *reader) otherwise(p *part, v votes) Purpose {
	rival, _ := v.rival()
	switch button := r.purposeOfLabel(p.button()); {
	case (button == SignUp || button == SignIn) && v[Newsletter] > 0:
		return Newsletter // Some languages have one word for signing in and signing up to a list.
	case button != Unknown && button != Recovery:
		return button
	case p.count(message) > 0 && (rival == Unknown || rival == SignIn):
		return Contact
	}
	return rival
}

// outweighs reports whether the part's own evidence for a reset beats that for anything else.
func (r *reader) outweighs(p *part, v votes) bool {
	rival, against := v.rival()
	vouched := r.vouched(p)
	if v[Recovery] < byHeading && (r.offTopic(p) || !vouched && len(p.Identity) > 0 && p.count(email, username, either) == 0) {
		return false // One faint witness is not enough for a form that looks like no reset.
	}
	// Reset forms stand under a sign-in heading often enough that the way there breaks a tie.
	return v[Recovery] > against || v[Recovery] == against && rival == SignIn && vouched
}
