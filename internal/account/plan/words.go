package plan

import (
	_ "embed"
	"strings"
)

var (
	//go:embed words/providers.txt
	providerList string
	//go:embed words/paths.txt
	pathList string

	providers = setOf(providerList)
)

// CommonPaths returns the paths to try, in order, when no link leads to the form.
func CommonPaths() []string { return wordsOf(pathList) }

func wordsOf(list string) (words []string) {
	for line := range strings.Lines(list) {
		line, _, _ = strings.Cut(line, "#")
		words = append(words, strings.Fields(line)...)
	}
	return words
}

func setOf(list string) map[string]bool {
	words := map[string]bool{}
	for _, word := range wordsOf(list) {
		words[word] = true
	}
	return words
}
