// Package heal finds a step's element again after the gate has missed, or
// declines to.
//
// It is a decision: it imports only formats and other decisions.
package heal

import (
	"github.com/surefoot/surefoot/internal/gate"
	"github.com/surefoot/surefoot/internal/meaning"
	"github.com/surefoot/surefoot/internal/script"
	"github.com/surefoot/surefoot/internal/snapshot"
)

// A Verdict is a pick or a refusal.
type Verdict struct {
	// Element is nil when the healer declines.
	Element *snapshot.Element
	// Score is how like the learned element the best candidate is, from 0 to 1.
	Score float64
	// Why explains the pick or the refusal, for people.
	Why string
}

// Find returns the element of the page that is the one the step learned.
func Find(step *script.Step, page *snapshot.Snapshot) Verdict {
	var found []*snapshot.Element
	for i := range page.Elements {
		el, old := &page.Elements[i], step.Element
		if old != nil && gate.Suits(step, el) && meaning.Same(old.Label(), el.Label()) && old.Row == el.Row && old.Heading == el.Heading {
			found = append(found, el)
		}
	}
	if len(found) != 1 || step.Fingerprint == nil || step.Fingerprint.Twins > 0 {
		return Verdict{Why: "no single element has the learned name, row and heading"}
	}
	return Verdict{Element: found[0], Score: 1, Why: "same name, row and heading"}
}

// Rivals returns the few elements most like el, as a script stores them.
func Rivals(page *snapshot.Snapshot, el *snapshot.Element) []snapshot.Element {
	var rivals []snapshot.Element
	for i := range page.Elements {
		if other := &page.Elements[i]; other != el && other.Role == el.Role && len(rivals) < 4 {
			rivals = append(rivals, other.Stored())
		}
	}
	return rivals
}
