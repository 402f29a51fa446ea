package classify

import (
	"regexp"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/snapshot"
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

// offersForm reports whether new texts, other than the given sentence, are the label or the button of a form that could send a mail.
func offersForm(texts []snapshot.Text, sentence string) bool {
	return slices.ContainsFunc(texts, func(text snapshot.Text) bool {
		c := lexicon.Concepts(text.Text)
		return text.Form != 0 && !text.Heading && !strings.Contains(text.Text, sentence) && !c.Any(lexicon.Again|lexicon.Code|lexicon.Forgot) &&
			(text.Control && c.Any(lexicon.Send|lexicon.Reset|lexicon.Confirm|lexicon.Continue) || lexicon.OnlyNames(text.Text, lexicon.Email|lexicon.Confirm))
	})
}

// MarkedAsSuccess returns a text that is styled as a success and speaks of an
// address, which is all that can be told in a language that is not known.
func MarkedAsSuccess(texts []snapshot.Text) string {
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
