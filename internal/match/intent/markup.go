package intent

import (
	"slices"
	"strings"
)

// A markup is what ids, classes and the names of custom elements say of a box.
type markup struct {
	// words are all of theirs. Nouns are those that say what the box is, as "chip" does in MuiChip-root.
	words, nouns []string
}

func readMarkup(hints string) *markup {
	m := &markup{}
	for name := range strings.FieldsSeq(hints) {
		base, _, _ := strings.Cut(name, "--")
		words := splitAttributes(base)
		// The colour of an alert says what it is about.
		if len(words) == 2 && is("style classes", words[0]) && is("colours", words[1]) {
			m.words = append(m.words, words[1])
		}
		if len(words) == 0 || strings.ContainsAny(name, ":[") || is("style classes", words[0]) ||
			slices.ContainsFunc(words, func(w string) bool { return is("state classes", w) }) {
			continue
		}
		m.words = append(m.words, splitAttributes(name)...)
		for i, word := range slices.Backward(words) {
			// An item of "tabs" is a tab.
			if i+1 < len(words) && words[i+1] == "item" {
				word = strings.TrimSuffix(word, "s")
			}
			if m.nouns = append(m.nouns, word); !is("wrapper classes", word) {
				break
			}
		}
	}
	return m
}
