package stems

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/surefoot/surefoot/internal/language/lexicon"
)

// A Word is a known word or phrase with its meanings, or an unknown word or a number with none.
type Word struct {
	Text     string // folded
	Meanings []string
}

// Is reports whether the word has one of the meanings in "a|b|c".
func (w Word) Is(meanings string) bool {
	for meaning := range strings.SplitSeq(meanings, "|") {
		if slices.Contains(w.Meanings, meaning) {
			return true
		}
	}
	return false
}

// Words are words in the order of the text.
type Words []Word

// Index returns the position of the first word with one of the meanings in "a|b|c", or -1.
func (ws Words) Index(meanings string) int {
	return slices.IndexFunc(ws, func(w Word) bool { return w.Is(meanings) })
}

// Match reports whether the words meet any of the rules. The rule "a b|c !d|e"
// asks for a, for b or c, and for neither d nor e.
func (ws Words) Match(rules ...string) bool {
	return slices.ContainsFunc(rules, func(rule string) bool {
		for part := range strings.FieldsSeq(rule) {
			if meanings, without := strings.CutPrefix(part, "!"); (ws.Index(meanings) >= 0) == without {
				return false
			}
		}
		return true
	})
}

// Around returns the words from position from up to position to, as far as they exist.
func (ws Words) Around(from, to int) Words {
	return ws[min(max(from, 0), len(ws)):min(max(to, 0), len(ws))]
}

// A Sentence is a sentence or a line of a text.
type Sentence struct {
	Text     string
	Question bool
	Clauses  []Words
}

// Words returns the words of all clauses.
func (s Sentence) Words() Words { return slices.Concat(s.Clauses...) }

// MaxText is the most bytes of a text that are read. Messages and hints are far shorter.
const MaxText = 8 << 10

var (
	// A dot before a small letter or a digit ends an abbreviation, or is part of a name or a number.
	sentenceEnd = regexp.MustCompile(`([!！。।?？؟\n•]+|\.\s+)(?:[^\p{Ll}\d\s]|$)|([!！。।?？؟\n•]+)`)
	clauseEnd   = regexp.MustCompile(`[,;:，；：、،؛()（）—|]| [-–] `)
)

// Read cuts a text into sentences, clauses and words.
func (v *Vocabulary) Read(text string) []Sentence {
	text = text[:min(len(text), MaxText)]
	var sentences []Sentence
	var folded strings.Builder
	var ends [][]int
	for text != "" {
		end := len(text)
		if at := sentenceEnd.FindStringSubmatchIndex(text); at != nil {
			end = max(at[3], at[5])
		}
		s := Sentence{Text: strings.TrimSpace(text[:end]), Question: strings.ContainsAny(text[:end], "?？؟")}
		var clauseEnds []int
		for _, clause := range clauseEnd.Split(s.Text, -1) {
			folded.WriteString(" " + lexicon.Fold(clause) + " ")
			clauseEnds = append(clauseEnds, folded.Len())
		}
		sentences, ends, text = append(sentences, s), append(ends, clauseEnds), text[end:]
	}
	// The language is chosen for the whole text, as a clause alone is often too short to tell.
	hits, start := v.find(folded.String()), 0
	for i := range sentences {
		for _, end := range ends[i] {
			n := 0
			for n < len(hits) && hits[n].start < end {
				n++
			}
			if words := wordsOf(folded.String()[:end], start, hits[:n]); len(words) > 0 {
				sentences[i].Clauses = append(sentences[i].Clauses, words)
			}
			hits, start = hits[n:], end
		}
	}
	return sentences
}

// wordsOf returns the words of folded from position at. Hits in the same word give one Word.
func wordsOf(folded string, at int, hits []hit) (words Words) {
	addUnknown := func(text string) {
		for word := range strings.FieldsSeq(text) {
			words = append(words, Word{Text: word})
		}
	}
	for _, h := range hits {
		start, end := h.start, h.end
		if first, _ := utf8.DecodeRuneInString(folded[start:]); !lexicon.IsUnspaced(first) {
			start = strings.LastIndexByte(folded[:start], ' ') + 1
			end += strings.IndexByte(folded[end:], ' ')
		}
		if start >= at {
			addUnknown(folded[at:start])
			words = append(words, Word{Text: folded[start:end]})
		}
		last := &words[len(words)-1]
		last.Meanings, at = append(last.Meanings, h.meanings...), max(at, end)
	}
	addUnknown(folded[at:])
	return words
}
