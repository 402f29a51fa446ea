package heal

import (
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A Purpose is what the caller's flow is for. Two elements that play the same part
// in it are alike, whatever their words. Concepts reads a text, and remembers the answer.
type Purpose interface {
	// NamedBy reports whether a heading or the label of a link is about the purpose.
	NamedBy(text string, concepts func(string) lexicon.Concept) bool
	// ServedBy reports whether an element is the field or the button of a form for it.
	ServedBy(el *snapshot.Element, concepts func(string) lexicon.Concept) bool
}

const (
	// exclusive are the actions of which one must not be traded for another.
	exclusive = lexicon.Harmful | lexicon.Search | lexicon.Contact | lexicon.Activate | lexicon.SignIn | lexicon.Reset | lexicon.Cancel | lexicon.Accept | lexicon.Reject
	// neverGained are the actions that no rewording may bring in. "Join" may well become "Sign up".
	neverGained = lexicon.Harmful&^lexicon.SignUp | lexicon.Cancel
	// naming is what a field for the identity may say.
	naming = lexicon.Email | lexicon.Username
)

// names reports whether one of p's texts is about the purpose, which may be nil.
func (p *profile) names(purpose Purpose, text string) bool {
	return purpose != nil && purpose.NamedBy(text, p.conceptsOf)
}

// serves reports whether p is part of a form for the purpose, or a link to one.
func (p *profile) serves(purpose Purpose) bool {
	if p.link != nil {
		return p.names(purpose, p.Label())
	}
	return purpose != nil && purpose.ServedBy(p.Element, p.conceptsOf)
}

func purposeLikeness(p *pair) float64 {
	if p.was.serves(p.purpose) && p.is.serves(p.purpose) {
		return 1
	}
	return unknown
}

// samePurpose reports whether c plays the part in the purpose that the learned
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

// otherAction reports whether two texts name things that exclude each other.
func otherAction(was, is lexicon.Concept) bool {
	lost, gained := was&^is, is&^was
	return gained.Any(neverGained) || lost.Any(exclusive) && gained.Any(exclusive) && !(was&is).Any(lexicon.Password) ||
		lost.Has(lexicon.Password) && gained.Any(naming) && !is.Any(lexicon.Send|lexicon.Link) ||
		lost.Any(naming) && !is.Any(naming) && gained.Has(lexicon.Phone)
}
