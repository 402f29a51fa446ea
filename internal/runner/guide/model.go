package guide

import (
	"context"
	"fmt"
	"slices"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/match/heal"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner"
)

// A modelPick is a model's answer for one step. The zero fingerprint is its "none".
type modelPick struct {
	step        int
	fingerprint snapshot.Fingerprint
}

// shortlist returns the elements that a step could go to without breaking any rule but that of likeness.
func (g *Script) shortlist(s runner.Situation, step *script.Step) []*snapshot.Element {
	if step.Spot != nil {
		return nil
	}
	return slices.DeleteFunc(heal.Shortlist(step, s.Page, s.Purpose), func(el *snapshot.Element) bool {
		return g.Rules.Objection(s, step, el, match.ByModel) != ""
	})
}

// askModel asks once for the element of a step that the healer has declined, and reports whether the model named one.
func (g *Script) askModel(ctx context.Context, s runner.Situation, step *script.Step) bool {
	if !g.Adviser.Ready() || g.pick != nil && g.pick.step == g.at || s.Trouble != nil {
		return false
	}
	g.pick = &modelPick{step: g.at}
	among := g.shortlist(s, step)
	if len(among) == 0 {
		return false
	}
	g.Log.Waiting("asking the model")
	intent := step.String()
	if step.Fingerprint != nil {
		intent = fmt.Sprintf("%s, which stood with %q", intent, step.Fingerprint.Content)
	}
	el, err := g.Adviser.Pick(ctx, g.Mask.Text(step.Instruction+": "+intent), among)
	if g.Log.Warn(err); el != nil {
		g.pick.fingerprint = gate.Fingerprint(el)
	}
	return el != nil
}

// picked returns the model's pick for the step, if the page still has it and it is still allowed.
func (g *Script) picked(s runner.Situation, step *script.Step) *snapshot.Element {
	if g.pick == nil || g.pick.step != g.at {
		return nil
	}
	for _, el := range g.shortlist(s, step) {
		if gate.Fingerprint(el) == g.pick.fingerprint {
			return el
		}
	}
	return nil
}
