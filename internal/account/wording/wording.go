// Package wording reads what a page says while a password is being changed.
//
// Each function takes a short text, such as one message or one label, and says
// no when in doubt. The package is pure, and imports only page and language.
package wording

import (
	"embed"
	"slices"
	"sync"

	"github.com/surefoot/surefoot/internal/language/stems"
)

//go:embed words/*.txt
var wordFiles embed.FS

// borrowed are the lexicon's concepts that the rules use. words/en.txt explains the other meanings.
const borrowed = "password new reset change forgot signin signup account username email phone link code captcha cookie " +
	"sent request enter not valid wrong found toomany already again retry waiting will if endif confirm continue cancel delete help"

var vocabulary = sync.OnceValue(func() *stems.Vocabulary { return stems.Load(wordFiles, borrowed) })

// wordsOf returns all the words of a label.
func wordsOf(label string) (words stems.Words) {
	for _, sentence := range vocabulary().Read(label) {
		words = append(words, sentence.Words()...)
	}
	return words
}

// statements returns the sentences of a text without their questions and conditions.
func statements(text string) (all []stems.Sentence) {
	for _, sentence := range vocabulary().Read(text) {
		if sentence.Question {
			sentence.Clauses = sentence.Clauses[:max(len(sentence.Clauses)-1, 0)]
		}
		for i, clause := range sentence.Clauses {
			if at := clause.Index("endif"); at >= 0 {
				clause = clause[at+1:]
			}
			if at := clause.Index("if"); at >= 0 {
				clause = clause[:at]
			}
			sentence.Clauses[i] = withNegations(clause)
		}
		all = append(all, sentence)
	}
	return all
}

// withNegations marks the "valid" of "not valid" as wrong, and the "found" of "not found" as missing.
func withNegations(clause stems.Words) stems.Words {
	for i, w := range clause {
		// Some languages negate after the word.
		if !clause.Around(i-nearby, i+nearby).Match("not") {
			continue
		}
		for plain, negated := range map[string]string{"valid": "wrong", "found": "missing", "match": "mismatch", "allowed": "refused"} {
			if w.Is(plain) {
				clause[i].Meanings = append(clause[i].Meanings, negated)
			}
		}
	}
	return clause
}

// states reports whether a sentence of the text meets one of the rules, as stems.Words.Match takes them.
func states(text string, rules ...string) bool {
	return slices.ContainsFunc(statements(text), func(s stems.Sentence) bool { return s.Words().Match(rules...) })
}

// nearby is the most words between a "not" or a "will" and the word that it is about.
const nearby = 4

// happened reports whether the clause has a word with one of these meanings, and
// none of the reach words before it denies it or puts it in the future.
func happened(clause stems.Words, meanings string, reach int) bool {
	at := clause.Index(meanings)
	return at >= 0 && clause.Around(at-reach, at+1).Match("!not|will|must|may|once")
}
