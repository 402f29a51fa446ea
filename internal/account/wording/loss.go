package wording

import (
	"slices"

	"github.com/surefoot/surefoot/internal/language/stems"
)

// DataLoss returns the first sentence which warns that going on loses or locks data, keys or funds,
// deletes the account or freezes withdrawals. A warning under a condition counts.
func DataLoss(text string) (sentence string, ok bool) {
	afterData := false
	for _, s := range vocabulary().Read(text) {
		if warns(s, afterData) {
			return s.Text, true
		}
		afterData = s.Words().Match("data")
	}
	return "", false
}

// consequence tells a warning from a label, such as "Delete account", and from a report, such as "Message deleted".
const consequence = "will|causes|warning"

// warns reads one sentence. After one that names data, it may call that only "they".
func warns(s stems.Sentence, afterData bool) bool {
	words := s.Words()
	if s.Question && !words.Match("confirm|continue") {
		return false // "Lost your key?"
	}
	if words.Match("withdrawal blocked|unable", "withdrawal not allowed|may|will|time") {
		return !slices.ContainsFunc(s.Clauses, func(c stems.Words) bool { return c.Match("not blocked|affected", "safe") })
	}
	if !words.Match("data|account") && !afterData {
		return false
	}
	return slices.ContainsFunc(s.Clauses, func(clause stems.Words) bool {
		if clause.Match("safe", "link|token|code|cookie|session !data") {
			return false
		}
		for i, w := range clause {
			if w.Is("lose|erase|delete") && isThreat(clause, i, words) || w.Is("blocked") && clause.Match("data !account") && isThreat(clause, i, words) {
				return true
			}
		}
		// "You will not be able to read your messages."
		return clause.Match("data read not|unable will|anymore|reset|change !if|endif")
	})
}

// isThreat reports whether the loss at i is neither denied nor a mere condition, and is what would follow.
func isThreat(clause stems.Words, i int, sentence stems.Words) bool {
	before := clause.Around(i-6, i)
	// In "If you have no key you will lose…" the "no" belongs to the condition.
	if at := before.Index("will"); at >= 0 && clause[:i].Match("if") {
		before = before[at:]
	} else if clause.Around(i-4, i).Match("if") || clause.Around(i, i+3).Match("endif") {
		return false
	}
	if before.Match("not") || clause.Around(i+1, i+3).Match("not !and") {
		return false
	}
	// An account's password, codes and address can be lost or removed too, and that is no warning.
	if !clause.Match("data") && clause.Around(i-nearby, i+nearby).Match("password|code|factor|email") {
		return false
	}
	return clause.Match(consequence) || clause.Match("may") && clause[i].Is("lose|erase") ||
		sentence.Match("warning", "confirm data", "data password reset|change|changed")
}
