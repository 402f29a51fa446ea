package engine

import (
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
)

// A design is the script for another look that the site shows in turns, with its steps as they are to be run.
type design struct {
	script *script.Script
	steps  []script.Step
}

// mayAlternate is set where a person has not asked for one script or for a new one.
func (r *run) mayAlternate() bool {
	return (r.job.Mode == Reset || r.job.Mode == Replay) && r.job.ScriptID == ""
}

// compares is called on a miss. It reports whether there are other designs to look for before the miss counts.
func (f *follower) compares() bool {
	r := f.run
	if f.compared || r.result.Phase != report.Replay || !r.mayAlternate() {
		f.compared = false
		return false
	}
	for _, other := range r.file.OtherDesigns(r.script) {
		steps, err := r.stepsOf(other)
		// Only one that has come the same way can go on from here.
		if err == nil && len(steps) > f.at && slices.EqualFunc(steps[:f.at], f.steps[:f.at], script.Step.Alike) && steps[f.at].Fingerprint != nil && steps[f.at].Spot == nil {
			f.designs = append(f.designs, design{other, steps})
		}
	}
	return len(f.designs) > 0
}

// compare changes to the first of those designs if its step passes the gate. The step is then checked again as any other.
func (f *follower) compare(v *view) error {
	r, other := f.run, f.designs[0]
	step := &other.steps[f.at]
	if verdict := r.engine.Gate.Check(step, v.page); verdict.Miss == "" && r.objection(step, verdict.Element, v, true) == "" {
		r.script, r.result.ScriptID, f.steps, f.designs = other.script, other.script.ID, other.steps, nil
		return errAgain
	}
	f.designs = f.designs[1:]
	f.compared = len(f.designs) == 0
	return errAgain
}

// relearn stores new steps for s. It returns the script that the run counts for, and whether that has them now.
func (r *run) relearn(file *script.File, s *script.Script, steps []script.Step) (_ *script.Script, stored bool) {
	if !r.mayAlternate() || len(s.ActionCache.Steps) == 0 {
		s.SetSteps(steps)
		return s, true
	}
	return file.Relearn(s, steps, r.result.Phase == report.Replay && len(r.result.Cache.Misses) == 0, time.Now().UTC())
}
