package wording

import (
	"slices"

	"github.com/surefoot/surefoot/internal/language/stems"
)

// SignInRefused reports whether the text says that the name or the password was wrong, or that the sign-in failed.
// A failure with another cause, such as the server or a captcha, does not count.
func SignInRefused(text string) bool {
	// The cause of a failure may be in another sentence.
	otherCause := states(text, "outage|captcha|cookie|code|token|expired")
	return slices.ContainsFunc(statements(text), func(s stems.Sentence) bool {
		if s.Words().Match("unfit|characters|min|same|policy|contain|refused") {
			return false // about a new password
		}
		return slices.ContainsFunc(s.Clauses, func(clause stems.Words) bool {
			if clause.Match("new|reset|signup|repeat|link|token|code|captcha|outage|will|delete") {
				return false
			}
			// A longer clause with these words is about something else.
			const short = 8
			return clause.Match("password|credentials wrong", "username|email|account password|credentials mismatch|missing|unknown",
				"enter valid password and") || // "Enter a correct name and password."
				len(clause) <= short && clause.Match("username|account missing|unknown !change|data", "username wrong") ||
				len(clause) <= short && !otherCause && clause.Match("signin|credentials failed|wrong|unable !attempts|blocked|last|help|factor|later")
		})
	})
}

// SignInBlocked reports whether the text says that the account is locked or disabled, or that it must wait.
// Another password would not help, so ask this before SignInRefused: a text may say both.
func SignInBlocked(text string) bool {
	return slices.ContainsFunc(statements(text), func(s stems.Sentence) bool {
		words := s.Words()
		blocked := slices.ContainsFunc(s.Clauses, func(c stems.Words) bool { return happened(c, "blocked", nearby) })
		return blocked && words.Match("account|username|signin|temporary !cookie|outage|factor|remaining|signup|choose") ||
			words.Match("toomany attempts|request|failed !will|remaining|characters|unfit", "toomany attempts|signin waiting|later",
				"later try|again !may|link|email", "try time !link|code|token|expires", "waiting time again|signin !link|code|email")
	})
}

// MustChange reports whether the text demands a new password before the person may go on.
func MustChange(text string) bool {
	const aboutTheNewOne = " !characters|differ|match|unfit|link|token|forgot|enter|current"
	return states(text,
		"password must change|reset|update !signin|email|not|may"+aboutTheNewOne,
		"password must new choose !not"+aboutTheNewOne,
		"password change|reset|update|choose goon !not|link|forgot",
		"password must change|reset|update signin first !not",
		"password new choose signin !not|link|forgot|may|will|account", // "Set a new password to sign in."
		"password expired !link|token|code|reset|request|will|not|outage",
		"signin|must|change temporary password|code !sent|will|blocked|wrong|outage|expired|link|request|factor",
		"password temporary !new|enter|email|sent|will|blocked|wrong|outage|expired|link|request|factor",
	)
}

// SecondFactor reports whether the text asks for a second factor. An offer to set one up, or to sign in
// with a key in place of the password, does not count. Nor does a bare code, which may be that of a reset.
func SecondFactor(text string) bool {
	// A sign-in page may say "Wrong password or one-time code", which shows no password to be accepted.
	const other = " !setup|instead|reset|forgot|captcha|delete|wrong|failed|blocked"
	return states(text, "factor"+other, "key !signin"+other, "code phone|app !signup"+other)
}
