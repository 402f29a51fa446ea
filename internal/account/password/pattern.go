package password

import (
	"strings"
	"time"

	"github.com/dlclark/regexp2"
)

// A pattern is the pattern attribute of a field: a JavaScript regular expression for the whole value.
type pattern struct{ *regexp2.Regexp }

const (
	// A page can send a pattern that backtracks for years. A sound one takes microseconds.
	matchTimeout = 250 * time.Millisecond
	// searchTimeout bounds the sum of many matches that each stay under matchTimeout.
	searchTimeout = 2 * time.Second
)

// compilePattern returns nil for a source that is empty or cannot be used.
func compilePattern(source string) *pattern {
	// regexp2 would misread the set operations of JavaScript's v flag.
	if source == "" || len(source) > maxRulesSize || strings.Contains(source, "--[") || strings.Contains(source, "&&[") {
		return nil
	}
	const options = regexp2.ECMAScript | regexp2.Unicode
	// A browser compiles the source alone first, so that "a)(b" is not made valid by the group around it.
	if _, err := regexp2.Compile(source, options); err != nil {
		return nil
	}
	whole, err := regexp2.Compile("^(?:"+source+")$", options)
	if err != nil {
		return nil
	}
	whole.MatchTimeout = matchTimeout
	return &pattern{whole}
}

// matcher returns a test for a series of passwords. Once the pattern has proved too slow, it passes them all.
func (p *pattern) matcher() func(string) bool {
	ignored, spent := p == nil, time.Duration(0)
	return func(password string) bool {
		if ignored {
			return true
		}
		start := time.Now()
		ok, err := p.MatchString(password)
		spent += time.Since(start)
		ignored = err != nil || spent > searchTimeout
		return ok || ignored
	}
}
