package engine

import (
	"context"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
)

// Storing goes on after an interrupt, but not for ever.
const storingLimit = 10 * time.Second

// finish stores what the run has shown. Nothing here can change its outcome.
func (r *run) finish(ctx context.Context, end *ending) report.Result {
	confirmed := end.Outcome == report.Success || end.Code == report.CodeWanted
	var steps []script.Step
	changed := r.mended || r.result.Phase != report.Replay || r.endedEarly()
	if confirmed && changed && r.tab != nil && r.guide != (listener{}) {
		steps = r.learnedSteps(ctx)
	}
	// The page on which the way was first lost says more than the last guess at a path.
	var shown *scene
	if r.guide.astray() && r.deadEnd != nil {
		shown, r.view = r.deadEnd, r.deadEnd.view
	}
	stopped := end.Outcome != report.Success && end.Outcome != report.Ready
	if stopped && shown == nil {
		shown = r.capture(context.WithoutCancel(ctx))
	}
	if stopped && !confirmed {
		end.drift, r.result.Diagnosis = r.drift, r.diagnose(ctx, end, shown)
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), storingLimit)
	defer cancel()

	switch {
	case confirmed && r.tab == nil: // a playbook that ran elsewhere leaves no steps
	case confirmed:
		r.keep(ctx, steps, end.Code == report.CodeWanted)
	case !r.job.DryRun && r.result.ScriptID != "" && end.Code.FaultOfScript():
		r.strike(ctx)
	}
	r.annotate(ctx, end)
	if len(r.decisions) > 0 {
		r.warn(r.engine.Store.Log(ctx, r.decisions...))
	}
	if stopped && r.result.EvidenceDir == "" {
		r.report(end)
		r.saveEvidence(ctx, shown)
	}
	return r.report(end)
}

// endedEarly reports whether the site confirmed before the script's last step.
func (r *run) endedEarly() bool {
	return slices.ContainsFunc(r.guide.remaining(), func(step script.Step) bool { return step.ActionType == script.ActElement })
}
