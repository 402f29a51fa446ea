package heal

import "github.com/surefoot/surefoot/internal/language/lexicon"

const (
	// foreign are the concepts that make a form or a control something other than a reset.
	foreign = lexicon.SignUp | lexicon.Newsletter | lexicon.Search | lexicon.Contact | lexicon.Delete | lexicon.Buy | lexicon.Activate
	// errands are the concepts of which one must not be traded for another.
	errands = foreign | lexicon.SignIn | lexicon.Reset | lexicon.Cancel | lexicon.Accept | lexicon.Reject
	// grave are the concepts that no rewording may bring in.
	grave = lexicon.Delete | lexicon.Buy | lexicon.Newsletter | lexicon.Cancel
	// sending is what the button of a reset form may say.
	sending = lexicon.Send | lexicon.Continue | lexicon.Reset | lexicon.Link
	// naming is what a field for the identity may say.
	naming = lexicon.Email | lexicon.Username
)

// aboutReset reports whether one of p's texts is about a forgotten password, or
// about trouble signing in, and about nothing else.
func (p *profile) aboutReset(text string) bool {
	c := p.conceptsOf(text)
	if c.Any(foreign) {
		return false
	}
	return c.Has(lexicon.Password) && c.Any(lexicon.Forgot|lexicon.Reset) || c != 0 && lexicon.LeadsToReset(text)
}

// resets reports whether p is the field or the button of a reset form, or a
// link to one. It goes by the element alone, as that is all a step stores.
func (p *profile) resets() bool {
	own := p.conceptsOf(p.Label())
	switch {
	case p.link != nil:
		return p.aboutReset(p.Label())
	case own.Any(foreign|lexicon.Cancel|lexicon.Phone) && !p.TakesText(), own.Any(foreign):
		return false
	case p.TakesText():
		asks := own | p.conceptsOf(p.NameAttr) | p.conceptsOf(p.Placeholder)
		return p.Type != "password" && (p.Type == "email" || asks.Any(naming)) && p.aboutReset(p.Heading)
	}
	return !p.IsField() && own.Any(sending) && !own.Any(lexicon.Not|lexicon.Username) && p.aboutReset(p.Heading)
}

func purposeLikeness(p *pair) float64 {
	if p.was.resets() && p.is.resets() {
		return 1
	}
	return unknown
}

// samePurpose reports whether c plays the part in a reset that the learned
// element played, and is the only one that could. Then its words may be any.
func (s *search) samePurpose(c *candidate) bool {
	if purposeLikeness(&c.pair) != 1 || (c.was.link == nil) != (c.is.link == nil) {
		return false
	}
	switch form := c.is.Form; {
	case c.is.link != nil:
		return true
	case s.secret[form]:
		return false
	case c.is.TakesText():
		// "Work email" for "Home email" asks for something else, unless it is sent as the same.
		qualified := c.rename.Traded() && c.rename.Kept > 0 && equal(lasting(c.was.NameAttr), c.is.NameAttr) != 1
		return s.typed[form] <= 1 && !qualified
	}
	return s.typed[c.is.Form] > 0 && s.pressed[c.is.Form] <= 1
}

// otherErrand reports whether two texts name things that exclude each other.
func otherErrand(was, is lexicon.Concept) bool {
	lost, gained := was&^is, is&^was
	return gained.Any(grave) || lost.Any(errands) && gained.Any(errands) && !(was&is).Any(lexicon.Password) ||
		lost.Has(lexicon.Password) && gained.Any(naming) && !is.Any(lexicon.Send|lexicon.Link) ||
		lost.Any(naming) && !is.Any(naming) && gained.Has(lexicon.Phone)
}
