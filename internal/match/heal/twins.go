package heal

import (
	"fmt"
	"net/url"
	"slices"

	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/match/gate"
)

// wording is what a person tells elements apart by, the most telling first.
var wording = []func(*profile) string{
	func(p *profile) string { return p.Label() },
	func(p *profile) string { return p.Row },
	func(p *profile) string { return p.Heading },
}

// marks are what can still tell elements apart that read the same.
var marks = []func(*profile) string{
	func(p *profile) string { return lasting(p.ID) },
	func(p *profile) string { return lasting(p.TestID) },
	func(p *profile) string { return lasting(p.NameAttr) },
	func(p *profile) string { return p.Href },
	func(p *profile) string { return lastingPath(p.Action) },
	func(p *profile) string { return p.Placeholder },
	func(p *profile) string { return p.Landmark },
}

// lasting returns an attribute, or "" if it may have been handed out by place.
func lasting(mark string) string {
	if gate.Counted(mark) {
		return ""
	}
	return mark
}

// lastingPath is lasting for a URL, whose host and port say nothing of the kind.
func lastingPath(address string) string {
	if u, err := url.Parse(address); err == nil && gate.Counted(u.Path) {
		return ""
	}
	return address
}

// indistinct reports whether a and b read the same, in the same surroundings.
func indistinct(a, b *profile) bool {
	return a.Row == b.Row && a.Heading == b.Heading && compare.Fold(a.Label()) == compare.Fold(b.Label())
}

// lean returns 1 if p has marks of a that b lacks and none the other way round,
// -1 for the reverse, and otherwise 0.
func lean(p, a, b *profile) int {
	toA, toB := 0, 0
	for _, mark := range marks {
		switch own := mark(p); {
		case own == "" || mark(a) == mark(b):
		case own == mark(a):
			toA = 1
		case own == mark(b):
			toB = 1
		}
	}
	return toA - toB
}

// settle returns the candidate to act on, or why none stands clear of the rest.
// Where a copy has pushed the original aside, that need not be the best.
func (s *search) settle(best *candidate, standing []*candidate) (*candidate, string) {
	// A field or button with the learned name outranks any that was renamed.
	renamed := func(c *candidate) bool { return !c.rename.None() && c.is.link == nil && c.is.Label() != "" }
	if slices.ContainsFunc(standing, func(c *candidate) bool { return c.rename.None() && c.is.link == nil && c.points >= enough }) {
		standing, best = slices.DeleteFunc(standing, renamed), nil
		for _, c := range standing {
			best = better(best, c)
		}
	}
	for _, c := range standing {
		if s.twins(best, c) && lean(s.wanted, c.is, best.is) > 0 && c.points >= enough {
			best = c
		}
	}
	for _, c := range standing {
		switch {
		case c == best || interchangeable(best, c):
		case s.twins(best, c):
			if lean(s.wanted, best.is, c.is) <= 0 {
				return nil, fmt.Sprintf("there is more than one %s, and nothing but their places tells them apart", best.is)
			}
		case best.points-c.points < lead/2, best.points-c.points < lead && (s.acts(best) || best.is.IsField()):
			return nil, fmt.Sprintf("%s and %s are about as like the learned element", best.is, c.is)
		}
	}
	return best, ""
}

// twins reports whether a and b are so alike that their places must not decide:
// a list that was sorted anew puts another in the same place. A sketch knows no
// row or heading, so to it all namesakes are twins.
func (s *search) twins(a, b *candidate) bool {
	if a == b || interchangeable(a, b) || !s.acts(a) && !a.is.IsField() && !s.hadNamesakes() {
		return false
	}
	if compare.Fold(a.is.Label()) != compare.Fold(b.is.Label()) {
		return false
	}
	exact := func(c *candidate) bool { return c.is.Row == c.was.Row && c.is.Heading == c.was.Heading }
	return s.wanted.sketch || exact(a) == exact(b)
}

// interchangeable reports whether acting on either comes to the same: two links
// to one place, or a box and the only control in it.
func interchangeable(a, b *candidate) bool {
	return a.is.link.same(b.is.link) ||
		nested(a.is.Element, b.is.Element) && (a.is.Label() == b.is.Label() || a.is.Label() == "" || b.is.Label() == "")
}
