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

	kinds, grammar = readLists(kindFile), readLists(grammarFile)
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

func isKind(word string) bool { return kinds[word] != nil }

// IsFiller reports whether a word of a playbook's instruction names nothing on the page.
func IsFiller(word string) bool { return is("fillers", word) }

// Points reports whether a name is to be expected after the word, as after "to" or "as".
func Points(word string) bool {
	return word == "as" || word != "in" && word != "on" && is("intent pointers", word)
}

// significant returns the words of an intent that must be found on the page.
func significant(words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(w string) bool { return is("articles", w) || is("intent pointers", w) || isKind(w) })
}
