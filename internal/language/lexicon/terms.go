package lexicon

import (
	"io/fs"
	"strings"
)

// TermsFor returns, by language, the terms that name just this concept, for a page that must
// match them by itself. Each is folded, with a space where it must meet the edge of a word.
func TermsFor(concept Concept) map[string][]string {
	all, prefix := map[string][]string{}, concept.String()+": "
	entries, _ := fs.ReadDir(files, "words")
	for _, entry := range entries {
		content, _ := fs.ReadFile(files, "words/"+entry.Name())
		for line := range strings.Lines(string(content)) {
			if !strings.HasPrefix(line, prefix) {
				continue
			}
			ix := &index{terms: make([]term, 1)}
			_ = ix.addFile(line, english) // a test loads every file
			language := strings.TrimSuffix(entry.Name(), ".txt")
			for _, t := range ix.terms[1:] {
				all[language] = append(all[language], string(ix.text[t.start:][:t.length]))
			}
		}
	}
	return all
}

// IsEnter reports whether a word asks for something to be typed, in any language.
func IsEnter(word string) bool {
	c, _ := label(word)
	return c.Has(enter)
}
