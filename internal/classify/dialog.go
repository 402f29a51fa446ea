package classify

import (
	"slices"

	"github.com/surefoot/surefoot/internal/lexicon"
	"github.com/surefoot/surefoot/internal/meaning"
)

// Fits reports whether the question of a native dialog asks to confirm just what
// the step set out to do. The intent is the step's words, with those of its element.
func Fits(question, intent string, reset bool) bool {
	asked, meant := lexicon.Concepts(question), lexicon.Concepts(intent)
	weighty := lexicon.Delete | lexicon.Buy | lexicon.Newsletter | lexicon.SignUp
	if reset {
		meant = 0
		weighty |= lexicon.Phone | lexicon.Activate
	}
	if asked.Any(weighty &^ meant) {
		return false
	}
	known := meaning.Words(intent)
	shared := false
	for _, word := range meaning.Words(question) {
		has := slices.ContainsFunc(known, func(other string) bool { return meaning.Same(word, other) })
		// Another deed, or another number, makes it another action.
		if !has && (meaning.NamesDeed(word) && !lexicon.Concepts(word).Any(lexicon.Send|lexicon.Reset) || !reset && isNumber(word)) {
			return false
		}
		shared = shared || has && len(word) > 3
	}
	if reset {
		shared = lexicon.LeadsToReset(question) || asked.Has(lexicon.Send) && asked.Any(lexicon.Email|lexicon.Link|lexicon.Code)
	}
	// "Are you sure?" names nothing but the step itself.
	bare := len(meaning.Words(question)) <= 7 && asked.Any(lexicon.Confirm|lexicon.Continue) && !asked.Any(lexicon.Account|lexicon.Cancel|lexicon.Close)
	return shared || bare
}

func isNumber(word string) bool {
	return word[0] >= '0' && word[0] <= '9'
}
