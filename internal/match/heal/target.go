package heal

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A target is where a link leads or a form goes, without what changes while the
// place stays the same: scheme, "www.", tracking parameters and tokens.
type target struct {
	host  string
	steps []string // the segments of the path, then the fragment
	query []string // name=value, sorted
	// words are those of the subdomain, the path and the query; pathWords, of the path.
	words, pathWords []string
	// veiled is the whole address if a token was left out of the rest. The token
	// may be all that tells one record from the next.
	veiled string
}

// linkTarget returns nil for anything but a link that leads somewhere.
func linkTarget(el *snapshot.Element) *target {
	if !gate.LeadsSomewhere(el) {
		return nil
	}
	return parseTarget(el.Href)
}

func parseTarget(address string) *target {
	if address == "" {
		return nil
	}
	// A script stores its addresses blurred, so the live ones are read that way too.
	u, err := url.Parse(site.Blur(address))
	if err != nil {
		return nil
	}
	t := &target{host: strings.TrimPrefix(strings.ToLower(u.Host), "www.")}
	if site.OneTime(address) || strings.Contains(u.Path+"/", "/_/") {
		t.veiled = address
	}
	for step := range strings.FieldsFuncSeq(u.Opaque+u.Path+"/"+u.Fragment, func(r rune) bool { return r == '/' }) {
		t.steps = append(t.steps, strings.ToLower(step))
	}
	for name, values := range u.Query() {
		t.query = append(t.query, name+"="+strings.Join(values, ","))
	}
	slices.Sort(t.query)
	t.pathWords = tokens(strings.Join(t.steps, " "))
	labels := strings.Split(t.host, ".")
	t.words = tokens(strings.Join(slices.Concat(labels[:max(0, len(labels)-2)], t.steps, t.query), " "))
	return t
}

func (t *target) samePage(other *target) bool {
	return t != nil && other != nil && t.host == other.host && slices.Equal(t.steps, other.steps)
}

func (t *target) same(other *target) bool {
	return t.samePage(other) && slices.Equal(t.query, other.query) &&
		t.veiled == other.veiled && !strings.Contains(t.veiled+"/", "/_/")
}

// akin lets parameters come and go, but not change their value.
func (t *target) akin(other *target) bool {
	return t.samePage(other) && len(t.trades(other)) == 0
}

// referral names the parameters that say where a click came from or in which language, and not what it asks for.
var referral = regexp.MustCompile(`(?i)^(ref|referr?er|src|source|from|via|origin|trk|spm|campaign|lang|locale|hl)(_\w*)?=`)

// sameErrand is akin for a link whose words changed. Then a parameter that came
// or went is likely to be what the new words are about.
func (t *target) sameErrand(other *target) bool {
	asked := func(t *target) []string { return slices.DeleteFunc(slices.Clone(t.query), referral.MatchString) }
	return t.akin(other) && slices.Equal(asked(t), asked(other))
}

// movedTo reports whether other is t's page, in more folders or in fewer.
func (t *target) movedTo(other *target) bool {
	a, b := t.steps, other.steps
	return t.host == other.host && len(a) != len(b) && min(len(a), len(b)) > 0 && a[len(a)-1] == b[len(b)-1] &&
		(within(t.pathWords, other.pathWords) || within(other.pathWords, t.pathWords))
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

// likeness runs from 0 to 1.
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
	return 0.8 * max(overlap(t.words, other.words), overlap(t.pathWords, other.pathWords))
}
