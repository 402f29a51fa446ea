// Package classify reads what a site says: its answer to a commit, its
// challenges and its native dialogs.
//
// It is a decision: it imports only formats and other decisions.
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
	// Reset is set when the flow asks for a reset, so that the words of a mail being sent confirm it.
	Reset bool
	// FormGone is set when the control that was pressed is no longer there.
	FormGone bool
	// FieldInvalid is set when the page has marked the identity's field as wrong.
	FieldInvalid bool
	// CodeField is set when a field for a one-time code has appeared.
	CodeField bool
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

// A Verdict is the meaning of an answer. Its Outcome is "" while there is none.
type Verdict struct {
	Outcome report.Outcome
	Code    report.ReasonCode
	Reason  string
	// Evidence is the site's own words.
	Evidence    string
	Conditional bool
	Next        report.Next
	RetryAfter  time.Duration
	// Tentative marks a verdict that holds only if the page comes to rest and offers no further step.
	Tentative bool
	// Announced marks a success that only says what the site will send.
	Announced bool
}

// Read returns the verdict on an answer. Any sign of failure outranks every sign of success.
func Read(a Answer) Verdict {
	if a.Reply.Pending {
		return Verdict{}
	}
	said := slices.DeleteFunc(slices.Clone(a.Fresh), func(t snapshot.Text) bool { return t.Control && t.Live == "" })
	reading := lexicon.Read(withoutPatterns(wordsOf(said), a.Patterns)...)
	if v := refusal(a, reading); v.Outcome != "" {
		return v
	}
	v := confirmation(a, said, reading)
	if alarm := alarming(said, v.Evidence); alarm != "" || a.FieldInvalid {
		// The page marks something as an error, in words that are not understood.
		return Verdict{
			Outcome: report.Unconfirmed, Code: report.NoVerdict, Evidence: alarm, Tentative: true,
			Reason: "the site's answer is marked as an error",
		}
	}
	if a.Reset && a.CodeField && (v.Outcome == "" || !lexicon.Concepts(v.Evidence).Has(lexicon.Link)) {
		return Verdict{
			Outcome: report.NeedsInput, Code: report.CodeWanted, Evidence: v.Evidence, Next: report.EnterCode,
			Reason: "the site wants a code typed into the open page",
		}
	}
	return v
}

func refusal(a Answer, reading lexicon.Reading) Verdict {
	v := Verdict{Outcome: report.Failed, Evidence: reading.Sentence}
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
	case status >= 400:
		// The page may yet say why.
		v.Code, v.Reason, v.Tentative = report.SiteError, fmt.Sprintf("the site refused the request with status %d", status), true
	default:
		return Verdict{}
	}
	return v
}

func confirmation(a Answer, said []snapshot.Text, reading lexicon.Reading) Verdict {
	v := Verdict{Outcome: report.Success}
	if a.Reset || reading.Kind == lexicon.Sent {
		v.Next, v.Conditional = report.OpenLink, reading.Conditional
	}
	if reading.Code && !lexicon.Concepts(reading.Sentence).Has(lexicon.Link) {
		// The field for the code may be about to appear.
		v.Next, v.Tentative = report.EnterCode, a.Reset
	}
	// A page can claim what it likes, but no mail is sent without a request.
	if a.Reset && !a.Reply.Sent {
		return Verdict{}
	}
	if v.Evidence = matching(said, a.Patterns); v.Evidence != "" {
		return v
	}
	if reading.ByPhone && a.Reset && !a.CodeField {
		return Verdict{
			Outcome: report.Unconfirmed, Code: report.NoVerdict, Evidence: reading.Sentence, Tentative: true,
			Reason: "the site speaks of a text message, and of no mail",
		}
	}
	if reading.Kind == lexicon.Sent && a.Reply.Sent && (a.Reset || len(a.Patterns) == 0) {
		v.Evidence, v.Tentative = reading.Sentence, v.Tentative || reading.Promised
		v.Announced = reading.Announced
		return v
	}
	if v.Evidence = markedAsSuccess(said); v.Evidence != "" && a.Reset && a.FormGone {
		v.Tentative = true
		return v
	}
	return Verdict{}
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
