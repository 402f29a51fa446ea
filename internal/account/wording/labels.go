package wording

import (
	"net/url"
	"slices"
	"unicode/utf8"

	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/language/stems"
)

// SignsOut reports whether a control with this label, or a URL with this path, ends the session.
func SignsOut(label string) bool {
	if plain, err := url.PathUnescape(label); err == nil {
		label = plain
	}
	return wordsOf(label).Match("signout !not")
}

// Continues reports whether a button with this label goes on with a reset. A wrong
// press may lock the account, so a label with a long word that is unknown does not count.
func Continues(label string) bool {
	const other = lexicon.Harmful | lexicon.Cancel | lexicon.Close | lexicon.Not | lexicon.Reject |
		lexicon.Forgot | lexicon.Cookie | lexicon.Help
	words := wordsOf(label)
	if lexicon.Concepts(label).Any(other) || words.Match("not|cancel|delete|blocked|stop|signout|request|resend|link|email|phone|token|factor",
		"again|signin !password", "must|wrong|expired|failed|success|sent") {
		return false
	}
	return words.Match("continue|confirm|goon|reset", "password change|update|choose|new") && !slices.ContainsFunc(words, isLongAndUnknown)
}

func isLongAndUnknown(w stems.Word) bool {
	// Articles, prepositions and endings are this short.
	const shortWord = 3
	return len(w.Meanings) == 0 && utf8.RuneCountInString(w.Text) > shortWord
}

// A Role is what a password field is for.
type Role int

// The roles.
const (
	Unknown Role = iota // as in a bare "Password"
	Current
	New
	Repeat // the new password once more
)

func (r Role) String() string { return [...]string{"unknown", "current", "new", "repeat"}[r] }

// PasswordRole returns the role of a password field, from its label and its name.
func PasswordRole(labelAndName string) Role {
	words := wordsOf(labelAndName)
	// The first counts: "New password (not your old one)".
	first := words.Index("current|temporary|new")
	switch {
	case first >= 0 && !words[first].Is("new"):
		return Current
	case words.Match("repeat|confirm|again") || isNumbered(words, "2"):
		return Repeat
	case first >= 0 || words.Match("choose password") || isNumbered(words, "1"):
		return New
	}
	return Unknown
}

// isNumbered recognises names such as password2.
func isNumbered(words stems.Words, number string) bool {
	last := len(words) - 1
	return last > 0 && words[last].Text == number && words[last-1].Is("password|pass|new")
}
