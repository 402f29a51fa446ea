package lexicon

import (
	"io/fs"
	"strings"
)

// TermsFor returns, by language, the terms that name just this concept, for a page that must
// match them by itself. Each is folded, with a space where it must meet the edge of a word.
func TermsFor(concept Concept) map[string][]string {
	all, prefix := map[string][]string{}, concept.String()+": "
	// Only its list of terms is read, so one index serves all lines.
	ix := &index{terms: make([]term, 1)}
	entries, _ := fs.ReadDir(files, "words")
	for _, entry := range entries {
		content, _ := fs.ReadFile(files, "words/"+entry.Name())
		for line := range strings.Lines(string(content)) {
			if !strings.HasPrefix(line, prefix) {
				continue
			}
			ix.text, ix.terms = ix.text[:0], ix.terms[:1]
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

// Fold returns text as terms are compared with it: lower-case words without accents, with single spaces between them.
func Fold(text string) string { return strings.TrimSpace(fold(text)) }

// IsUnspaced reports whether a letter is of a script that puts no spaces between words.
func IsUnspaced(r rune) bool { return isUnspaced(r) }
