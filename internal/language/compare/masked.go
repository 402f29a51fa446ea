package compare

import (
	"regexp"
	"slices"
	"strings"
)

// perVisit is a token that is called by a name which no record has.
var perVisit = regexp.MustCompile(`((csrf|xsrf|nonce)[\w-]*( token)?[=: ]+|[?&]\w*token=)[\w-]+`)

// OtherToken reports whether two texts show different tokens, which Steady masks.
// One that people are shown is the name of something: a key, a commit, a session.
func OtherToken(was, is string) bool {
	tokens := func(text string) []string {
		text = perVisit.ReplaceAllString(Fold(text), "")
		runs := slices.DeleteFunc(longRun.FindAllString(text, -1), func(run string) bool { return !mixed.MatchString(run) })
		return append(uuid.FindAllString(text, -1), runs...)
	}
	return was != is && replaced(tokens(was), tokens(is))
}

// bareSeconds is a time as a running clock shows it. With a date, it is the stamp of a record.
var bareSeconds = regexp.MustCompile(`^\d{1,2}:\d\d:\d\d`)

// OtherTime reports whether two texts show different times, which Steady masks,
// and nothing in them says that the time is that of a clock.
func OtherTime(was, is string) bool {
	if was == is || !strings.Contains(was, ":") {
		return false
	}
	times := func(text string) []string {
		found := clock.FindAllString(Fold(text), -1)
		if rest := clock.ReplaceAllString(Fold(text), ""); len(Words(rest)) > 0 {
			found = slices.DeleteFunc(found, bareSeconds.MatchString)
		}
		return found
	}
	return replaced(times(was), times(is)) && !namesClock(was)
}

// replaced reports whether one of was is gone and something new has come.
func replaced(was, is []string) bool {
	lacks := func(all, some []string) bool {
		return slices.ContainsFunc(some, func(one string) bool { return !slices.Contains(all, one) })
	}
	return lacks(is, was) && lacks(was, is)
}

func namesClock(text string) bool {
	spaced := func(text string) string { return " " + strings.Join(Words(text), " ") + " " }
	text = spaced(text)
	return slices.ContainsFunc(clocks, func(phrase string) bool { return strings.Contains(text, spaced(phrase)) })
}
