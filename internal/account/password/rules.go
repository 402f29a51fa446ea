// Package password makes new passwords that a site will accept. It reads the
// site's rules from a field's attributes, from words, and from a file.
//
// It is pure, except for ReadFile and the system's random numbers, and imports
// only page, flow and language.
package password

import (
	"cmp"
	"slices"
	"unicode/utf8"
)

// Rules are what is known about the passwords that a site accepts. The zero
// value knows no rule. Compare two by their String.
type Rules struct {
	minLength, maxLength int // 0 if unknown
	maxRepeat            int // of one character in a row; 0 if unknown
	banned               charset
	required             []requirement // none holds a banned character, and no two have the same set
	pattern              *pattern
}

// A requirement asks for count characters from a set.
type requirement struct {
	set   charset
	count int
}

// Allows reports whether the password meets every rule.
func (r Rules) Allows(password string) bool {
	return r.allowsIgnoringPattern(password) && r.pattern.matcher()(password)
}

func (r Rules) allowsIgnoringPattern(password string) bool {
	length := utf8.RuneCountInString(password)
	return length >= r.minLength && (r.maxLength == 0 || length <= r.maxLength) &&
		r.banned.count(password) == 0 &&
		(r.maxRepeat == 0 || longestRun(password, 0) <= r.maxRepeat) &&
		!slices.ContainsFunc(r.required, func(q requirement) bool { return q.set.count(password) < q.count })
}

// longestRun returns the most characters in a row that each differ by step from the one before.
func longestRun(text string, step rune) (longest int) {
	run, previous := 0, rune(0)
	for _, r := range text {
		if r != previous+step {
			run = 0
		}
		run, previous = run+1, r
		longest = max(longest, run)
	}
	return longest
}

// And returns both rules. Where they contradict each other, newer wins.
func (r Rules) And(newer Rules) Rules {
	both := r.merge(newer)
	// No single rule may be at fault: a pattern can exclude a length, or the required characters may not fit.
	if !both.possible() && r.possible() && newer.possible() {
		return newer
	}
	return both
}

// merge is And for the contradictions between two single rules.
func (r Rules) merge(newer Rules) Rules {
	if newer.maxLength > 0 && r.minLength > newer.maxLength {
		r.minLength = 0
	}
	if r.maxLength < newer.minLength {
		r.maxLength = 0
	}
	for _, q := range newer.required {
		if r.banned.covers(q.set) {
			r.banned = r.banned.without(q.set)
		}
	}
	both := Rules{
		minLength: max(r.minLength, newer.minLength),
		maxLength: lowerLimit(r.maxLength, newer.maxLength),
		maxRepeat: lowerLimit(r.maxRepeat, newer.maxRepeat),
		banned:    r.banned.with(newer.banned),
		pattern:   cmp.Or(newer.pattern, r.pattern),
	}
	for _, q := range slices.Concat(r.required, newer.required) {
		both.require(q.set, q.count)
	}
	return both
}

// lowerLimit returns the lower of two limits, where 0 is no limit.
func lowerLimit(a, b int) int { return min(cmp.Or(a, b), cmp.Or(b, a)) }

// require adds a requirement, unless all of its characters are banned. It
// changes r.required in place, so r must not share that with other rules.
func (r *Rules) require(set charset, count int) {
	set = set.within(printable).without(r.banned)
	if i := slices.IndexFunc(r.required, func(q requirement) bool { return q.set == set }); i >= 0 {
		r.required[i].count = max(r.required[i].count, count)
	} else if !set.empty() {
		r.required = append(r.required, requirement{set, count})
	}
}
