package meaning

import (
	"regexp"
	"strings"
)

var (
	clock = regexp.MustCompile(
		`\b(\d{4}-\d\d-\d\d[t ])?\d{1,2}:\d\d(:\d\d(\.\d+)?)?(z|[+-]\d\d:?\d\d| ?[ap]m)?\b` +
			`|\b1[6-9]\d{11}\b` + // milliseconds since 1970; in seconds it could be an order number
			`|` + elapsed())
	uuid = regexp.MustCompile(`\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b`)
	// Sixteen characters is the shortest that sites make a secret, and longer
	// than nearly any number that they show to people.
	longRun = regexp.MustCompile(`[0-9a-z]{16,}`)
	mixed   = regexp.MustCompile(`(\d+[a-z]+){3}`)
)

// Steady returns text folded, with the clocks and tokens masked that change
// from one visit to the next. Dates, prices and other numbers stay, as they are
// what tells rows apart.
func Steady(text string) string {
	if text == "" {
		return ""
	}
	text = clock.ReplaceAllString(Fold(text), "[clock]")
	text = uuid.ReplaceAllString(text, "[token]")
	return longRun.ReplaceAllStringFunc(text, func(run string) string {
		if mixed.MatchString(run) {
			return "[token]"
		}
		return run
	})
}

func elapsed() string {
	pattern := strings.NewReplacer("N * ", `\d+ ?\pL+ `, "N", `\d+`, "*", `\pL{1,9}`)
	var all []string
	for _, line := range lines("elapsed") {
		all = append(all, `\b`+pattern.Replace(line))
	}
	return strings.Join(all, "|")
}
