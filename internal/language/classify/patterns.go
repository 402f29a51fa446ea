package classify

import (
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// matching returns the first sentence that states one of the phrases, in whole words.
func matching(texts []snapshot.Text, patterns []string) string {
	for _, pattern := range patterns {
		for _, text := range texts {
			parts := sentences(text.Text)
			if len(sentences(pattern)) > 1 {
				parts = []string{text.Text}
			}
			if i := slices.IndexFunc(parts, func(part string) bool { return States(part, pattern) }); i >= 0 {
				return parts[i]
			}
		}
	}
	return ""
}

// States reports whether a sentence holds the phrase, and neither denies it, asks about it nor only supposes it.
func States(sentence, phrase string) bool {
	want := spaced(phrase)
	before, _, found := strings.Cut(spaced(sentence), want)
	if !found || strings.TrimSpace(want) == "" || strings.HasSuffix(sentence, "?") && !strings.HasSuffix(phrase, "?") {
		return false
	}
	// Some languages put the negation last. In a long sentence, a late one is about something else.
	denying := before
	if len(strings.Fields(sentence)) <= 4 {
		denying = sentence
	}
	denied := lexicon.Concepts(denying).Has(lexicon.Not) && !lexicon.Concepts(phrase).Has(lexicon.Not)
	// "If that address is known, a link was sent" is as sure as such a site gets.
	supposed := lexicon.Supposes(before) && !lexicon.Supposes(phrase) && !lexicon.Read(sentence).Conditional
	return !denied && !supposed && !strings.Contains(before+" ", " 0 ")
}

// withoutPatterns leaves out the texts that are just a phrase of success, since "User blocked" can be one.
func withoutPatterns(texts, patterns []string) []string {
	return slices.DeleteFunc(texts, func(text string) bool {
		return slices.ContainsFunc(patterns, func(pattern string) bool { return spaced(text) == spaced(pattern) })
	})
}

func spaced(text string) string {
	return " " + strings.Join(compare.Words(text), " ") + " "
}
