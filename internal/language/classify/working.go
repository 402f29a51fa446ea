package classify

import (
	"regexp"
	"strings"

	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Work is how clearly a page shows that it is still preparing a form, as with a proof of work.
type Work int

// The signs of work, from none to the clearest.
const (
	NoWork Work = iota
	// EmptyField is a hidden field with no value. It may be a trap for robots, and stay empty.
	EmptyField
	// LikelyWork is a word of patience, or an empty hidden field that is named for a proof.
	LikelyWork
	// RobotCheck is a check for robots that says that it is running.
	RobotCheck
)

var (
	proofField = regexp.MustCompile(`(?i)proof|altcha|hashcash|puzzle|solution|challenge|captcha|(^|[^a-z])(pow|cap)([^a-z]|$)`)
	// These are filled only after the press, or by a widget that Widget sees.
	lateField = regexp.MustCompile(`(?i)recaptcha|h-captcha|turnstile|code_challenge|login_challenge`)
)

// A line of status is shorter than a sentence of help.
const longestStatus = 100

func isUnfinished(text string) bool {
	return strings.HasSuffix(text, "…") || strings.HasSuffix(text, "..") || strings.HasSuffix(strings.TrimSuffix(text, ")"), "%")
}

// Working returns the clearest sign that the page is still preparing the form with this number.
func Working(page *snapshot.Snapshot, form int) (work Work) {
	for _, text := range page.Texts {
		inForm, unfinished := form != 0 && text.Form == form, isUnfinished(text.Text)
		running := unfinished || text.Live != ""
		if !inForm && (!running || text.Form != 0) || text.Heading || len(text.Text) > longestStatus {
			continue
		}
		concepts := lexicon.Concepts(text.Text)
		switch waits := concepts.Has(lexicon.Waiting); {
		case waits && running && concepts.Has(lexicon.Captcha):
			return RobotCheck
		case waits && (running || inForm), unfinished && (inForm && !text.Control || concepts.Has(lexicon.Captcha)):
			work = LikelyWork
		}
	}
	for _, frame := range page.Frames {
		for _, field := range frame.Hidden {
			switch {
			case field.Filled || field.Form != form || lateField.MatchString(field.Name):
			case proofField.MatchString(field.Name):
				work = LikelyWork
			default:
				work = max(work, EmptyField)
			}
		}
	}
	return work
}
