package forms

import (
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// ResetPurpose tells the healer which elements belong to a password reset, so that it finds them again under any wording.
type ResetPurpose struct{}

// otherPurposes make a form or a control something other than a reset.
const otherPurposes = Unrelated | lexicon.Search

// Unrelated are the actions that no reset takes.
const Unrelated = lexicon.Harmful | lexicon.Contact | lexicon.Activate

// NamedBy reports whether a text is about a forgotten password, or about trouble signing in, and about nothing else.
func (ResetPurpose) NamedBy(text string, concepts func(string) lexicon.Concept) bool {
	c := concepts(text)
	if c.Any(otherPurposes) {
		return false
	}
	return c.Has(lexicon.Password) && c.Any(lexicon.Forgot|lexicon.Reset) || c != 0 && lexicon.LeadsToReset(text)
}

// ServedBy reports whether an element is the field or the button of a reset form. It goes by the element alone, as that is all a step stores.
func (p ResetPurpose) ServedBy(el *snapshot.Element, concepts func(string) lexicon.Concept) bool {
	const sending = lexicon.Send | lexicon.Continue | lexicon.Reset | lexicon.Link
	own := concepts(el.Label())
	switch {
	case own.Any(otherPurposes), own.Any(lexicon.Cancel|lexicon.Phone) && !el.TakesText():
		return false
	case el.TakesText():
		asks := own | concepts(el.NameAttr) | concepts(el.Placeholder)
		return el.Type != "password" && (el.Type == "email" || asks.Any(lexicon.Email|lexicon.Username)) && p.NamedBy(el.Heading, concepts)
	}
	return !el.IsField() && own.Any(sending) && !own.Any(lexicon.Not|lexicon.Username) && p.NamedBy(el.Heading, concepts)
}
