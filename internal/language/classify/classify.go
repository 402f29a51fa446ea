// Package classify reads what a site says: its answer to a commit, its
// challenges and its native dialogs.
//
// It is pure, and imports only page, flow and language.
package classify

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// An Answer is all that has come since a submit.
type Answer struct {
	// Fresh is the text that was nowhere to be seen before it.
	Fresh []snapshot.Text
	Reply Reply
	// Patterns are phrases that a person has named as a confirmation.
	Patterns []string
	// FormGone is set when the control that was pressed is no longer there.
	FormGone bool
	// FieldInvalid is set when the page has marked the identity's field as wrong.
	FieldInvalid bool
}

// A Reply sums up the requests that a submit caused.
type Reply struct {
	// Sent is set once any has left the browser, and Pending while one is unanswered.
	Sent, Pending bool
	// Status is the worst HTTP status.
	Status int
	// Failure is a network error.
	Failure    string
	Challenged bool
	RetryAfter time.Duration
}

// Said is what the new text of an answer says.
type Said struct {
	lexicon.Reading
	// Texts are the new ones, without those of links and buttons.
	Texts []snapshot.Text
	// Pattern is the first sentence that states one of the answer's patterns, or "".
	Pattern string
}

// Next returns what the person does with the mail.
func (s Said) Next() report.Next {
	switch {
	case s.NewPassword:
		return report.UseNewPassword
	case s.Code && !lexicon.Concepts(s.Sentence).Has(lexicon.Link):
		return report.EnterCode
	}
	return report.OpenLink
}

// Read returns the verdict on an answer. Any sign of failure outranks whatever confirm makes of it.
func Read(a Answer, confirm func(Answer, Said) report.Verdict) report.Verdict {
	if a.Reply.Pending {
		return report.Verdict{}
	}
	said := Said{Texts: slices.DeleteFunc(slices.Clone(a.Fresh), func(t snapshot.Text) bool { return t.Control && t.Live == "" })}
	said.Reading = lexicon.Read(withoutPatterns(wordsOf(said.Texts), a.Patterns)...)
	if said.Tenseless && offersForm(a.Fresh, said.Sentence) {
		said.Reading = lexicon.Reading{}
	}
	if len(a.Patterns) > 0 && lexicon.Read(wordsOf(said.Texts)...).NewPassword {
		said.NewPassword = true // a pattern may be the very sentence that says so
	}
	if v := refusal(a, said.Reading); v.Outcome != "" {
		return v
	}
	said.Pattern = matching(said.Texts, a.Patterns)
	v := confirm(a, said)
	if alarm := alarming(said.Texts, v.Evidence); alarm != "" || a.FieldInvalid {
		// The page marks something as an error, in words that are not understood.
		return report.Verdict{
			Outcome: report.Unconfirmed, Code: report.NoVerdict, Evidence: alarm, Tentative: true,
			Reason: "the site's answer is marked as an error",
		}
	}
	return v
}

func refusal(a Answer, reading lexicon.Reading) report.Verdict {
	v := report.Verdict{Outcome: report.Failed, Evidence: reading.Sentence}
	if reading.Kind == lexicon.Sent {
		v.Evidence = ""
	}
	// Words that came with no request may be a passing state of the form.
	v.Tentative = !a.Reply.Sent
	switch status := a.Reply.Status; {
	case a.Reply.Challenged || reading.Kind == lexicon.Challenge:
		v.Outcome, v.Code, v.Reason = report.Captcha, report.Challenge, "the site answered with a challenge"
	case status == 429 || reading.Kind == lexicon.RateLimited:
		v.Outcome, v.Code, v.Reason = report.RateLimited, report.TooManyRequests, "the site has had too many requests"
		v.RetryAfter = max(a.Reply.RetryAfter, reading.RetryAfter)
	case status >= 500:
		// The mail may have gone out before the server, or a gateway before it, gave up.
		v.Outcome, v.Code, v.Reason = report.Unconfirmed, report.ServerError, fmt.Sprintf("the server answered with status %d", status)
	case a.Reply.Failure != "":
		v.Outcome, v.Code, v.Reason = report.Unconfirmed, report.NetworkError, "the request got no answer ("+a.Reply.Failure+")"
	case reading.Kind == lexicon.NoAccount:
		v.Outcome, v.Code, v.Reason = report.NoAccount, report.UnknownAccount, "the site knows no such account"
	case reading.Kind == lexicon.Invalid:
		v.Code, v.Reason = report.IdentityRejected, "the site did not accept what was typed"
	case reading.Kind == lexicon.Failure:
		v.Code, v.Reason = report.SiteError, "the site reported an error"
	case reading.NewPassword && !reading.Promised:
		// Some sites say so on their sign-in page, which has the status 401.
		return report.Verdict{}
	case status >= 400:
		// The page may yet say why.
		v.Code, v.Reason, v.Tentative = report.SiteError, fmt.Sprintf("the site refused the request with status %d", status), true
	default:
		return report.Verdict{}
	}
	return v
}

// Confirmation is the test of a flow with no words of its own: a success pattern, or without any, that a mail was sent.
func Confirmation(a Answer, said Said) report.Verdict {
	v := report.Verdict{Outcome: report.Success, Evidence: said.Pattern}
	if said.Kind == lexicon.Sent || said.NewPassword {
		v.Next, v.Conditional = said.Next(), said.Conditional
	}
	switch {
	case said.Pattern != "":
	case said.Kind == lexicon.Sent && a.Reply.Sent && len(a.Patterns) == 0:
		v.Evidence, v.Tentative, v.Announced = said.Sentence, said.Promised, said.Announced
	default:
		return report.Verdict{}
	}
	return v
}

func wordsOf(texts []snapshot.Text) []string {
	words := make([]string, len(texts))
	for i, text := range texts {
		words[i] = text.Text
	}
	return words
}

func contains(text, part string) bool {
	return part != "" && (strings.Contains(text, part) || strings.Contains(part, text))
}
