package engine

import (
	"context"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/classify"
	"github.com/surefoot/surefoot/internal/report"
	"github.com/surefoot/surefoot/internal/script"
	"github.com/surefoot/surefoot/internal/snapshot"
)

// Storing goes on after an interrupt, but not for ever.
const storingLimit = 10 * time.Second

// finish stores what the run has shown. Nothing here can change its outcome.
func (r *run) finish(ctx context.Context, end *ending) report.Result {
	confirmed := end.Outcome == report.Success || end.Code == report.CodeWanted
	var steps []script.Step
	if f, ok := r.guide.(*follower); confirmed && (r.mended || r.result.Phase != report.Replay || r.endedEarly()) && (!ok || !f.onlyListens) {
		steps = r.learnedSteps(ctx)
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), storingLimit)
	defer cancel()

	// The page on which the way was first lost says more than the last guess at a path.
	var shown *scene
	if x, ok := r.guide.(*explorer); ok && x.gaveUp && r.deadEnd != nil {
		shown, r.view = r.deadEnd, r.deadEnd.view
	}
	if !confirmed && end.Outcome != report.Ready {
		end.drift = r.drift
		var page *snapshot.Snapshot
		if r.view != nil {
			page = r.view.page
		}
		r.result.Diagnosis = classify.Diagnose(end.Code, end.Reason, page)
	}
	switch {
	case confirmed:
		r.keep(ctx, steps, end.Code == report.CodeWanted)
	case !r.job.DryRun && r.result.ScriptID != "" && end.Code.FaultOfScript():
		r.strike(ctx)
	}
	r.annotate(ctx, end)
	if len(r.decisions) > 0 {
		r.warn(r.engine.Store.Log(ctx, r.decisions...))
	}
	if end.Outcome != report.Success && end.Outcome != report.Ready {
		if shown == nil {
			shown = r.capture(ctx)
		}
		r.report(end)
		r.saveEvidence(ctx, shown)
	}
	return r.report(end)
}

// endedEarly reports whether the site confirmed before the script's last step.
func (r *run) endedEarly() bool {
	f, ok := r.guide.(*follower)
	return ok && slices.ContainsFunc(f.steps[f.at:], func(step script.Step) bool { return step.ActionType == script.ActElement })
}
