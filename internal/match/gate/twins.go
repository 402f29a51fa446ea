package gate

import (
	"regexp"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// twins returns the other elements that have el's fingerprint, in any frame.
func twins(page *snapshot.Snapshot, el *snapshot.Element) []*snapshot.Element {
	var found []*snapshot.Element
	own := contentWithoutIndex(el)
	for i := range page.Elements {
		other := &page.Elements[i]
		itself := other == el || other.Ref == el.Ref && other.Frame == el.Frame && other.XPath == el.XPath
		if !itself && other.Role == el.Role && other.Label() == el.Label() && contentWithoutIndex(other) == own && !rescheduled(el, other) {
			found = append(found, other)
		}
	}
	return found
}

// contentWithoutIndex is content without a name attribute that only numbers the field. A field that is
// inserted before it takes that name over, so it does not tell twins apart.
func contentWithoutIndex(el *snapshot.Element) string {
	plain := *el
	if Counted(el.NameAttr) {
		plain.NameAttr = ""
	}
	return content(&plain)
}

var shortNumber = regexp.MustCompile(`(^|\D)\d\d?(\D|$)`)

// Counted reports whether an id or a name attribute holds a number of one or two
// digits. It then more likely says where an element is than which it is.
func Counted(mark string) bool {
	return strings.ContainsAny(mark, "0123456789") && shortNumber.MatchString(mark)
}

// single returns the one element to act on, out of those that a selector found
// and that passed the checks, or nil if it could as well be another.
func (g Gate) single(step *script.Step, page *snapshot.Snapshot, kind snapshot.SelectorKind, passed []*snapshot.Element) *snapshot.Element {
	if len(passed) == 0 {
		return nil
	}
	if step.Fingerprint == nil {
		return singleUnlearned(page, kind, passed)
	}
	for _, el := range passed {
		if step.Element != nil && sameTarget(el, step.Element) {
			return el
		}
	}
	el := passed[0]
	var others []*snapshot.Element
	for i := range page.Elements {
		other := &page.Elements[i]
		// A name that is the learned one to the letter outranks one that is only near it.
		outranked := el.Label() == step.Fingerprint.Name && other.Label() != el.Label()
		if other == el || outranked {
			continue
		}
		miss := g.drift(step, other)
		if other.Brief && other.Role == el.Role && g.inBand(firstName(step.Fingerprint), other.Label()) {
			return nil // only a full snapshot can tell the two apart
		}
		if miss == "" || miss == report.ContentDrift && el.IsField() && contentWithoutIndex(other) == contentWithoutIndex(el) && !rescheduled(el, other) {
			others = append(others, other)
		}
	}
	switch {
	case len(others) != step.Fingerprint.Twins:
		// With a twin fewer, the one that is left may be the twin.
		if step.Fingerprint.Twins == 0 && allShareTarget(el, others) {
			return el
		}
	case len(others) == 0, allShareTarget(el, others):
		return el
	case kind == snapshot.ByXPath && len(passed) == 1 && keptItsPlace(step, el, others):
		return el
	}
	return nil
}

// keptItsPlace reports whether nothing outside the fingerprint suggests that el
// traded places with one of its twins.
func keptItsPlace(step *script.Step, el *snapshot.Element, twins []*snapshot.Element) bool {
	learned := step.Element
	if learned == nil {
		return true
	}
	was, is := marks(learned), marks(el)
	for _, rival := range step.Rivals {
		for i, rivalWas := range marks(&rival) {
			if is[i] != was[i] && is[i] == rivalWas && is[i] != "" {
				return false
			}
		}
	}
	for _, twin := range twins {
		// What the mask hid may be what tells the rows apart, as in a list of departures.
		if el.Row != learned.Row && twin.Row != el.Row {
			return false
		}
		// Unless an attribute identifies it, the text beside it must be unchanged.
		identified := compare.Steady(el.Near) == compare.Steady(learned.Near) && !compare.Rescheduled(learned.Near, el.Near)
		for i, twinIs := range marks(twin) {
			if is[i] != was[i] && twinIs == was[i] {
				return false
			}
			identified = identified || is[i] == was[i] && twinIs != was[i] && was[i] != "" && !Counted(was[i])
		}
		if !identified {
			return false
		}
	}
	return true
}

func marks(el *snapshot.Element) []string {
	return []string{el.ID, el.TestID, el.NameAttr, el.Href, el.Action, el.Near, el.Class}
}

// allShareTarget reports whether it makes no difference which of the links is taken.
func allShareTarget(el *snapshot.Element, others []*snapshot.Element) bool {
	return !slices.ContainsFunc(others, func(other *snapshot.Element) bool { return !sameTarget(el, other) })
}

func sameTarget(a, b *snapshot.Element) bool {
	return a.Href == b.Href && LeadsSomewhere(a)
}

// LeadsSomewhere reports whether el is a link whose target says what it does,
// unlike one that only runs a script.
func LeadsSomewhere(el *snapshot.Element) bool {
	href := strings.TrimRight(el.Href, "!/")
	return el.Href != "" && !strings.HasSuffix(href, "#") && !strings.HasPrefix(href, "javascript:")
}
