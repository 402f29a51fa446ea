package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/match/heal"
	"github.com/surefoot/surefoot/internal/model/prompt"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A pick is a model's answer for one step. The zero fingerprint is its "none".
type pick struct {
	step        int
	fingerprint snapshot.Fingerprint
}

// shortlist returns the elements that a step could go to without breaking any rule but that of likeness.
func (r *run) shortlist(step *script.Step, v *view) []*snapshot.Element {
	if step.Spot != nil {
		return nil
	}
	return slices.DeleteFunc(heal.Shortlist(step, v.page), func(el *snapshot.Element) bool { return r.vet(step, el, v) != "" })
}

// vet returns why a step must not go to an element that a model named, or "".
func (r *run) vet(step *script.Step, el *snapshot.Element, v *view) string {
	why := r.objection(step, el, v, false)
	if r.job.resets() && (step.Method == script.Click || step.Method == script.Press || step.Argument() == script.Identity) {
		why = cmp.Or(why, r.progress.Vet(v.page, step.Method, el, step.Words()))
	}
	return why
}

// consult asks the model once for the element of a step that the healer has declined, and reports whether it named one.
func (f *follower) consult(ctx context.Context, step *script.Step, v *view) bool {
	r := f.run
	// After a submit, a wrong pick could send the same thing again.
	if !r.adviser.Ready() || f.pick != nil && f.pick.step == f.at || r.trouble != nil || r.job.resets() && r.commits > 0 {
		return false
	}
	f.pick = &pick{step: f.at}
	among := r.shortlist(step, v)
	if len(among) == 0 {
		return false
	}
	r.emit(report.Event{Kind: report.Waiting, Text: "asking the model"})
	intent := step.String()
	if step.Fingerprint != nil {
		intent = fmt.Sprintf("%s, which stood with %q", intent, step.Fingerprint.Content)
	}
	el, err := r.adviser.Pick(ctx, r.mask.Text(step.Instruction+": "+intent), among)
	if r.warn(err); el != nil {
		f.pick.fingerprint = gate.Fingerprint(el)
		r.pace.restart(r.pace.requests)
	}
	return el != nil
}

// advised returns the model's pick for the step, if the page still has it and it is still allowed.
func (f *follower) advised(step *script.Step, v *view) *snapshot.Element {
	if f.pick == nil || f.pick.step != f.at {
		return nil
	}
	for _, el := range f.run.shortlist(step, v) {
		if gate.Fingerprint(el) == f.pick.fingerprint {
			return el
		}
	}
	return nil
}

// situation is what a model is told of the run.
func (r *run) situation(v *view, picture []byte) prompt.Situation {
	s := prompt.Situation{Page: v.page, Picture: picture, Done: r.attempt().Steps}
	if last := r.notes.LastDiagnosis(); last != nil {
		s.Notes = []string{last.Issue, last.Recommendation}
	}
	return s
}

// A diagnosis of the rules that is this sure rests on what a guard or the page itself said.
const certain = 0.9

// diagnose says why the run stopped, by a model's look at the page where the rules can only guess.
func (r *run) diagnose(ctx context.Context, end *ending, shown *scene) *annotation.Diagnosis {
	var page *snapshot.Snapshot
	if shown.view != nil {
		page = shown.view.page
	}
	local := classify.Diagnose(end.Code, end.Reason, page)
	if local == nil || local.Confidence >= certain || page == nil || !r.adviser.Ready() || ctx.Err() != nil || r.job.Mode == scouting || r.job.Mode == trial {
		return local
	}
	r.emit(report.Event{Kind: report.Waiting, Text: "asking the model what went wrong"})
	said, err := r.adviser.Diagnose(ctx, end.Reason, r.situation(shown.view, shown.picture), classify.Actions())
	r.warn(err)
	if said == nil || said.Confidence == 0 {
		return local
	}
	return said
}
