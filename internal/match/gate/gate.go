// Package gate proves, before an action, that the element which a step's
// selectors find is the one that the step learned.
//
// It is a pure function of a snapshot, and imports only page/, flow/ and language/.
package gate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// DefaultBand lets one letter in five change: a plural or a typo, but hardly a word.
const DefaultBand = 0.20

// A Gate compares stored fingerprints with live ones. The zero value is ready for use.
type Gate struct {
	// Band is how far a name may be from the one first learned, as Levenshtein
	// distance over the longer length. 0 means 0.20.
	Band float64
}

// A Verdict is a hit, or a miss with its reason.
type Verdict struct {
	// Element is the element on a hit, and on a drift what the selectors found
	// in its place. Otherwise it is nil.
	Element *snapshot.Element
	// Miss is "" on a hit.
	Miss report.Miss
	// Selector is the kind that found Element.
	Selector snapshot.SelectorKind
	// Reworded marks a hit whose name changed inside the band. The step should
	// go through Refresh.
	Reworded bool
}

// Check tries the step's selectors in order, and returns the first element that
// one of them finds and that passes every check. The page must have been looked
// at with those selectors, so that its elements list their Matches.
func (g Gate) Check(step *script.Step, page *snapshot.Snapshot) Verdict {
	if step.AllSelectors() == (snapshot.Selectors{}) {
		return Verdict{Miss: report.Cold}
	}
	var drifted Verdict
	otherwise := report.NotFound
	for _, kind := range snapshot.SelectorOrder {
		found := foundBy(kind, step, page)
		var passed []*snapshot.Element
		for _, el := range found {
			if miss := cmp.Or(g.drift(step, el), hiddenDrift(step, el)); miss == "" {
				passed = append(passed, el)
			} else if len(found) == 1 && drifted.Miss == "" {
				drifted = Verdict{Element: el, Miss: miss, Selector: kind}
			}
		}
		if el := g.single(step, page, kind, passed); el != nil {
			reworded := step.Fingerprint != nil && el.Label() != step.Fingerprint.Name
			return Verdict{Element: el, Selector: kind, Reworded: reworded}
		}
		if len(passed) > 0 || len(found) > 1 {
			otherwise = report.Ambiguous
		}
		if len(passed) > 0 {
			drifted = Verdict{Miss: report.Ambiguous}
		}
	}
	drifted.Miss = cmp.Or(drifted.Miss, otherwise)
	return drifted
}

func foundBy(kind snapshot.SelectorKind, step *script.Step, page *snapshot.Snapshot) []*snapshot.Element {
	var found []*snapshot.Element
	for i := range page.Elements {
		el := &page.Elements[i]
		if slices.Contains(el.Matches, kind) && inFrameOf(step, page, framePath(page, el)) {
			found = append(found, el)
		}
	}
	return found
}

// inFrameOf compares frame paths. An imported step knows only its frame's depth, or its site, or that there is one.
func inFrameOf(step *script.Step, page *snapshot.Snapshot, path []string) bool {
	if step.Fingerprint != nil || len(step.Frame) == 0 || !strings.HasPrefix(step.Frame[0], "(") {
		return slices.Equal(path, step.Frame)
	}
	// This is the depth of the document that the step's first entry stands for.
	depth := len(path) - len(step.Frame) + 1
	if key, ok := script.SiteOfFrame(step.Frame[0]); ok {
		return depth >= 0 && slices.ContainsFunc(page.Frames, func(frame snapshot.Frame) bool {
			return slices.Equal(frame.Path, path[:depth]) && site.KeyOf(frame.URL) == key
		})
	}
	return depth == 1 || depth > 1 && step.Frame[0] == script.AnyFrame
}

// drift returns the first check that el fails, or "".
func (g Gate) drift(step *script.Step, el *snapshot.Element) report.Miss {
	learned := step.Fingerprint
	el = asLearned(step.Element, el)
	switch {
	case learned == nil:
		return g.contradiction(step, el)
	case el.Role != learned.Role || !Suits(step, el):
		return report.RoleDrift
	case !g.inBand(firstName(learned), el.Label()) || namedAsRival(step, el):
		return report.NameDrift
	case !sameContent(learned, el) || rescheduled(step.Element, el):
		return report.ContentDrift
	}
	return ""
}

// hiddenDrift finds what the fingerprint does not hold. It is apart from drift, by which twins are
// counted, as the stored count is of elements with an equal fingerprint.
func hiddenDrift(step *script.Step, el *snapshot.Element) report.Miss {
	switch el = asLearned(step.Element, el); {
	case OtherWord(step.Element, el):
		return report.NameDrift
	case !el.IsRead() && (OtherRecord(step, el, Row) || OtherRecord(step, el, Heading)):
		return report.ContentDrift
	}
	return ""
}

func sameContent(learned *snapshot.Fingerprint, el *snapshot.Element) bool {
	live := Fingerprint(el)
	return live.ContentHash == learned.ContentHash || live.Content != learned.Content && spacedOut(learned.Content, live.Content)
}

func (g Gate) inBand(learned, live string) bool {
	return spacedOut(learned, live) || compare.Same(learned, live) &&
		compare.Distance(compare.Fold(learned), compare.Fold(live)) <= cmp.Or(g.Band, DefaultBand)
}

// rescheduled reports whether el is for another time slot, which the masking of clocks would hide.
func rescheduled(learned, el *snapshot.Element) bool {
	return learned != nil && (compare.Rescheduled(learned.Row, el.Row) || compare.Rescheduled(learned.Heading, el.Heading))
}

// namedAsRival reports whether el now has the name of another learned element. The band must
// not confuse "Delete file" and "Delete files" if the page had both.
func namedAsRival(step *script.Step, el *snapshot.Element) bool {
	return el.Label() != step.Fingerprint.Name && slices.ContainsFunc(step.Rivals, func(rival snapshot.Element) bool {
		return rival.Role == el.Role && rival.Label() == el.Label() && content(&rival) == content(el)
	})
}

// OtherWord reports whether a name that is a spelling or an ending away from the learned one must be
// read as another word. A link shows that by leading elsewhere. Otherwise an ending on a lone word is
// enough (Order, Orders), unless the element kept an attribute that code depends on.
func OtherWord(was, is *snapshot.Element) bool {
	if was == nil || was.Label() == is.Label() || is.IsField() {
		return false
	}
	change := compare.Compare(was.Label(), is.Label())
	if !change.Respelt {
		return false
	}
	if LeadsSomewhere(was) || LeadsSomewhere(is) {
		return recordTarget(was) != recordTarget(is) || site.KeyOf(was.Href) != site.KeyOf(is.Href)
	}
	kept := func(a, b string) bool { return a != "" && a == b && !Counted(a) }
	a, b := strings.Join(compare.Words(was.Label()), ""), strings.Join(compare.Words(is.Label()), "")
	return change.Kept == 1 && (strings.HasPrefix(a, b) || strings.HasPrefix(b, a)) &&
		!kept(was.ID, is.ID) && !kept(was.TestID, is.TestID) && !kept(was.NameAttr, is.NameAttr)
}
