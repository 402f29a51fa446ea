package fix

import (
	"regexp"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

var (
	// The last call of a locator's text names the element; those before it name what is around it.
	lastCall  = regexp.MustCompile(`.*\b(getBy\w+|locator)\((.*)`)
	namedRole = regexp.MustCompile(`^'(\w+)'`)
	syntax    = regexp.MustCompile(`\b(name|exact|level|hasText|hasNotText): (true|false|\d)?|\)\.(first|last|nth|filter)\(\d*|\[(data-[\w-]+|@?[a-z-]+)[*^$~]?=|:[a-z-]+\(\d*|\[\d+\]|\b(div|span|xpath|css|text|html|body)\b`)
	camelCase = regexp.MustCompile(`([a-z])([A-Z])`)
	separator = regexp.MustCompile(`[^\pL\pN]+`)
)

// Likely returns the element that a locator which finds nothing was most likely written for, or nil if
// none stands out. It goes by the locator's own words, and by the text that an assertion expected of it.
func Likely(locator, expected string, page *snapshot.Snapshot) *snapshot.Element {
	// Half of the words, or the expected text, make a candidate.
	const enough, sameRole, slight = 0.5, 0.2, 0.1
	role, said := "", ""
	if call := lastCall.FindStringSubmatch(locator); call != nil {
		said = call[2]
		if named := namedRole.FindStringSubmatch(said); named != nil && call[1] == "getByRole" {
			role, said = named[1], said[len(named[0]):]
		}
	}
	wanted := words(syntax.ReplaceAllString(said, " "))
	var best *snapshot.Element
	top, tied := 0.0, false
	for i := range page.Elements {
		el := &page.Elements[i]
		score := 0.0
		for _, text := range []string{el.Label(), el.Text, el.Placeholder, el.TestID, el.ID, el.NameAttr, el.Class} {
			// The second share prefers a text that says little else.
			if has := words(text); len(wanted) > 0 && len(has) > 0 {
				score = max(score, share(wanted, has)+slight*share(has, wanted))
			}
		}
		if text := compare.Fold(expected); text != "" && (compare.Fold(el.Text) == text || compare.Fold(el.Value) == text) {
			score++
		} else if text != "" && el.Role != "region" && strings.Contains(compare.Fold(el.Text), text) {
			score += enough
		}
		if score < enough {
			continue
		}
		if el.Role == role || role == "heading" && el.Type == "heading" {
			score += sameRole
		}
		switch {
		case score > top, score == top && strings.HasPrefix(el.XPath, best.XPath+"/"):
			best, top, tied = el, score, false
		case score == top && !strings.HasPrefix(best.XPath+"/", el.XPath+"/"):
			tied = true
		}
	}
	if tied {
		return nil
	}
	return best
}

func words(text string) []string {
	return strings.Fields(separator.ReplaceAllString(compare.Fold(camelCase.ReplaceAllString(text, "$1 $2")), " "))
}

// share returns how many of the words are among the others, but for a typo or an ending.
func share(words, others []string) float64 {
	const typo = 0.25
	found := 0
	for _, word := range words {
		if slices.ContainsFunc(others, func(other string) bool { return compare.Distance(word, other) <= typo }) {
			found++
		}
	}
	return float64(found) / float64(len(words))
}
