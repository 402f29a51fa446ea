// Package stems finds the meanings of a text's words, for a package that needs
// meanings which the lexicon lacks, or the order in which they stand.
//
// The caller brings word files in the lexicon's format, and may borrow the
// lexicon's own terms. The package is pure and imports only the lexicon.
package stems

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/surefoot/surefoot/internal/language/lexicon"
)

// A Vocabulary holds the terms of many languages.
type Vocabulary struct {
	terms map[string][]term // by their first keySize bytes
	own   map[string]bool   // the languages that the caller has a file for
}

// keySize is the size of the shortest terms: one Han character, or one letter between spaces.
const keySize = 3

// A term is folded, with a space wherever it must meet the edge of a word.
type term struct {
	text, language string
	meanings       []string
	borrowed       bool
}

// Load reads words/LANGUAGE.txt, and adds the lexicon's terms for the concepts
// that borrow names. It panics at a mistake, since the files are embedded.
func Load(files fs.FS, borrow string) *Vocabulary {
	v := &Vocabulary{terms: map[string][]term{}, own: map[string]bool{}}
	names, _ := fs.Glob(files, "words/*.txt") // the pattern is well-formed
	for _, name := range names {
		content, err := fs.ReadFile(files, name)
		if err != nil {
			panic(err)
		}
		v.addFile(strings.TrimSuffix(path.Base(name), ".txt"), string(content))
	}
	for _, name := range strings.Fields(borrow) {
		for language, texts := range lexicon.TermsFor(conceptNamed(name)) {
			for _, text := range texts {
				v.add(term{text, language, []string{name}, true})
			}
		}
	}
	return v
}

func conceptNamed(name string) lexicon.Concept {
	for c := lexicon.Concept(1); c != 0; c <<= 1 {
		if c.String() == name {
			return c
		}
	}
	panic(fmt.Sprintf("stems: the lexicon has no concept %q", name))
}

func (v *Vocabulary) addFile(language, content string) {
	v.own[language] = true
	for line := range strings.Lines(content) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		meanings, entries, ok := strings.Cut(line, ": ")
		if !ok {
			panic(fmt.Sprintf("stems: %s: want \"meaning: words\", got %q", language, line))
		}
		for _, entry := range strings.Fields(entries) {
			first, _ := utf8.DecodeRuneInString(entry)
			last, _ := utf8.DecodeLastRuneInString(entry)
			v.add(term{text: edge(first) + lexicon.Fold(entry) + edge(last), language: language, meanings: strings.Fields(meanings)})
		}
	}
}

func edge(r rune) string {
	if r == '*' || lexicon.IsUnspaced(r) {
		return ""
	}
	return " "
}

func (v *Vocabulary) add(t term) {
	if len(t.text) >= keySize {
		v.terms[t.text[:keySize]] = append(v.terms[t.text[:keySize]], t)
	}
}

// A hit is a term in a folded text. Its span leaves out the spaces at its edges.
type hit struct {
	*term
	start, end int
}

func (h hit) size() int { return h.end - h.start }

// hides reports whether h is a phrase around the other hit. Several stems of one word all count.
// A borrowed phrase was not written with the caller's meanings in mind, so it hides none of them.
func (h hit) hides(other hit) bool {
	if other.start < h.start || h.end < other.end || h.size() == other.size() || h.borrowed && !other.borrowed {
		return false
	}
	first, _ := utf8.DecodeRuneInString(h.text)
	return lexicon.IsUnspaced(first) || strings.Contains(strings.TrimSpace(h.text), " ")
}

// find returns the terms in folded, in order, without those that a phrase hides.
func (v *Vocabulary) find(folded string) []hit {
	byLanguage := map[string][]hit{}
	for at := 0; at+keySize <= len(folded); at++ {
		terms := v.terms[folded[at:at+keySize]]
		for i := range terms {
			if t := &terms[i]; strings.HasPrefix(folded[at:], t.text) {
				start := at + len(t.text) - len(strings.TrimLeft(t.text, " "))
				byLanguage[t.language] = append(byLanguage[t.language], hit{t, start, at + len(strings.TrimRight(t.text, " "))})
			}
		}
	}
	all := v.inOneLanguage(byLanguage)
	hits := slices.DeleteFunc(slices.Clone(all), func(h hit) bool {
		return slices.ContainsFunc(all, func(outer hit) bool { return outer.hides(h) })
	})
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Compare(a.start, b.start) })
	return hits
}

const (
	english   = "en"
	loanwords = "mul"
	// longWord is the size in bytes from which a word is seldom another language's by chance.
	longWord = 5
)

// inOneLanguage keeps the hits of the language that explains most of the text, so that the "no" of
// Portuguese is not read as English. A label may stand beside an English identifier, so the long
// words of English, or beside English those of one other language, count too.
func (v *Vocabulary) inOneLanguage(byLanguage map[string][]hit) []hit {
	other, best := "", 0
	for language, hits := range byLanguage {
		score := 2 * covered(hits)
		if v.own[language] {
			score++
		}
		if language != english && language != loanwords && (score > best || score == best && language < other) {
			other, best = language, score
		}
	}
	first, second := byLanguage[english], byLanguage[other]
	if best/2 > covered(first) {
		first, second = second, first
	}
	kept := slices.Concat(first, byLanguage[loanwords])
	for _, h := range second {
		if h.size() >= longWord && !slices.ContainsFunc(first, func(f hit) bool { return f.start < h.end && h.start < f.end }) {
			kept = append(kept, h)
		}
	}
	return kept
}

func covered(hits []hit) (size int) {
	reached := 0
	for _, h := range hits {
		size += max(0, h.end-max(h.start, reached))
		reached = max(reached, h.end)
	}
	return size
}
