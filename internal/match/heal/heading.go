package heal

import (
	"fmt"
	"slices"

	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// otherHeading objects to an element that stands under another heading, unless
// the heading was only reworded or the element took its attributes along.
func (s *search) otherHeading(c *candidate) string {
	was, is := c.was, c.is
	if was.sketch || was.Heading == is.Heading {
		return ""
	}
	change := compare.Compare(compare.Steady(was.Heading), compare.Steady(is.Heading))
	differs := fmt.Sprintf("it stands under %q, not %q", is.Heading, was.Heading)
	if is.Heading == "" {
		differs = fmt.Sprintf("it does not stand under %q", was.Heading)
	} else if was.Heading == "" {
		differs = fmt.Sprintf("it belongs under %q", is.Heading)
	}
	switch {
	case s.headingTold(is.Heading), compare.Rescheduled(was.Heading, is.Heading):
		return differs
	case s.samePurpose(c):
		return ""
	case gate.OtherRecord(s.step, is.Element, gate.Heading) && !was.link.same(is.link):
		return differs
	case change.None(), was.link.same(is.link) && (!s.step.Commit || change.Clash == ""):
		return ""
	case was.names(c.purpose, was.Heading) && is.names(c.purpose, is.Heading):
		return ""
	case otherAction(was.conceptsOf(was.Heading), is.conceptsOf(is.Heading)), s.headingTold(""):
		return differs
	case was.Heading == "" && !s.unmoored(c), (is.Heading == "" || s.headings[was.Heading]) && c.anchored():
		return "" // a heading came or went, or the element moved
	case change.Clash == "" && !change.Weighty && s.reworded(c):
		return ""
	}
	return differs
}

// headingTold reports whether a namesake stood under the given heading, or for
// "" under any other, when the step was learned. Then headings are what counts.
func (s *search) headingTold(heading string) bool {
	return slices.ContainsFunc(s.rivals, func(rival *profile) bool {
		return rival.Heading != s.wanted.Heading && rival.ownRow() == s.wanted.ownRow() && s.isNamesake(rival) &&
			(heading == "" || rival.Heading == heading) && !rival.link.same(s.wanted.link)
	})
}

// reworded reports whether a new heading can be the old one in other words. One
// word traded in a fixed frame is how a page names another thing ("Restart
// staging"), and so is a name, or a heading of one word. Wholly new words may name
// another errand, as one form and one action often serve several.
func (s *search) reworded(c *candidate) bool {
	change := compare.Compare(c.was.Heading, c.is.Heading)
	switch {
	case change.Named || c.is.Heading == "":
		return false
	case !change.Traded():
		return c.anchored()
	case change.Kept > 0 || len(change.Lost)+len(change.Gained) == 2:
		return false
	}
	gained := c.is.conceptsOf(c.is.Heading) &^ c.was.conceptsOf(c.was.Heading)
	return !gained.Any(exclusive&^lexicon.SignIn|lexicon.Forgot) && s.signsIn(c.is.Form) && c.was.action.same(c.is.action)
}

// signsIn reports whether a form's password field and button say what it is for, whatever its heading.
func (s *search) signsIn(form int) bool {
	return s.secret[form] && slices.ContainsFunc(s.page.Members(form), func(el *snapshot.Element) bool {
		return el.Submits && lexicon.Concepts(el.Label()).Has(lexicon.SignIn)
	})
}

// anchored reports whether the element kept an attribute that code depends on,
// and does not send its form elsewhere.
func (p *pair) anchored() bool {
	was, is := p.was, p.is
	if targetLikeness(was.action, is.action) != unknown {
		return was.action.same(is.action)
	}
	return equal(was.ID, is.ID) == 1 || equal(was.TestID, is.TestID) == 1 || equal(was.NameAttr, is.NameAttr) == 1
}

// unmoored reports whether an element that acts had such an attribute, and now has another.
func (s *search) unmoored(c *candidate) bool {
	return s.acts(c) && !c.anchored() && (targetLikeness(c.was.action, c.is.action) != unknown || equal(c.was.ID, c.is.ID) == 0)
}

// otherRecord objects to a link or a form that differs in the number of what it
// acts on, where no row or heading says that it is the same thing.
func (s *search) otherRecord(c *candidate) string {
	was, is := c.was, c.is
	if was.Row == "" && (was.link.otherRecord(is.link) || was.Heading == "" && was.action.otherRecord(is.action)) {
		return "it leads to another record"
	}
	return ""
}
