package classify

import (
	"regexp"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/lexicon"
	"github.com/surefoot/surefoot/internal/mask"
	"github.com/surefoot/surefoot/internal/meaning"
	"github.com/surefoot/surefoot/internal/script"
	"github.com/surefoot/surefoot/internal/snapshot"
)

// Style sheets name their messages in English, whatever language the page speaks.
var (
	errorHint   = regexp.MustCompile(`(?i:(^|[^a-z])(errors?|errorlist|errormsg|danger|invalid|negative|fail(ed|ure)?))($|[^a-z])|[a-z](Error|Danger|Invalid)`)
	successHint = regexp.MustCompile(`(?i:(^|[^a-z])(success(ful)?|positive))($|[^a-z])|[a-z]Success`)
)

// alarming returns a text that is styled as an error, other than the confirmation itself.
func alarming(texts []snapshot.Text, confirmation string) string {
	var styleOfConfirmation []string
	for _, text := range texts {
		if contains(text.Text, confirmation) {
			styleOfConfirmation = append(styleOfConfirmation, text.Hints)
		}
	}
	for _, text := range texts {
		if errorHint.MatchString(text.Hints) && !successHint.MatchString(text.Hints) && !slices.Contains(styleOfConfirmation, text.Hints) {
			return text.Text
		}
	}
	return ""
}

// markedAsSuccess returns a text that is styled as a success and speaks of an
// address, which is all that can be told in a language that is not known.
func markedAsSuccess(texts []snapshot.Text) string {
	for _, text := range texts {
		concepts := lexicon.Concepts(text.Text)
		addressed := strings.Contains(text.Text, script.Identity) || strings.Contains(text.Text, mask.Address)
		doubtful := concepts.Any(lexicon.Not | lexicon.Trouble | lexicon.Newsletter | lexicon.SignUp | lexicon.Delete | lexicon.Account)
		if addressed && !doubtful && successHint.MatchString(text.Hints) && !errorHint.MatchString(text.Hints) {
			return text.Text
		}
	}
	return ""
}

// matching returns the first sentence that holds one of the phrases as whole words, and does not deny it.
func matching(texts []snapshot.Text, patterns []string) string {
	for _, pattern := range patterns {
		want := " " + strings.Join(meaning.Words(pattern), " ") + " "
		denial := lexicon.Not &^ lexicon.Concepts(pattern)
		for _, text := range texts {
			// A phrase may run over the end of a sentence.
			for _, part := range append(sentences(text.Text), text.Text) {
				before, _, found := strings.Cut(" "+strings.Join(meaning.Words(part), " ")+" ", want)
				if found && strings.TrimSpace(want) != "" && !lexicon.Concepts(before).Any(denial) && !deniedAfter(part, denial) {
					return part
				}
			}
		}
	}
	return ""
}

// deniedAfter catches languages that put the negation last. In a long sentence it may be about something else.
func deniedAfter(sentence string, denial lexicon.Concept) bool {
	return len(strings.Fields(sentence)) <= 4 && lexicon.Concepts(sentence).Any(denial)
}
