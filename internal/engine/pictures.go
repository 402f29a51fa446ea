package engine

import (
	"context"
	"slices"

	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
)

// pictures is what a run knows of the replay that does without them.
type pictures struct {
	// skipNext is for the next browser context. driver is that context's, once it is open.
	skipNext bool
	driver   *driver.Driver
	scriptID string
}

// maySkipPictures reports whether the run's replay can do without pictures, fonts and clips: nobody sees the page, and no step goes by one.
func (r *Run) maySkipPictures() bool {
	watched := r.Job.Attended || r.Job.Pause != nil || r.Job.Keep != nil || r.Engine.NeverExplore
	return !watched && !r.Script.LoadsPictures && !slices.ContainsFunc(r.Script.ActionCache.Steps, func(step script.Step) bool {
		unlearned := step.ActionType == script.ActElement && step.Element == nil
		return unlearned || step.Spot != nil || step.WaitsFor == script.Proof || step.Element != nil && !step.OnlyLooks() && !step.Element.HasValue() && step.Element.Text == ""
	})
}

// notePictures has a script load everything from now on, if a replay that skipped something did not simply succeed.
func (r *Run) notePictures(ctx context.Context, verdict *report.Verdict) {
	clean := !verdict.Stopped() && len(r.Log.Result.Phases) == 1 && r.Log.Result.Cache.Healed == 0
	if r.pictures.driver == nil || !r.pictures.driver.SkippedPictures() || clean || verdict.Code == report.Interrupted || verdict.Code == report.UnknownAccount {
		return
	}
	r.Log.Warn(r.Engine.Store.Update(ctx, r.scriptsKey(), func(file *script.File) error {
		if s := file.Script(r.pictures.scriptID); s != nil {
			s.LoadsPictures = true
		}
		return nil
	}))
}
