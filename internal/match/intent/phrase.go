package intent

import (
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A phrase is a test's intent, parsed. Every word has to be accounted for: by the
// element's name, by its kind, or by the row and heading around it.
type phrase struct {
	words []string
	// head counts the words that say what the element is, such as "the Archive button"
	// in "the Archive button for invoice 1002". The rest say where it is.
	head int
	// typed are the words with their signs.
	typed []string
	modal bool
}

func parse(text string) phrase {
	p := phrase{words: split(text), typed: strings.Fields(compare.Fold(text))}
	p.head = len(p.words)
	for i, word := range p.words {
		// "Next" alone is a label, and so is a first word such as "From".
		points := is("intent pointers", word) && (word != "next" || i+1 < len(p.words) && p.words[i+1] == "to")
		if points && slices.ContainsFunc(p.words[:i], func(w string) bool { return !is("articles", w) }) {
			p.head = i
			break
		}
	}
	return p
}

// Resolve finds the candidate that a test's intent means. With a modal dialog open, what is in a dialog comes first.
func Resolve(text string, candidates []*snapshot.Element, modal bool) Pick {
	p := parse(text)
	p.modal = modal
	return choose(p.fit, candidates)
}

// Holds reports whether an element still stands where the intent says. The
// fingerprint of a span of text is only its text, which another row may show too.
func Holds(text string, el *snapshot.Element) bool { return parse(text).fit(el).lacks == "" }

// Admits reports whether every number and code of the intent stands with the
// element. A pick by the healer or by a model must pass at least this check.
func Admits(text string, el *snapshot.Element) bool {
	words, around := split(text), split(el.Label()+" "+el.Row+" "+el.Heading+" "+el.Text)
	for i, word := range words {
		if intents.isKey(word) && !intents.hasKey(around, keyAt(words, i)) {
			return false
		}
	}
	return true
}

// Weaker reports whether el only mentions what the learned element was called.
func Weaker(text string, el, learned *snapshot.Element) bool {
	p := parse(text)
	was, is := p.fit(learned).tier, p.fit(el).tier
	return (el.IsRead() || IsPlain(el)) && is > was && (is == byText || is >= excerpt)
}

// Sort puts first the candidates that share the most words with the intent.
func Sort(text string, candidates []*snapshot.Element) {
	words, shared := significant(split(text)), map[*snapshot.Element]int{}
	for _, el := range candidates {
		shared[el] = intents.count(split(el.Label()+" "+el.Row+" "+el.Heading), words)
	}
	slices.SortStableFunc(candidates, func(a, b *snapshot.Element) int { return shared[b] - shared[a] })
}
