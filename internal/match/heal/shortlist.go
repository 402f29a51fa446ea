package heal

import (
	"cmp"
	"slices"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Shortlist returns the elements that a better reader may choose from once Find has declined, the likeliest first.
// Their words may be new. But no other objection holds against them, and none has a twin.
func Shortlist(step *script.Step, page *snapshot.Snapshot, purpose Purpose) []*snapshot.Element {
	s := newSearch(step, page, purpose)
	alike := map[snapshot.Fingerprint]int{}
	for _, c := range s.live {
		alike[gate.Fingerprint(c.is.Element)]++
	}
	slices.SortStableFunc(s.live, func(a, b *candidate) int { return cmp.Compare(b.points, a.points) })
	var open []*snapshot.Element
	for _, c := range s.live {
		objection := cmp.Or(s.otherKind(c), s.otherRow(c), s.otherHeading(c), s.otherRecord(c), s.wasThere(c))
		if objection == "" && !c.contradicts() && alike[gate.Fingerprint(c.is.Element)] == 1 {
			open = append(open, c.is.Element)
		}
	}
	return open
}

// contradicts reports whether the new label is known to mean something else, and is not merely unknown.
func (p *pair) contradicts() bool {
	was, is := p.was.Label(), p.is.Label()
	return p.rename.Clash != "" || otherAction(p.was.conceptsOf(was), p.is.conceptsOf(is)) || compare.NamesAction(is) && !compare.NamesAction(was)
}
