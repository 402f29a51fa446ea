package heal

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// mostRivals keeps a script short enough to read. Those beyond it are the
// least alike, and have the objections to get past.
const mostRivals = 6

// Rivals returns the few elements most like el, as a script stores them. Those
// that Find could take for el, were it gone, come first.
func Rivals(page *snapshot.Snapshot, el *snapshot.Element, purpose Purpose) []snapshot.Element {
	// Each of these outweighs any number of points.
	const namesake, passable = 100, 200
	s := newSearch(&script.Step{Element: el}, page, purpose)
	var kept []*candidate
	for _, c := range s.live {
		itself := c.is.Element == el || c.is.Ref == el.Ref && c.is.Frame == el.Frame && c.is.XPath == el.XPath
		if itself || nested(c.is.Element, el) || c.is.IsField() != el.IsField() {
			continue
		}
		if c.points > enough-lead && s.objection(c) == "" {
			c.points += passable
		}
		if c.rename.None() {
			c.points += namesake
		}
		kept = append(kept, c)
		slices.SortStableFunc(kept, func(a, b *candidate) int { return cmp.Compare(b.points, a.points) })
		kept = kept[:min(len(kept), mostRivals)]
	}
	var rivals []snapshot.Element
	for _, c := range kept {
		rivals = append(rivals, c.is.Stored())
	}
	return rivals
}

func (s *search) isNamesake(rival *profile) bool {
	return compare.Compare(s.wanted.Label(), rival.Label()).None()
}

// hadNamesakes reports whether the name alone did not tell the learned element.
func (s *search) hadNamesakes() bool {
	return slices.ContainsFunc(s.rivals, func(rival *profile) bool {
		return s.isNamesake(rival) && !rival.link.same(s.wanted.link)
	})
}

// sharedItsTarget reports whether a link in another row led to the same place.
func (s *search) sharedItsTarget() bool {
	return slices.ContainsFunc(s.rivals, func(rival *profile) bool {
		return rival.Row != s.wanted.Row && rival.link.same(s.wanted.link)
	})
}

// wasThere objects to an element that stood beside the learned one from the start.
func (s *search) wasThere(c *candidate) string {
	for _, rival := range s.rivals {
		if !rival.link.same(c.was.link) && s.takesAfter(c, rival) {
			return fmt.Sprintf("it was there as another element, %s, when the step was learned", rival)
		}
	}
	if len(s.rivals) == 0 && s.strayed(c) {
		return "it stands elsewhere, and may have been there all along"
	}
	// The neighbours' words stand in for the rivals that were not stored.
	if !c.rename.None() && !c.is.IsField() && c.is.Label() != "" && !c.was.link.same(c.is.link) &&
		!within(c.is.said, c.was.said) && within(c.is.said, c.was.near) && !within(c.is.said, c.is.near) {
		return "it was there beside the learned element"
	}
	return ""
}

// takesAfter reports whether c is at least as likely the rival as the learned
// element. Words come first, as ids and places are often handed out in order.
func (s *search) takesAfter(c *candidate, rival *profile) bool {
	for _, word := range wording {
		switch is := word(c.is); {
		case word(c.was) == word(rival):
		case is == word(c.was):
			return false
		case is == word(rival) && is != "":
			return c.is.Role == rival.Role || c.is.Role != c.was.Role
		}
	}
	if c.rename.None() && c.is.Label() != "" && !s.isNamesake(rival) {
		return false
	}
	if c.was.ownRow() != rival.ownRow() && c.was.ownRow() != "" && c.is.ownRow() != "" {
		return false // otherRow has found it to be the learned row
	}
	if indistinct(c.was, rival) {
		return lean(c.is, c.was, rival) <= 0
	}
	asRival := newPair(rival, c.is)
	return asRival.weigh() >= c.points
}

// strayed reports whether c is far from where the learned element was, and kept
// too little to show that it moved there. It is asked only of a step with no
// rivals, which cannot say what else the page held.
func (s *search) strayed(c *candidate) bool {
	was, is := c.was, c.is
	far := 0.2 // about 450 pixels
	if (was.link != nil || is.link != nil) && (!was.link.akin(is.link) || c.rename.Kept == 0) {
		far = 0.4 // about 250, as pages repeat the words and the targets of their links
	}
	if near := boxLikeness(&c.pair, nearness); near == unknown || near > far || len(s.live) <= mostRivals {
		return false
	}
	if is.link != nil && idLikeness(&c.pair) != 1 && leftTheTop(was.Box, is.Box) {
		return true
	}
	kept := 0
	for _, holds := range []bool{
		c.rename.None(), was.link.akin(is.link), c.rareWord, s.samePurpose(c), idLikeness(&c.pair) == 1,
		equal(was.TestID, is.TestID) == 1, equal(was.NameAttr, is.NameAttr) == 1, equal(was.Heading, is.Heading) == 1,
		equal(was.Row, is.Row) == 1, was.action.same(is.action), setLikeness(was.near, is.near) >= 0.5,
		// A page that grew or shrank moves its footer a long way, but only down or up.
		was.Landmark == is.Landmark && sizeLikeness(was.Box, is.Box) >= 0.75 && math.Abs(was.Box.X-is.Box.X) < halfway,
	} {
		if holds {
			kept++
		}
	}
	// A page has few fields, so one thing kept will do for them.
	return kept == 0 || kept == 1 && !is.IsField()
}

// leftTheTop reports whether one box is at the top of the page and the other
// below the first screen, as are a menu's link and its copy in the footer.
func leftTheTop(a, b snapshot.Box) bool {
	const top, screen = 300, 1000
	return min(a.Y, b.Y) < top && max(a.Y, b.Y) > screen
}
