package intent

import (
	_ "embed"
	"slices"
	"strings"
)

var (
	//go:embed kinds.txt
	kindFile string
	//go:embed grammar.txt
	grammarFile string

	kinds, grammar = readKinds(kindFile), readLists(grammarFile)
)

// readLists returns the words of each line by the names before its colon.
func readLists(file string) map[string][]string {
	lists := map[string][]string{}
	for line := range strings.Lines(file) {
		if names, words, ok := strings.Cut(line, ":"); ok && !strings.HasPrefix(line, "#") {
			for name := range strings.SplitSeq(names, ", ") {
				lists[name] = append(lists[name], strings.Fields(words)...)
			}
		}
	}
	return lists
}

func is(list, word string) bool { return slices.Contains(grammar[list], word) }

// IsFiller reports whether a word of a playbook's instruction names nothing on the page.
func IsFiller(word string) bool { return is("fillers", word) }

// Points reports whether a name is to be expected after the word, as after "to" or "as".
func Points(word string) bool {
	return word == "as" || word == "next" || word != "in" && word != "on" && is("intent pointers", word)
}

// significant returns the words that must be found on the page. The A of "plan A" is no article.
func significant(words []string) (kept []string) {
	for i, word := range words {
		if !is("articles", word) && !is("intent pointers", word) && word != "is" || word == "a" && i > 0 && i == len(words)-1 {
			kept = append(kept, word)
		}
	}
	return kept
}
