package forms

import (
	"strings"

	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// MustClear reports whether a ticked box must not go out with a reset. No list could hold every way
// to ask for consent, so a box stays ticked only for a reason: the form needs it, it chooses the
// reset, it declines something, or it is about signing out or staying signed in.
func MustClear(box *snapshot.Element) bool {
	if !box.IsChoice() || box.Role == "radio" || !box.Checked || box.Disabled {
		return false
	}
	words := box.Label()
	c := lexicon.Concepts(words)
	names := lastName(box.NameAttr) + " " + lastName(box.ID)
	advertises := c.Any(lexicon.Newsletter) || promoWords.in(words) || consentWords.in(words)
	weakens := otherSecrets.in(words) || weakeningWords.in(words) || c.Any(lexicon.Delete)
	switch {
	case declines(words) && !weakens && !c.Any(lexicon.Password|lexicon.Code|lexicon.SignIn|lexicon.Confirm|lexicon.Again):
		return false
	case box.Required || strings.HasSuffix(words, "*"):
		return c.Any(lexicon.Newsletter) || weakens
	case advertises, weakens, newsletterNames.in(names):
		return true
	case box.Shunned, c.Any(lexicon.Captcha), captchaNames.in(names), sessionWords.in(words) && !c.Any(lexicon.Not):
		return false
	case c.Any(lexicon.Not | lexicon.Accept | lexicon.Terms | lexicon.Cookie | lexicon.SignUp | lexicon.Buy):
		return true
	}
	return !choosesReset(words, c)
}

// choosesReset reports whether a box's words say what is to be reset, where the mail goes, or whose account it is.
func choosesReset(words string, c lexicon.Concept) bool {
	const mailing = lexicon.Send | lexicon.Email
	switch {
	case c.Any(lexicon.Phone) || strings.Contains(words, phoneMark):
		return false
	case c.Any(lexicon.Password):
		return c.Any(lexicon.Reset|lexicon.Forgot|lexicon.Link) || lexicon.OnlyNames(words, lexicon.Password|lexicon.Change|mailing)
	case c.Any(lexicon.Link | lexicon.Code | lexicon.Reset):
		return c.Any(mailing) || c.Has(lexicon.Reset|lexicon.Link)
	}
	return c.Has(lexicon.Confirm|lexicon.Account) || strings.Contains(words, identityMark) || strings.Contains(words, addressMark) ||
		lexicon.OnlyNames(words, mailing|lexicon.Confirm)
}

// declines reports whether a box says no, so that clearing it would say yes. A "no spam" at its end does not count.
func declines(words string) bool {
	words = strings.TrimPrefix(strings.ToLower(words), "no, ")
	if end := strings.IndexAny(words, ",.;:(!–—，。（"); end > 0 {
		words = words[:end]
	}
	return lexicon.Concepts(words).Any(lexicon.Not|lexicon.Reject) && !missWords.in(words)
}
