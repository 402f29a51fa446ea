package engine

import (
	"cmp"
	"context"
	"slices"

	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/match/heal"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// mend goes on after a miss: with the healer's pick or a model's, with a later phase, or not at all.
func (f *follower) mend(ctx context.Context, step script.Step, verdict gate.Verdict, objection string, v *view) (*move, error) {
	r := f.run
	if !r.hosts.open(v.page.URL()) && r.answer == nil {
		return nil, foreign(v.page.URL())
	}
	missed := decision(&step, report.Missed, verdict.Miss, verdict.Element)
	healedTo := func(el *snapshot.Element, why string) *move {
		resolved := decision(&step, report.Resolved, verdict.Miss, el)
		resolved.Detail = why
		return &move{step: learn(step, v.page, el), el: el, decisions: []report.Decision{missed, resolved}, made: func() { f.at, r.mended = f.at+1, true }}
	}
	healed := heal.Verdict{Why: "nothing is drawn where it was"}
	if step.Spot == nil {
		healed = heal.Find(&step, v.page)
	}
	if healed.Element != nil {
		if objection = r.objection(&step, healed.Element, v, false); objection == "" {
			return healedTo(healed.Element, healed.Why), nil
		}
	}
	if el := f.advised(&step, v); el != nil {
		return healedTo(el, "picked by the model"), nil
	}
	rebuilds := r.job.Mode == Reset || r.job.resets() && r.commits > 0
	byRules := rebuilds && step.Spot == nil && r.seesForm(v)
	if v.patience < plan.Spent && !byRules {
		return nil, nil
	}
	if way := r.progress.Consent(v.page); way != nil && v.patience == plan.Spent {
		return r.planned(way, v), nil
	}
	if !byRules && f.consult(ctx, &step, v) {
		return nil, errAgain
	}

	refused := decision(&step, report.Refused, verdict.Miss, verdict.Element)
	refused.Detail = cmp.Or(objection, healed.Why)
	r.log(missed)
	r.log(refused)
	r.drift = &report.Drift{Step: f.at + 1, Miss: verdict.Miss, Learned: learned(&step), Why: refused.Detail}
	if verdict.Element != nil && step.Spot == nil {
		r.drift.Found = verdict.Element.String()
	}
	r.lostDrawing = f.drawsLater()
	end := cmp.Or(r.trouble, stop(report.Failed, report.ElementChanged, "step %d no longer finds the element that it learned", f.at+1))
	// A build can go on from this very page. A playbook, which comes before it, has to start over.
	if rebuilds && (r.commits > 0 || !r.lostDrawing && !r.hasPlaybook(ctx)) {
		r.rebuild(end)
		return nil, errAgain
	}
	return nil, end
}

// drawsLater reports whether a step that is still to come clicks something drawn.
func (f *follower) drawsLater() bool {
	return slices.ContainsFunc(f.remaining(), func(step script.Step) bool { return step.Spot != nil })
}

// seesForm reports whether the rules have a sure move on this page.
func (r *run) seesForm(v *view) bool {
	if r.commits > 0 {
		return r.progress.Next(v.page, v.patience) != nil
	}
	return r.progress.Recovery(v.page) != nil
}
