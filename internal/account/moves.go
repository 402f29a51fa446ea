package account

import (
	"fmt"

	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner"
)

// MoveFor turns the planner's choice into a move.
func MoveFor(s runner.Situation, p *plan.Move) *runner.Move {
	m := &runner.Move{Action: driver.Action{Step: script.Visit(p.URL)}}
	if m.Step.Instruction = p.Instruction; p.Element != nil {
		step := script.Step{ActionType: script.ActElement, Method: p.Method, Instruction: p.Instruction, Optional: p.Overlay}
		if p.Argument != "" {
			step.Arguments = []string{p.Argument}
		}
		m = s.Found(step, p.Element)
		m.Prefer = p.Prefer
	}
	if m.Step.Commit = p.Commit; p.Lead != plan.NoLead {
		m.Lead = p.Lead
	}
	return m
}

// EndOnceCalm ends the flow, unless the page is still busy and may yet show something better.
func EndOnceCalm(s runner.Situation, verdict *report.Verdict) runner.Proposal {
	if s.Patience == match.Early {
		return runner.Proposal{}
	}
	return runner.End(verdict)
}

// Follow proposes the planner's choice: a move, or the stop at a field that lacks its value or at a form that must not be sent.
func Follow(s runner.Situation, planned *plan.Move) runner.Proposal {
	switch {
	case planned.Wanted:
		return EndOnceCalm(s, driver.Wanted(planned.Element))
	case planned.Refusal != "":
		return EndOnceCalm(s, report.Stop(report.NeedsInput, report.UnwantedChoice, "%s", planned.Refusal))
	}
	return runner.Take(MoveFor(s, planned))
}

// Objection returns why a stored step that types or sends is not the one that the rules have planned for its page, or "".
// A fingerprint proves an element, and not that its form is still the right place for a secret.
func Objection(step *script.Step, el *snapshot.Element, planned *plan.Move) string {
	if planned == nil || planned.Element != el || planned.Method != step.Method || planned.Argument != step.Argument() {
		return fmt.Sprintf("%s is not what the form wants next", el)
	}
	return ""
}
