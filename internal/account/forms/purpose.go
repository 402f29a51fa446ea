package forms

import (
	"slices"

	"github.com/surefoot/surefoot/internal/language/lexicon"
)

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

// withPassword tells apart the forms that have a password field, none of which asks for a reset.
func (r *reader) withPassword(p *part, v votes) Purpose {
	fresh := p.count(password) > 1 || slices.ContainsFunc(p.fields, func(f field) bool { return f.Autocomplete == "new-password" })
	switch button := r.purposeOfButton(p); {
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
	switch r.purposeOfButton(p) {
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
	switch button := r.purposeOfButton(p); {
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
