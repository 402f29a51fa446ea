package plan

import (
	_ "embed"
	"strings"
)

var (
	//go:embed words/providers.txt
	providerList string
	//go:embed words/fillers.txt
	fillerList string
	//go:embed words/pointers.txt
	pointerList string

	providers, fillers, pointers = setOf(providerList), setOf(fillerList), setOf(pointerList)
)

func setOf(list string) map[string]bool {
	words := map[string]bool{}
	for line := range strings.Lines(list) {
		line, _, _ = strings.Cut(line, "#")
		for word := range strings.FieldsSeq(line) {
			words[word] = true
		}
	}
	return words
}
