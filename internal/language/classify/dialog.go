package classify

import (
	"slices"

	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/language/lexicon"
)

// As long as "Are you sure that you want to do this? It cannot be undone."
const longestBare = 14

// A Topic is all that the dialogs of one kind of flow may ask about, whatever its steps say.
type Topic struct {
	// Never are the concepts that they must not name, besides the harmful ones.
	Never lexicon.Concept
	// Asked reports whether a question is about the topic.
	Asked func(question string) bool
}

// Fits reports whether the question of a native dialog asks to confirm just what
// the step set out to do. The intent is the step's words, with those of its element. The topic may be nil.
func Fits(question, intent string, topic *Topic) bool {
	asked := lexicon.Concepts(question)
	if asked.Any(lexicon.Harmful&^lexicon.Concepts(intent)) || topic != nil && asked.Any(lexicon.Harmful|topic.Never) {
		return false
	}
	known := compare.Words(intent)
	shared := false
	for _, word := range compare.Words(question) {
		has := slices.ContainsFunc(known, func(other string) bool { return compare.Same(word, other) })
		// Another action, an "all" or another number makes it another action.
		weighs := compare.Compare(intent, intent+" "+word).Weighty
		if !has && (weighs && !lexicon.Concepts(word).Any(lexicon.Send|lexicon.Reset) || topic == nil && isNumber(word)) {
			return false
		}
		shared = shared || has && len(word) > 3
	}
	if topic != nil {
		shared = topic.Asked(question)
	}
	// "Are you sure?" names nothing but the step itself.
	bare := asked.Any(lexicon.Confirm|lexicon.Continue) && asked&^(lexicon.Confirm|lexicon.Continue|lexicon.Not|lexicon.Trouble) == 0 && len(compare.Words(question)) <= longestBare
	return shared || bare
}

func isNumber(word string) bool {
	return word[0] >= '0' && word[0] <= '9'
}
