package heal

import (
	"fmt"
	"slices"

	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/match/gate"
)

// otherKind objects to an element that is used in another way than the learned one.
func (s *search) otherKind(c *candidate) string {
	was, is := c.was, c.is
	switch {
	case is.Shunned && is.TakesText():
		return "the page hides it from people"
	case was.Role != "" && (was.TakesText() != is.TakesText() || was.IsChoice() != is.IsChoice()):
		return "it is no " + was.Role
	case is.TakesText() && (was.Type != "" || !was.sketch) && !takesSame(was.Type, is.Type):
		return "it takes another kind of value"
	case was.Submits && is.Type == "reset":
		return "it clears the form"
	case was.Submits && is.link != nil && is.Form == 0 && is.Landmark != was.Landmark:
		return "it is a link in another part of the page, and sends no form"
	}
	return ""
}

// takesSame lets a plain text field become a special one and back, except a password.
func takesSame(a, b string) bool {
	plain := func(kind string) bool { return kind == "" || kind == "text" || kind == "textarea" }
	return a == b || (plain(a) || plain(b)) && a != "password" && b != "password"
}

// otherName objects to a changed label, unless something vouches for the
// element that is worth more than its words.
func (s *search) otherName(c *candidate) string {
	was, is, change := c.was, c.is, c.rename
	switch {
	case was.Label() == "" && was.sketch:
		return ""
	case was.Label() == "" || is.Label() == "":
		return s.otherIcon(c)
	case change.None() && (!change.Respelt || was.link.sameErrand(is.link) || !gate.OtherWord(was.Element, is.Element)):
		return ""
	}
	differs := fmt.Sprintf("it does not mean %q", was.Label())
	switch {
	case otherAction(was.conceptsOf(was.Label()), is.conceptsOf(is.Label())):
		return differs
	case s.samePurpose(c):
		return ""
	case change.Clash != "" && !c.showsExamples():
		return differs + ": " + change.Clash
	case change.None():
		return differs
	case was.link.same(is.link), was.link.sameErrand(is.link) && change.Kept > 0:
		if !s.step.Commit || !change.Weighty || change.Kept == 0 {
			return ""
		}
	case is.TakesText() || is.Tag == "select":
		if c.sameField() {
			return ""
		}
	case !s.acts(c) && c.samePlaceRenamed(), s.onlyOpens(c):
		return ""
	}
	return differs
}

// showsExamples reports whether a field has no label but its placeholder, which
// sites fill with examples and slogans.
func (p *pair) showsExamples() bool {
	return p.is.TakesText() && p.was.Label() == p.was.Placeholder && p.is.Label() == p.is.Placeholder &&
		equal(p.was.NameAttr, p.is.NameAttr) == 1 && p.rename.Kept == 0
}

// sameField reports whether a relabelled field still feeds the same value. The
// server knows a field by its name attribute.
func (p *pair) sameField() bool {
	was, is := p.was, p.is
	named := equal(lasting(was.NameAttr), is.NameAttr) == 1
	marked := named || idLikeness(p) == 1 || equal(was.TestID, is.TestID) == 1
	switch {
	case p.rename.Kept > 0 && !p.rename.Traded():
		return marked
	case was.Label() == was.Placeholder && (was.sketch || is.Label() == is.Placeholder):
		return named || marked && was.NameAttr == "" && p.rename.Kept > 0
	case p.rename.Kept > 0:
		return false // "Start date" and "Due date"
	}
	asked := was.conceptsOf(was.Label()) | was.conceptsOf(was.NameAttr)
	return named && (was.Type == "email" && is.Type == "email" || is.conceptsOf(is.Label()).Any(asked))
}

// samePlaceRenamed reports whether something that only leads elsewhere is the
// same under a new name. It is the one rewording that rests on likeness alone.
func (p *pair) samePlaceRenamed() bool {
	change, was, is := p.rename, p.was.link, p.is.link
	inPlace := p.stayed() || boxLikeness(p, nearness) >= sameSpot
	switch {
	case change.Kept == 0, change.Weighty, compare.NamesAction(p.is.Label()) && !was.samePage(is):
		return false
	case p.is.Row != "" && !was.same(is):
		return false // a link in a row does something to it, and with a new name and target it does something else
	case is == nil && (p.is.Row != "" || p.is.Heading != ""):
		return false // outside a menu, what runs a script may do anything
	case was != nil && is != nil:
		// With a new name and a new target, it must be the same page in another folder,
		// and the folder must not be what the changed words are about.
		return !change.Traded() && was.movedTo(is) && !slices.ContainsFunc(slices.Concat(change.Lost, change.Gained), func(word string) bool {
			return slices.Contains(was.words, word) != slices.Contains(is.words, word)
		})
	case p.was.Role == "link" && len(change.Gained) > 0:
		return !change.Traded() && idLikeness(p) == 1 // no target shows what the new words are about
	case !change.Traded():
		return was == nil && is == nil || inPlace
	case p.is.Role == "heading" || p.is.Role == "paragraph":
		return p.stayed()
	}
	return is != nil && inPlace
}

// onlyOpens reports whether a button that names no action and sends no form, as
// that of a menu, got a longer or shorter name where it stands.
func (s *search) onlyOpens(c *candidate) bool {
	change := c.rename
	return !s.step.Commit && (c.was.link == nil || c.is.link == nil) && !c.is.Submits && !c.is.IsField() &&
		change.Kept > 0 && !change.Traded() && !change.Weighty && !change.Reordered && c.is.Row == "" && !compare.NamesAction(c.is.Label()) && c.stayed()
}

// stayed reports whether the element kept its id, or its place among its neighbours.
func (p *pair) stayed() bool {
	const most = 0.6
	return idLikeness(p) == 1 || setLikeness(p.was.near, p.is.near) >= most && boxLikeness(p, nearness) >= most
}
