// Package value matches elements to the values of a run: it finds the row that a value chooses, and
// tells whether an element is the learned one but for the record that its page is about.
//
// It is pure, and imports only page, flow and language.
package value

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/language/lexicon"
)

// A Value is the text that a placeholder stands for in this run.
type Value struct{ Placeholder, Text string }

// joiners make one word of what stands on both sides of them, as in 7.5, ann-admin or ann@example.com.
const joiners = "-._@/:,'"

func inWord(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsDigit(r)) && !lexicon.IsUnspaced(r)
}

func isNumber(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) })
}

// offsets returns where a value stands in a text as a whole. A number may have letters or a sign before it, as in INV-7 or issue7.
func offsets(text, value string) (found []int) {
	for from := 0; value != ""; {
		i := strings.Index(text[from:], value)
		if i < 0 {
			break
		}
		start := from + i
		before, after := []rune(text[max(0, start-8):start]), []rune(text[start+len(value):min(len(text), start+len(value)+8)])
		slices.Reverse(before)
		continuesLeft := inWord
		if isNumber(value) {
			continuesLeft = unicode.IsDigit
		}
		if !continues(before, continuesLeft) && !continues(after, inWord) {
			found = append(found, start)
		}
		_, size := utf8.DecodeRuneInString(value)
		from = start + size
	}
	return found
}

// continues reports whether the characters next to a value, the nearest first, belong to the same word.
func continues(next []rune, is func(rune) bool) bool {
	return len(next) > 0 && is(next[0]) || len(next) > 1 && strings.ContainsRune(joiners, next[0]) && is(next[1])
}

// StandsIn reports whether a text has the value as a whole, in any case: 7 is not in 17, 70 or 7.5.
func StandsIn(text, value string) bool {
	return len(offsets(compare.Fold(text), compare.Fold(value))) > 0
}

// Replace puts a placeholder wherever its value stands in a text as a whole, letter for letter.
func (v Value) Replace(text string) string {
	done, replaced := 0, ""
	for _, start := range offsets(text, v.Text) {
		// A value may be spelt like the name in another's placeholder.
		if start >= done && !strings.HasSuffix(text[:start], "_") && !strings.HasPrefix(text[start+len(v.Text):], "_") {
			replaced, done = replaced+text[done:start]+v.Placeholder, start+len(v.Text)
		}
	}
	return replaced + text[done:]
}

var number = regexp.MustCompile(`\d+(?:[.,]\d+)*`)

// Quote puts the values into a step's words. Each is quoted unless it is a number or all of the words, so that none is read as grammar.
func Quote(words string, values []Value) string {
	var pairs []string
	for _, v := range values {
		if words == v.Placeholder {
			return v.Text
		}
		quoted := "“" + strings.NewReplacer("“", " ", "”", " ", `"`, " ").Replace(v.Text) + "”"
		pairs = append(pairs, `"`+v.Placeholder+`"`, quoted, "“"+v.Placeholder+"”", quoted)
		if isNumber(v.Text) || insideQuotes(words, v.Placeholder) {
			quoted = v.Text
		}
		pairs = append(pairs, v.Placeholder, quoted)
	}
	return strings.NewReplacer(pairs...).Replace(words)
}

func insideQuotes(words, placeholder string) bool {
	before, _, _ := strings.Cut(words, placeholder)
	return strings.Count(before, `"`)%2 == 1 || strings.Count(before, "“") > strings.Count(before, "”")
}
