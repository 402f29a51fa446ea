package guide

import (
	"context"
	"slices"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/runner"
)

// hasDesignsToTry is called on a miss. It reports whether there are other designs to look for before the miss counts.
func (g *Script) hasDesignsToTry() bool {
	if g.compared || g.Designs == nil {
		g.compared = false
		return false
	}
	// Only one that has come the same way can go on from here.
	g.designs = slices.DeleteFunc(g.Designs(), func(d Design) bool {
		return len(d.Steps) <= g.at || !slices.EqualFunc(d.Steps[:g.at], g.steps[:g.at], script.Step.Alike) || d.Steps[g.at].Fingerprint == nil || d.Steps[g.at].Spot != nil
	})
	return len(g.designs) > 0
}

// tryDesign changes to the first of those designs if its step passes the gate. The step is then checked again as any other.
func (g *Script) tryDesign(ctx context.Context, s runner.Situation) {
	design := g.designs[0]
	if verdict, _ := g.search(ctx, s, &design.Steps[g.at]).Check(); verdict.Miss == "" {
		g.steps, g.designs = design.Steps, nil
		design.OnChosen()
		return
	}
	g.designs = g.designs[1:]
	g.compared = len(g.designs) == 0
}
