package gate

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// OtherRecord reports whether el belongs to another record than the learned element, in a way that the
// masking of clocks and tokens hides. Text picks the row or the heading.
func OtherRecord(step *script.Step, el *snapshot.Element, text func(*snapshot.Element) string) bool {
	if step.Element == nil || text(step.Element) == text(el) {
		return false
	}
	was, is := text(step.Element), text(el)
	wasTarget, isTarget := recordTarget(step.Element), recordTarget(el)
	switch {
	case compare.Rescheduled(was, is):
		return true
	case wasTarget != isTarget && number.ReplaceAllString(wasTarget, "0") == number.ReplaceAllString(isTarget, "0"):
		return compare.Steady(was) == compare.Steady(is) && compare.Fold(was) != compare.Fold(is)
	case wasTarget == isTarget && showsKey(was, wasTarget) && showsKey(is, isTarget):
		return false
	}
	return compare.OtherToken(was, is) || compare.OtherTime(was, is) && !timeIsColumn(step, text)
}

// Row is a text for OtherRecord.
func Row(el *snapshot.Element) string { return el.Row }

// Heading is a text for OtherRecord.
func Heading(el *snapshot.Element) string { return el.Heading }

var (
	number = regexp.MustCompile(`\d+`)
	// A time since 1970 or a random fraction in a query only keeps the answer out of caches.
	cacheBuster = regexp.MustCompile(`=(1[6-9]\d{8}(\d{3})?|0\.\d+)\b`)
)

// recordTarget returns the path and query of what el opens or sends to, without what holds for one visit.
func recordTarget(el *snapshot.Element) string {
	address := el.Action
	if LeadsSomewhere(el) {
		address = el.Href
	}
	u, err := url.Parse(site.Blur(address))
	if err != nil {
		return ""
	}
	return cacheBuster.ReplaceAllString(u.Path+"?"+u.RawQuery+"#"+u.Fragment, "=")
}

// showsKey reports whether a text has a number that the target has too, so that the number names the record.
func showsKey(text, target string) bool {
	const shortestKey = 3 // shorter numbers count places and pieces
	shown := number.FindAllString(compare.Steady(text), -1)
	return slices.ContainsFunc(number.FindAllString(target, -1), func(n string) bool {
		return len(n) >= shortestKey && slices.Contains(shown, n)
	})
}

// timeIsColumn reports whether the learned element was one of several whose texts
// all had a time, and were told apart by their words.
func timeIsColumn(step *script.Step, text func(*snapshot.Element) string) bool {
	own, siblings := compare.Steady(text(step.Element)), 0
	for i := range step.Rivals {
		rival := &step.Rivals[i]
		if rival.Label() != step.Element.Label() || text(rival) == text(step.Element) {
			continue
		}
		other := compare.Steady(text(rival))
		if other == own || !strings.Contains(other, compare.Clock) {
			return false
		}
		siblings++
	}
	return siblings > 0
}
