package compare

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

var (
	clock   = regexp.MustCompile(`\b(\d{4}-\d\d-\d\d[t ])?\d{1,2}:\d\d(:\d\d(\.\d+)?)?(z|[+-]\d\d:?\d\d| ?[ap]m)?\b`)
	instant = regexp.MustCompile(`\b1[6-9]\d{11}\b`) // milliseconds since 1970; in seconds it could be an order number
	uuid    = regexp.MustCompile(`\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b`)
	// Sixteen characters is the shortest that sites make a secret, and longer
	// than nearly any number that they show to people.
	longRun = regexp.MustCompile(`[0-9a-z]{16,}`)
	mixed   = regexp.MustCompile(`(\d+[a-z]+){3}`)
	elapsed = readElapsed()
)

// Clock is what Steady puts in the place of a time.
const Clock = "[clock]"

// Steady returns text folded, with the clocks and tokens masked that change
// from one visit to the next. Dates, prices and other numbers stay, as they are
// what tells rows apart.
func Steady(text string) string {
	// It runs on every row of a page, so each pattern waits for a cheap sign of it.
	text = Fold(text)
	if strings.Contains(text, ":") {
		text = clock.ReplaceAllString(text, Clock)
	}
	for _, form := range elapsed {
		if strings.Contains(text, form.sign) {
			text = form.pattern().ReplaceAllString(text, Clock)
		}
	}
	const shortestInstant = 13
	if !slices.ContainsFunc(strings.Fields(text), func(w string) bool { return len(w) >= shortestInstant }) {
		return text
	}
	text = uuid.ReplaceAllString(instant.ReplaceAllString(text, Clock), "[token]")
	return longRun.ReplaceAllStringFunc(text, func(run string) string {
		if mixed.MatchString(run) {
			return "[token]"
		}
		return run
	})
}

// roundTime is a time of day as people plan them, with no seconds after it.
var roundTime = regexp.MustCompile(`(?:^|[^\d:])(\d{1,2}:(?:[0-5]0|15|45))(?: ?([ap]m))?(?:$|[^\d:])`)

// Rescheduled reports whether two texts name different round times. Steady masks
// them, but they are appointments: a running clock shows a round time on both of
// two visits about once in fifty.
func Rescheduled(was, is string) bool {
	if was == is || !strings.Contains(was, ":") {
		return false
	}
	times := func(text string) (found []string) {
		for _, match := range roundTime.FindAllStringSubmatch(Fold(text), -1) {
			found = append(found, match[1]+match[2])
		}
		return found
	}
	before, after := times(was), times(is)
	return len(before) > 0 && len(before) == len(after) && !slices.Equal(before, after)
}

// An age is one way to say how long ago something was.
type age struct {
	sign string // a word that it cannot do without
	// pattern is compiled when its sign is first met, as all of them together would delay every start.
	pattern func() *regexp.Regexp
}

func readElapsed() []age {
	// A longer number than this is more likely the row's own.
	const number = `\d{1,2}`
	expand := strings.NewReplacer("N * ", number+` ?\pL+ `, "N", number, "*", `\pL{1,9}`)
	var ages []age
	for _, line := range lines("elapsed") {
		pattern := `\b` + expand.Replace(line)
		if last := line[len(line)-1]; 'a' <= last && last <= 'z' {
			pattern += `\b`
		}
		words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune("N* ", r) })
		sign := slices.MaxFunc(words, func(a, b string) int { return len(a) - len(b) })
		ages = append(ages, age{sign, sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })})
	}
	return ages
}
