package wording

import (
	"slices"

	"github.com/surefoot/surefoot/internal/language/stems"
)

// PasswordRefused reports whether the text says that a new password is not acceptable.
// A hint such as "must contain a digit" reads the same, so pass only text that came after the submit.
func PasswordRefused(text string) bool {
	const otherField = " !username|email|code|phone|link|token"
	return states(text,
		"password unfit",
		"unfit !signin|request|attempts"+otherField,
		"password must|may|not|min characters !signin|forgot|link|sent",
		"password must min",
		"must characters !may"+otherField,
		"password mismatch !current|account|signin|credentials"+otherField,
		"password must match|differ|same",
		"password wrong min|policy",
		"password not may|must used|username|email !signin|link|sent|reset|change|forgot|blocked",
		"password not same|contain !signin|link|sent|missing|blocked",
		"password new same|wrong !temporary|link|token|sent|code",
		"password already used !link|token|code|reset",
		"password policy not|wrong|failed",
		"password refused !signin|reset|change|account"+otherField,
	)
}

// PasswordChanged reports whether the text says that the password has been changed.
func PasswordChanged(text string) bool {
	return slices.ContainsFunc(statements(text), func(s stems.Sentence) bool {
		return slices.ContainsFunc(s.Clauses, func(clause stems.Words) bool {
			// What follows is another statement: "…has been changed and you will get an email".
			at := max(clause.Index("changed|success|complete"), clause.Index("password"))
			if and := clause[at+1:].Index("and"); and >= 0 {
				clause = clause[:at+1+and]
			}
			// "Complete your password reset" is a heading.
			succeeded := clause.Match("reset|change|update !must|will|may") && !clause[0].Is("complete") && happened(clause, "success|complete", len(clause))
			return clause.Match("password !link|request|sent|token|code|last|failed|wrong|not|email") && (succeeded || happened(clause, "changed", len(clause)))
		})
	})
}

// LinkRefused reports whether the text says that the link, token or code is invalid, expired or used.
func LinkRefused(text string) bool {
	return slices.ContainsFunc(statements(text), func(s stems.Sentence) bool {
		words := s.Words()
		if !words.Match("link|token|code !captcha|outage", "request reset !captcha|outage") {
			return false
		}
		return slices.ContainsFunc(s.Clauses, func(clause stems.Words) bool {
			return happened(clause, "expired", nearby) && !clause.Match("time", "password !link|token|code|reset|request") ||
				clause.Match("link|token|code wrong|missing|unknown|mismatch !will|time|username|account|phone", "link|token|code already used !not") ||
				len(clause) <= 2 && clause.Match("wrong") // the end of "Der Link, den Sie…, ist ungültig"
		})
	})
}
