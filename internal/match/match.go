// Package match finds the element of a stored step: by the gate, and after a miss by the
// healer and then a model. Replays and test suites share this sequence.
//
// Like the packages under it, it is pure, and imports only page, flow and language.
package match

import (
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/match/heal"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A Patience is how long a page has been waited for. The weaker the reason
// for an action, the longer the page is given to show a better one.
type Patience int

// The levels of patience.
const (
	// Early is while the page is still busy.
	Early Patience = iota
	// Calm is once it has come to rest.
	Calm
	// Spent is when nothing more is expected of it.
	Spent
)

// A Source is what an element was found by.
type Source int

// The sources. BySelectors is for an imported step, which has no fingerprint yet.
const (
	ByFingerprint Source = iota
	BySelectors
	ByHealer
	ByModel
	ByWords
	ByPartOfWords
)

// A Search looks for one step's element in one snapshot.
type Search struct {
	Gate gate.Gate
	Step *script.Step
	Page *snapshot.Snapshot
	// Objection returns why the step must not go to an element that was found for it, or "".
	Objection func(el *snapshot.Element, by Source) string
	// Heal and Ask get the healer's pick and a model's. Either may be nil.
	Heal func() heal.Verdict
	Ask  func() *snapshot.Element
}

// Check asks the gate. A hit that meets an objection counts as a drift of content.
func (s Search) Check() (_ gate.Verdict, objection string) {
	verdict, by := s.Gate.Check(s.Step, s.Page), ByFingerprint
	if s.Step.Fingerprint == nil {
		by = BySelectors
	}
	if verdict.Miss == "" {
		if objection = s.Objection(verdict.Element, by); objection != "" {
			verdict.Miss = report.ContentDrift
		}
	}
	return verdict, objection
}

// A Finding is what came of a search after a miss.
type Finding struct {
	// Element is nil if none may be taken.
	Element *snapshot.Element
	By      Source
	// Why explains the healer's own pick or refusal. It is empty if an objection turned the pick down.
	Why string
	// Objection is the last one that turned a pick down.
	Objection string
}

// Recover goes on after a miss. It takes nothing from a page that is still busy, as the learned element may yet come.
func (s Search) Recover(patience Patience) (found Finding) {
	take := func(el *snapshot.Element, by Source) {
		if el == nil {
			return
		}
		if found.Objection = s.Objection(el, by); found.Objection == "" {
			found.Element, found.By = el, by
		}
	}
	if patience > Early && s.Heal != nil {
		healed := s.Heal()
		if take(healed.Element, ByHealer); found.Objection == "" {
			found.Why = healed.Why
		}
	}
	if patience > Early && s.Ask != nil && found.Element == nil {
		take(s.Ask(), ByModel)
	}
	return found
}
