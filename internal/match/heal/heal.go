// Package heal finds a step's element again after the gate has missed, or
// declines to.
//
// Likeness only nominates: signals.go gives each element points. An objection
// (name.go, icon.go, row.go, heading.go, rivals.go) rules an element out whatever
// its points. The best that is left must stand clear of the rest (twins.go).
//
// It is pure, and imports only page, flow, language and the gate.
package heal

import (
	"cmp"
	"fmt"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

const (
	// enough is what an equal name comes to, so that it heals an element unless
	// the rest speaks against it.
	enough = 5.0
	// lead is what the pick must be ahead by: more than its path can give it.
	// Half will do between links, where a mistake only opens another page.
	lead = 1.0
)

// A Verdict is a pick or a refusal.
type Verdict struct {
	// Element is nil when the healer declines.
	Element *snapshot.Element
	// Score is how like the learned element the best candidate is, from 0 to 1.
	// A pick needs 0.5.
	Score float64
	// Why explains the pick or the refusal, for people.
	Why string
}

// A search is one step's look for its element on one page.
type search struct {
	step   *script.Step
	page   *snapshot.Snapshot
	wanted *profile
	rivals []*profile
	// live holds the page's elements that the step could act on.
	live []*candidate
	census
	// rebuilt remembers rowsRebuilt, which reads the whole page.
	rebuilt *bool
}

// A candidate is a live element, with how it compares to the learned one.
type candidate struct {
	pair
	points float64
}

// Find returns the element of the page that is the one the step learned. Its
// time is linear in the size of the page. The purpose may be nil.
func Find(step *script.Step, page *snapshot.Snapshot, purpose Purpose) Verdict {
	s := newSearch(step, page, purpose)
	var closest, best *candidate
	var standing []*candidate
	for _, c := range s.live {
		if s.otherKind(c) == "" && (closest == nil || c.telling() > closest.telling()) {
			closest = c
		}
		if c.points > enough-lead && s.objection(c) == "" {
			standing, best = append(standing, c), better(best, c)
		}
	}
	switch {
	case len(s.live) == 0:
		return Verdict{Why: "nothing on the page can take this step"}
	case best == nil || best.points < enough:
		closest = cmp.Or(closest, s.live[0])
		why := cmp.Or(s.objection(closest), "it has too little in common with what was learned")
		return Verdict{Score: closest.score(), Why: fmt.Sprintf("the closest is %s, but %s", closest.is, why)}
	}
	pick, doubt := s.settle(best, standing)
	if doubt != "" {
		return Verdict{Score: best.score(), Why: doubt}
	}
	return Verdict{Element: pick.is.Element, Score: pick.score(), Why: pick.explain()}
}

func newSearch(step *script.Step, page *snapshot.Snapshot, purpose Purpose) *search {
	s := &search{step: step, page: page, wanted: learned(step), census: takeCensus(page)}
	for i := range step.Rivals {
		s.rivals = append(s.rivals, newProfile(&step.Rivals[i]))
	}
	for i := range page.Elements {
		if el := &page.Elements[i]; gate.Suits(step, el) {
			c := &candidate{pair: newPair(s.wanted, liveProfile(page, el))}
			c.purpose, s.live = purpose, append(s.live, c)
		}
	}
	s.markRareWords()
	for _, c := range s.live {
		c.points = c.weigh()
	}
	return s
}

// objection returns why c cannot be the learned element, or "".
func (s *search) objection(c *candidate) string {
	for _, check := range []func(*candidate) string{s.otherKind, s.otherRow, s.otherName, s.otherHeading, s.otherRecord, s.wasThere} {
		if why := check(c); why != "" {
			return why
		}
	}
	return ""
}

// acts reports whether a mistake about c could make the site do something,
// and not only show another page.
func (s *search) acts(c *candidate) bool {
	return s.step.Commit || c.is.Submits || c.is.IsChoice() || c.is.Role == "button" || c.is.Role == "menuitem" && c.is.link == nil
}

func better(a, b *candidate) *candidate {
	if a == nil || b.points > a.points {
		return b
	}
	return a
}

// telling ranks candidates for a refusal's explanation. What became of the
// learned row says more than a look-alike in another.
func (c *candidate) telling() float64 {
	if c.is.Row != "" && c.is.Row == c.was.Row && c.is.Heading == c.was.Heading {
		return c.points + enough
	}
	return c.points
}

func (c *candidate) score() float64 {
	return min(1, max(0, c.points/(2*enough)))
}
