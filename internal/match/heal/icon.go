package heal

import (
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/language/compare"
)

// otherIcon objects where a label is missing on one side or both, and the
// attributes do not make up for it.
func (s *search) otherIcon(c *candidate) string {
	was, is := c.was, c.is
	words := func(p *profile) string { return strings.Join(slices.Concat(p.said, p.hints()), " ") }
	oneNamed := was.Label() != is.Label()
	switch {
	case was.link.sameErrand(is.link), !oneNamed && was.link.akin(is.link):
		return ""
	case oneNamed && was.link != nil && is.link != nil && (was.Label() != "" || !c.namedInHints()):
		return "it has no name to go by, and leads elsewhere"
	case equal(was.TestID, is.TestID) == 1:
		return ""
	case is.IsField():
		if equal(was.NameAttr, is.NameAttr) == 0 && equal(was.ID, is.ID) != 1 {
			return "it has no name to go by, and is sent as another value"
		}
		return ""
	case was.link != nil && idLikeness(&c.pair) != 1 && c.leadsElsewhere():
		return "it has no name to go by, and leads elsewhere"
	case !s.acts(c) && !oneNamed:
		return ""
	case s.acts(c) && compare.Compare(words(was), words(is)).Weighty && !c.namedInHints():
		return "it has no name to go by, and its attributes speak of another action"
	case equal(lasting(was.ID), is.ID) == 1, c.namedInHints(), was.Submits && is.Submits && s.pressed[is.Form] == 1:
		return ""
	case was.Label() != "":
		// Its neighbours have the same class, and one of them has its place once it is gone.
	case equal(was.ID, is.ID) == 1, equal(was.Class, is.Class) == 1:
		return ""
	case !s.step.Commit && !is.Submits && (c.rareWord || boxLikeness(&c.pair, nearness) >= sameSpot):
		return ""
	}
	return "it has no name to go by, and no attribute in common"
}

// leadsElsewhere judges a link with a missing name whose target has changed. A
// name is not lost together with the target, and an icon does not change hosts.
func (p *pair) leadsElsewhere() bool {
	const related = 0.5
	was, is := p.was.link, p.is.link
	if p.was.Label() != "" || is == nil {
		return p.was.Label() != ""
	}
	sibling := !was.samePage(is) && len(was.trades(is)) > 0 || was.otherRecord(is)
	return was.host != is.host || !p.rareWord && (sibling || was.likeness(is) < related)
}

// markRareWords finds, for a learned element with no name, those that alone on
// the page have one of the words of its attributes.
func (s *search) markRareWords() {
	if s.wanted.Label() != "" {
		return
	}
	words := slices.DeleteFunc(s.wanted.hints(), func(word string) bool {
		return len(word) < 2 || strings.ContainsAny(word, "0123456789")
	})
	holders := make([][]*candidate, len(words))
	common := make([]bool, len(words))
	for _, c := range s.live {
		hints := c.is.hints()
		for i, word := range words {
			if common[i] || !slices.Contains(hints, word) && !slices.Contains(c.is.said, word) {
				continue
			}
			common[i] = len(holders[i]) > 0 && !interchangeable(holders[i][0], c)
			holders[i] = append(holders[i], c)
		}
	}
	for i := range words {
		for _, c := range holders[i] {
			c.rareWord = c.rareWord || !common[i]
		}
	}
}
