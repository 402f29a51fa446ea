package heal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A pair is a stored element and a live one.
type pair struct {
	was, is *profile
	// rename is the change of label, and sameWords is set if only the case changed.
	rename    compare.Change
	sameWords bool
	// rareWord is set when no other element has a word that these two share.
	rareWord bool
	purpose  Purpose
}

func newPair(was, is *profile) pair {
	label := is.Label()
	// A sketch may have only the text or the placeholder for a name.
	if was.sketch && was.Name == was.Text {
		label = cmp.Or(is.Text, label)
	} else if was.sketch && was.Name == was.Placeholder {
		label = cmp.Or(is.Placeholder, label)
	}
	return pair{was: was, is: is, rename: compare.Compare(was.Label(), label), sameWords: strings.EqualFold(was.Label(), label)}
}

// unknown is the likeness of what one of the two elements does not have.
const unknown = -1

// A signal is one respect in which two elements can be alike. It earns points
// as far as they are, and costs points as far as they are not.
type signal struct {
	name         string
	earns, costs float64
	likeness     func(p *pair) float64
}

// What says what an element is for earns the most. What a redesign rewrites
// anyway costs little when it differs.
var signals = []signal{
	{"name", 5, 0.5, nameLikeness},
	{"target", 3, 0.75, func(p *pair) float64 { return targetLikeness(p.was.link, p.is.link) }},
	{"test id", 4, 0.5, func(p *pair) float64 { return equal(p.was.TestID, p.is.TestID) }},
	{"id", 2.5, 0.25, idLikeness},
	{"name attribute", 4, 0.25, func(p *pair) float64 { return equal(p.was.NameAttr, p.is.NameAttr) }},
	{"placeholder", 2, 0, placeholderLikeness},
	{"purpose", 3, 0, purposeLikeness},
	{"row", 1.5, 0, func(p *pair) float64 { return textLikeness(p.was.Row, p.is.Row) }},
	{"heading", 1.5, 0, func(p *pair) float64 { return textLikeness(p.was.Heading, p.is.Heading) }},
	{"form action", 1, 0.5, func(p *pair) float64 { return targetLikeness(p.was.action, p.is.action) }},
	{"role", 0.75, 0, func(p *pair) float64 { return equal(p.was.Role, p.is.Role) }},
	{"tag", 0.5, 0, func(p *pair) float64 { return equal(p.was.Tag, p.is.Tag) }},
	{"type", 0.5, 0.25, func(p *pair) float64 { return equal(p.was.Type, p.is.Type) }},
	{"class", 1, 0, func(p *pair) float64 { return setLikeness(p.was.classes, p.is.classes) }},
	{"neighbours", 1.25, 0.25, func(p *pair) float64 { return setLikeness(p.was.near, p.is.near) }},
	{"part of the page", 0.25, 0.75, func(p *pair) float64 { return equal(p.was.Landmark, p.is.Landmark) }},
	{"path", 0.75, 0, func(p *pair) float64 { return pathLikeness(p.was.XPath, p.is.XPath) }},
	{"place", 1.75, 0.5, func(p *pair) float64 { return boxLikeness(p, nearness) }},
	{"size", 0.5, 1, func(p *pair) float64 { return boxLikeness(p, sizeLikeness) }},
	{"rare word", 3, 0, rareWordLikeness},
	{"CSS selector", 2, 0, selectorLikeness},
}

func (p *pair) weigh() float64 {
	points := 0.0
	for _, s := range signals {
		if likeness := s.likeness(p); likeness != unknown {
			points += s.earns * likeness
			// A sketch has too few signals to spare any, and its selectors are known to have missed.
			if !p.was.sketch {
				points -= s.costs * (1 - likeness)
			}
		}
	}
	return points
}

// explain says in what the two are alike and in what they are not.
func (p *pair) explain() string {
	const alike, unlike = 0.9, 0.5
	var same, similar, other []string
	for _, s := range signals {
		switch likeness := s.likeness(p); {
		case likeness == unknown:
		case likeness >= alike:
			same = append(same, s.name)
		case likeness >= unlike:
			similar = append(similar, s.name)
		default:
			other = append(other, s.name)
		}
	}
	var parts []string
	for i, names := range [][]string{same, similar, other} {
		if len(names) > 0 {
			parts = append(parts, [...]string{"same ", "similar ", "different "}[i]+strings.Join(names, ", "))
		}
	}
	return fmt.Sprintf("%s: %s", p.is, strings.Join(parts, "; "))
}

func nameLikeness(p *pair) float64 {
	// The very words outrank a synonym or a plural, by more than the lead.
	const reworded, contained, hinted = 0.75, 0.7, 0.5
	was, is := p.was.Label(), p.is.Label()
	switch {
	case was == "" && (is == "" || p.was.sketch):
		return unknown
	case was == "" || is == "":
		if p.namedInHints() {
			return hinted
		}
		return unknown
	case p.sameWords:
		return 1
	}
	if p.rename.Kept > 0 && !p.rename.Traded() {
		// Words for screen readers often come and go around the name itself.
		return reworded * max(p.rename.Overlap(), contained)
	}
	return reworded * p.rename.Overlap()
}

// namedInHints reports whether the label of one is in the attributes of the
// other, as when the button "Search" became an icon of the class "search-btn".
func (p *pair) namedInHints() bool {
	return within(p.was.said, p.is.hints()) || within(p.is.said, p.was.hints())
}

func idLikeness(p *pair) float64 {
	const related = 0.6 // ids that share words may as well be siblings
	if likeness := equal(p.was.ID, p.is.ID); likeness == unknown || likeness == 1 && lasting(p.was.ID) != "" {
		return likeness
	}
	return related * overlap(p.was.ids, p.is.ids)
}

func rareWordLikeness(p *pair) float64 {
	if p.rareWord {
		return 1
	}
	return unknown
}

func placeholderLikeness(p *pair) float64 {
	// One that serves as the name has been counted.
	if p.was.Placeholder == p.was.Label() && (p.was.sketch || p.is.Placeholder == p.is.Label()) {
		return unknown
	}
	return textLikeness(p.was.Placeholder, p.is.Placeholder)
}

// selectorLikeness counts only for a sketch, and only as a match. Otherwise the
// selector says nothing that the id, name and type have not said.
func selectorLikeness(p *pair) float64 {
	if p.was.sketch && slices.Contains(p.is.Matches, snapshot.ByCSS) {
		return 1
	}
	return unknown
}

func equal(a, b string) float64 {
	switch {
	case a == "" || b == "":
		return unknown
	case a == b:
		return 1
	}
	return 0
}

func textLikeness(a, b string) float64 {
	if likeness := equal(a, b); likeness != 0 {
		return likeness
	}
	return overlap(tokens(a), tokens(b))
}

func setLikeness(a, b []string) float64 {
	if len(a) == 0 || len(b) == 0 {
		return unknown
	}
	return overlap(a, b)
}

func targetLikeness(a, b *target) float64 {
	if a == nil || b == nil {
		return unknown
	}
	return a.likeness(b)
}

func boxLikeness(p *pair, likeness func(a, b snapshot.Box) float64) float64 {
	if p.was.Box == (snapshot.Box{}) || p.is.Box == (snapshot.Box{}) {
		return unknown
	}
	return likeness(p.was.Box, p.is.Box)
}
