package runner

import (
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A Move is an action that a guide proposes.
type Move struct {
	driver.Action
	// Decisions go to the log unless the driver refuses the move.
	Decisions []report.Decision
	// Changed is set if the step is not in the script as it stands.
	Changed bool
	// StartsOver drops the steps taken so far.
	StartsOver bool
	// Guess marks a URL that may not exist.
	Guess bool
	// OnDone, if set, is called once the move is taken.
	OnDone func()
	// Reading is set for a step that only looks. The driver is not asked to take it.
	Reading *Reading
	// Unstored keeps a move out of the script, as it is right only this once.
	Unstored bool
}

func (m *Move) done() {
	if m.OnDone != nil {
		m.OnDone()
	}
}

// Hit returns the move for a step that has passed the gate.
func (s Situation) Hit(step script.Step, hit gate.Verdict) *Move {
	m := &Move{Action: driver.Action{Step: step, Element: hit.Element}, Decisions: []report.Decision{match.Decision(&step, report.Hit, "", hit.Element)}}
	if m.Changed = NeedsRefresh(&step, hit); m.Changed {
		m.Step = match.Refresh(step, s.Page, hit.Element, s.Purpose)
	}
	return m
}

// NeedsRefresh reports whether a step that has passed the gate no longer describes its element exactly.
func NeedsRefresh(step *script.Step, hit gate.Verdict) bool {
	return hit.Reworded || step.Fingerprint == nil || hit.Element.XPath != step.AllSelectors().XPath
}

// Found returns the move for a step whose element was found in another way than by the gate. The move has learned it.
func (s Situation) Found(step script.Step, el *snapshot.Element) *Move {
	return &Move{
		Action:    driver.Action{Step: match.Learn(step, s.Page, el, s.Purpose), Element: el, Unlearned: true},
		Decisions: []report.Decision{match.Decision(&step, report.Resolved, report.Cold, el)}, Changed: true,
	}
}
