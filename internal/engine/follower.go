package engine

import (
	"cmp"
	"time"

	"github.com/surefoot/surefoot/internal/gate"
	"github.com/surefoot/surefoot/internal/heal"
	"github.com/surefoot/surefoot/internal/plan"
	"github.com/surefoot/surefoot/internal/report"
	"github.com/surefoot/surefoot/internal/script"
	"github.com/surefoot/surefoot/internal/site"
	"github.com/surefoot/surefoot/internal/snapshot"
)

// A follower guides a run along steps: a script's through the gate and the
// healer, or a playbook's by their words.
type follower struct {
	run   *run
	steps []script.Step
	at    int
	// cold is set when the steps are a playbook's, with no fingerprints yet.
	cold bool
	// onlyListens is set when a person has taken the flow over.
	onlyListens bool
}

func (f *follower) finished() bool { return f.at >= len(f.steps) }

func (f *follower) ahead() (*move, snapshot.Selectors) {
	r := f.run
	for ; !f.finished(); f.at++ {
		switch step := f.steps[f.at]; step.ActionType {
		case script.ActElement:
			return nil, step.AllSelectors()
		case script.GoToURL:
			if len(r.trail) > 0 && r.moves > 0 {
				return nil, snapshot.Selectors{} // what was done last must take effect first
			}
			return f.visit(), snapshot.Selectors{}
		case script.Wait:
			// The wait for the next step's element is the wait. This only lets it last longer.
			r.pace.floor = max(r.pace.floor, time.Duration(step.DurationMs)*time.Millisecond)
			r.trail = append(r.trail, mark{step: step})
		}
	}
	return nil, snapshot.Selectors{CSS: r.progress.Named}
}

func (f *follower) visit() *move {
	return &move{step: f.steps[f.at], made: func() { f.at++ }}
}

func (f *follower) next(v *view) (*move, error) {
	if f.finished() {
		return f.beyond(v)
	}
	r, step := f.run, f.steps[f.at]
	if r.job.Paced && time.Since(r.pace.began) < time.Duration(step.DurationMs)*time.Millisecond {
		return nil, nil
	}
	if step.ActionType == script.GoToURL {
		if v.patience == plan.Early {
			return nil, nil
		}
		return f.visit(), nil
	}
	if f.cold {
		return f.resolve(step, v)
	}
	verdict := r.engine.Gate.Check(&step, v.page)
	objection := ""
	if verdict.Miss == "" {
		if objection = r.objection(&step, verdict.Element, v, step.Fingerprint != nil); objection == "" {
			return f.advancing(r.hit(step, verdict, v)), nil
		}
		verdict.Miss = report.ContentDrift
	}
	if step.Optional {
		r.trail = append(r.trail, mark{step: step, skipped: true})
		f.at++
		return nil, errAgain
	}
	if v.patience == plan.Early {
		return nil, nil
	}
	return f.mend(step, verdict, objection, v)
}

func (f *follower) advancing(m *move) *move {
	m.made = func() { f.at++ }
	return m
}

// mend goes on after a miss: with the healer's pick, with a build from here, or not at all.
func (f *follower) mend(step script.Step, verdict gate.Verdict, objection string, v *view) (*move, error) {
	r := f.run
	if !r.hosts.open(v.page.URL()) && r.answer == nil {
		return nil, foreign(v.page.URL())
	}
	missed := decision(&step, report.Missed, verdict.Miss, verdict.Element)
	healed := heal.Find(&step, v.page)
	if healed.Element != nil {
		if objection = r.objection(&step, healed.Element, v, false); objection == "" {
			resolved := decision(&step, report.Resolved, verdict.Miss, healed.Element)
			resolved.Detail = healed.Why
			m := &move{step: learn(step, v.page, healed.Element), el: healed.Element, decisions: []report.Decision{missed, resolved}}
			m.made = func() { f.at, r.mended = f.at+1, true }
			return m, nil
		}
	}
	rebuilds := r.job.Mode == Reset || r.job.resets() && r.commits > 0
	if v.patience < plan.Spent && (!rebuilds || !r.seesForm(v)) {
		return nil, nil
	}
	if way := r.progress.Consent(v.page); way != nil && v.patience == plan.Spent {
		return r.planned(way, v), nil
	}
	refused := decision(&step, report.Refused, verdict.Miss, verdict.Element)
	refused.Detail = cmp.Or(objection, healed.Why)
	r.log(missed)
	r.log(refused)
	r.drift = &report.Drift{Step: f.at + 1, Miss: verdict.Miss, Learned: learned(&step), Why: refused.Detail}
	if verdict.Element != nil {
		r.drift.Found = verdict.Element.String()
	}
	if rebuilds {
		r.begin(report.Build, newExplorer(r))
		return nil, errAgain
	}
	return nil, cmp.Or(r.trouble, stop(report.Failed, report.ElementChanged, "step %d no longer finds the element that it learned", f.at+1))
}

// beyond goes on after the last step, if the site answers it with one more.
func (f *follower) beyond(v *view) (*move, error) {
	r := f.run
	if f.onlyListens {
		return nil, nil
	}
	if r.job.Mode == Reset && r.commits == 0 || r.job.resets() && r.seesForm(v) {
		r.log(report.Decision{Intent: "Go on after the last step", Decision: report.Missed, Reason: report.Cold})
		r.begin(report.Build, newExplorer(r))
		return nil, errAgain
	}
	if r.answer == nil && v.patience > plan.Early {
		return nil, stop(report.Failed, report.NothingSent, "the steps end without a commit")
	}
	return nil, nil
}

func (f *follower) failed(end *ending) error {
	r := f.run
	// The script may start on a host that the site has since given up.
	if r.job.Mode == Reset && end.Outcome == report.Unreachable && r.moves == 0 && site.KeyOf(r.script.EntryURL) != r.job.Site.Key {
		r.begin(report.Build, newExplorer(r))
		return r.guide.failed(end)
	}
	return end
}

// seesForm reports whether the rules have a sure move on this page.
func (r *run) seesForm(v *view) bool {
	if r.commits > 0 {
		return r.progress.Next(v.page, v.patience) != nil
	}
	return r.progress.Recovery(v.page) != nil
}
