package forms

import (
	"net/url"
	"strings"

	"github.com/surefoot/surefoot/internal/language/lexicon"
)

// A heading of more words than this is a sentence, in which one word says less.
const longestLabel = 10

// purposeOfLabel returns what a heading, a title or a button says that its form is for.
func (r *reader) purposeOfLabel(text string) Purpose {
	c := r.concepts(text)
	switch {
	case c == 0 && !promoWords.in(text):
		return Unknown
	case c.Any(lexicon.Password) && c.Any(lexicon.Forgot|lexicon.Reset):
		return Recovery
	case length(text) > longestLabel:
		found, _ := r.purposeOfProse(text)
		return found
	case warns(c), c.Any(lexicon.Reset|lexicon.Forgot) && !c.Any(lexicon.Password) && otherSecrets.in(text):
		return Other
	case c.Any(lexicon.Newsletter) || promoWords.in(text) && !c.Any(lexicon.Password|lexicon.Reset|lexicon.Account):
		return Newsletter
	case c.Any(lexicon.Password) && !c.Any(lexicon.SignIn|lexicon.SignUp|lexicon.Not),
		c.Any(lexicon.Reset) && c.Any(lexicon.Send|lexicon.Link|lexicon.Email|lexicon.Account),
		c.Any(lexicon.Forgot|lexicon.Trouble|lexicon.Reset) && lexicon.LeadsToReset(text):
		return Recovery
	case c.Any(lexicon.SignIn):
		return SignIn
	case c.Any(lexicon.SignUp):
		return SignUp
	case c.Any(lexicon.Search) && !c.Any(lexicon.Send|lexicon.Email|lexicon.Username|lexicon.Account):
		// "Search by email address" is how some reset pages begin.
		return Search
	case c.Any(lexicon.Contact):
		return Contact
	case c.Any(lexicon.Buy | lexicon.Save | lexicon.Settings), c.Has(lexicon.Change | lexicon.Email),
		c.Has(lexicon.Confirm|lexicon.Again) && !c.Any(lexicon.Reset):
		return Other
	}
	return Unknown
}

// onlyMentions reports whether a label names the password and nothing done with it.
// Its verb may be unknown to the lexicon, or it may be an advertisement for a password manager.
func (r *reader) onlyMentions(text string) bool {
	return r.concepts(text)&^(lexicon.Account|lexicon.Username) == lexicon.Password && !lexicon.LeadsToReset(text)
}

// warns reports whether words name an errand whose form looks just like a reset's.
func warns(c lexicon.Concept) bool {
	return c.Any(lexicon.Delete) || c.Any(lexicon.Activate) && !c.Any(lexicon.Password|lexicon.Reset) || remindsOfName(c)
}

// remindsOfName reports whether words are about a forgotten user name or address, and not a password.
func remindsOfName(c lexicon.Concept) bool {
	if c.Any(lexicon.Password) {
		return false
	}
	return c.Any(lexicon.Forgot) && c.Any(lexicon.Username|lexicon.Email) ||
		c.Any(lexicon.Username) && c.Any(lexicon.Reset|lexicon.Send) && !c.Any(lexicon.Account|lexicon.Link)
}

// purposeOfProse reads the sentences above a form. Any one about a forgotten
// password decides, as such text goes on to mention user names and signing up.
// The second result is set when the text also says what to type or what will be sent.
func (r *reader) purposeOfProse(text string) (found Purpose, instructs bool) {
	var all lexicon.Concept
	for sentence := range strings.FieldsFuncSeq(text, func(c rune) bool { return strings.ContainsRune(".!?。！？؟।", c) }) {
		c := r.concepts(sentence)
		all |= c
		switch {
		case c.Any(lexicon.Password) && c.Any(lexicon.Forgot|lexicon.Reset),
			c.Any(lexicon.Password) && c.Any(lexicon.Send|lexicon.Link|lexicon.Email|lexicon.Save) &&
				!c.Any(lexicon.SignIn|lexicon.SignUp|lexicon.Activate),
			c.Has(lexicon.Reset|lexicon.Link) && !remindsOfName(c), c.Has(lexicon.Reset|lexicon.Account) && !c.Any(lexicon.Username):
			found = Recovery
		case found == Recovery:
		case c.Any(lexicon.Newsletter) || promoWords.in(sentence):
			found = Newsletter
		case c.Has(lexicon.Delete | lexicon.Account), c.Has(lexicon.Activate | lexicon.Again), c.Has(lexicon.Activate | lexicon.Link),
			c.Has(lexicon.Forgot | lexicon.Username):
			found = Other
		}
	}
	return found, all.Any(lexicon.Email | lexicon.Username | lexicon.Link | lexicon.Send)
}

// purposeOfNames reads identifiers: ids, classes and the words of a URL.
func (r *reader) purposeOfNames(names string) Purpose {
	c := r.concepts(names)
	forgot := c.Any(lexicon.Forgot) || c.Any(lexicon.Password) && !c.Any(lexicon.SignIn) || resetNames.in(names)
	switch {
	case c.Any(lexicon.Delete), c.Any(lexicon.Activate) && !forgot:
		return Other
	case !forgot && (c.Any(lexicon.Newsletter) || newsletterNames.in(names)):
		return Newsletter
	case forgot, c.Any(lexicon.Reset) && !c.Any(lexicon.Search|lexicon.SignUp):
		return Recovery
	case c.Any(lexicon.Search):
		return Search
	case c.Any(lexicon.SignIn) || signInNames.in(names):
		return SignIn
	case c.Any(lexicon.SignUp):
		return SignUp
	case c.Any(lexicon.Contact) || contactNames.in(names):
		return Contact
	case c.Any(lexicon.Buy):
		return Other
	}
	return Unknown
}

// purposeOfPlace reads the name or address of a whole form or page. There
// "forgot-username" is the errand, while on a field it is only the field's name.
func (r *reader) purposeOfPlace(names string) Purpose {
	if reminderNames.in(names) && !r.concepts(names).Any(lexicon.Password) {
		return Other
	}
	return r.purposeOfNames(names)
}

// A value in a query that is longer than this is a token, whose letters may spell anything.
const longestValue = 30

// wordsOfURL returns what an address says of itself. It leaves out the host,
// and the page to return to, which for every form on a reset page is that page.
func wordsOfURL(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	path, _, _ := strings.Cut(u.Path, ";")
	route, _, _ := strings.Cut(u.Fragment, "?")
	words := path + " " + route
	for pair := range strings.SplitSeq(u.RawQuery, "&") {
		if key, value, _ := strings.Cut(pair, "="); !returnNames.in(key) && len(value) <= longestValue {
			words += " " + pair
		}
	}
	return words
}
