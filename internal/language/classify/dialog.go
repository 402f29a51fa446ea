package classify

import (
	"slices"

	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/language/lexicon"
)

// As long as "Are you sure that you want to do this? It cannot be undone."
const longestBare = 14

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
	known := compare.Words(intent)
	shared := false
	for _, word := range compare.Words(question) {
		has := slices.ContainsFunc(known, func(other string) bool { return compare.Same(word, other) })
		// Another action, an "all" or another number makes it another action.
		weighs := compare.Compare(intent, intent+" "+word).Weighty
		if !has && (weighs && !lexicon.Concepts(word).Any(lexicon.Send|lexicon.Reset) || !reset && isNumber(word)) {
			return false
		}
		shared = shared || has && len(word) > 3
	}
	if reset {
		shared = lexicon.LeadsToReset(question) || asked.Has(lexicon.Send) && asked.Any(lexicon.Email|lexicon.Link|lexicon.Code)
	}
	// "Are you sure?" names nothing but the step itself.
	bare := asked.Any(lexicon.Confirm|lexicon.Continue) && asked&^(lexicon.Confirm|lexicon.Continue|lexicon.Not|lexicon.Trouble) == 0 && len(compare.Words(question)) <= longestBare
	return shared || bare
}

func isNumber(word string) bool {
	return word[0] >= '0' && word[0] <= '9'
}
