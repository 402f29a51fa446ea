package heal

import (
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/surefoot/surefoot/internal/gate"
	"github.com/surefoot/surefoot/internal/meaning"
	"github.com/surefoot/surefoot/internal/snapshot"
)

// A target is where a link leads or a form goes, without what changes while the
// place stays the same: scheme, "www.", tracking parameters and tokens.
type target struct {
	host  string
	steps []string // the segments of the path, then the fragment
	query []string // name=value, sorted
	// words are those of the subdomain, the path and the query.
	words []string
}

// linkTarget returns nil for anything but a link that leads somewhere.
func linkTarget(el *snapshot.Element) *target {
	if !gate.LeadsSomewhere(el) {
		return nil
	}
	return parseTarget(el.Href)
}

func parseTarget(address string) *target {
	u, err := url.Parse(address)
	if address == "" || err != nil {
		return nil
	}
	t := &target{host: strings.TrimPrefix(strings.ToLower(u.Host), "www.")}
	for step := range strings.FieldsFuncSeq(u.Opaque+u.Path+"/"+u.Fragment, func(r rune) bool { return r == '/' }) {
		t.steps = append(t.steps, strings.ToLower(step))
	}
	for name, values := range u.Query() {
		value := strings.Join(values, ",")
		if !tracks(name) && !isToken(value) {
			t.query = append(t.query, name+"="+value)
		}
	}
	slices.Sort(t.query)
	labels := strings.Split(t.host, ".")
	t.words = tokens(strings.Join(slices.Concat(labels[:max(0, len(labels)-2)], t.steps, t.query), " "))
	return t
}

func tracks(parameter string) bool {
	parameter = strings.ToLower(parameter)
	return slices.ContainsFunc(tracking, func(pattern string) bool {
		matched, _ := path.Match(pattern, parameter)
		return matched
	})
}

func isToken(value string) bool {
	const shortestToken = 16 // spares the regular expressions most values
	return len(value) >= shortestToken && strings.Contains(meaning.Steady(value), "[token]")
}

func (t *target) samePage(other *target) bool {
	return t != nil && other != nil && t.host == other.host && slices.Equal(t.steps, other.steps)
}

func (t *target) same(other *target) bool {
	return t.samePage(other) && slices.Equal(t.query, other.query)
}

// akin lets parameters come and go, but not change their value.
func (t *target) akin(other *target) bool {
	return t.samePage(other) && len(t.trades(other)) == 0
}

// trades returns the values that stand in one another's place in two targets of
// one pattern, as the numbers do in /invoice/1002 and /invoice/1003.
func (t *target) trades(other *target) [][2]string {
	if t == nil || other == nil || t.host != other.host || len(t.steps) != len(other.steps) {
		return nil
	}
	var trades [][2]string
	for i, step := range t.steps {
		if step != other.steps[i] {
			trades = append(trades, [2]string{step, other.steps[i]})
		}
	}
	for _, was := range t.query {
		name, value, _ := strings.Cut(was, "=")
		for _, is := range other.query {
			if now, ok := strings.CutPrefix(is, name+"="); ok && now != value {
				trades = append(trades, [2]string{value, now})
			}
		}
	}
	return trades
}

// otherRecord reports whether the targets are alike but for one number.
func (t *target) otherRecord(other *target) bool {
	trades := t.trades(other)
	digitless := func(s string) string { return strings.Join(strings.FieldsFunc(s, unicode.IsDigit), "") }
	return len(trades) == 1 && digitless(trades[0][0]) == digitless(trades[0][1])
}

// likeness runs from 0 to 1. The last step counts most, as sites move whole
// sections more often than they rename a page.
func (t *target) likeness(other *target) float64 {
	switch {
	case t.same(other):
		return 1
	case t.otherRecord(other):
		return 0
	case t.akin(other):
		return 0.85
	case t.samePage(other):
		return 0.7
	}
	return 0.8 * overlap(t.words, other.words)
}
