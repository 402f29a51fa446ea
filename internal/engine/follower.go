package engine

import (
	"context"
	"time"

	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A follower guides a run along steps: a script's through the gate and the
// healer, or a playbook's by their words.
type follower struct {
	run   *run
	steps []script.Step
	at    int
	// cold is set when the steps are a playbook's, with no fingerprints yet.
	cold bool
	// pick is the last that a model was asked for.
	pick *pick
	// designs are those still to be looked for after a miss. compared is set once none of them was there.
	designs  []design
	compared bool
}

func (f *follower) finished() bool { return f.at >= len(f.steps) }

func (f *follower) ahead() (*move, snapshot.Selectors) {
	r := f.run
	if len(f.designs) > 0 {
		return nil, f.designs[0].steps[f.at].AllSelectors()
	}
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

func (f *follower) astray() bool { return false }

func (f *follower) visit() *move {
	return &move{step: f.steps[f.at], made: func() { f.at++ }}
}

func (f *follower) remaining() []script.Step { return f.steps[f.at:] }

// sure holds for a step that is just as it was learned, and while the answer to the last may be on its way.
func (f *follower) sure(v *view) bool {
	if f.finished() {
		return v.patience == plan.Early
	}
	step := &f.steps[f.at]
	verdict := f.run.engine.Gate.Check(step, v.page)
	return len(f.designs) == 0 && step.Spot == nil && verdict.Miss == "" && !needsRefresh(step, verdict) &&
		f.run.objection(step, verdict.Element, v, true) == ""
}

func (f *follower) next(ctx context.Context, v *view) (*move, error) {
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
	if len(f.designs) > 0 {
		return nil, f.compare(v)
	}
	verdict := r.engine.Gate.Check(&step, v.page)
	objection := ""
	if verdict.Miss == "" {
		if objection = r.objection(&step, verdict.Element, v, step.Fingerprint != nil); r.redrawn(ctx, &step, verdict.Element, v) {
			objection = "what is drawn there has changed"
		}
		if objection == "" {
			return f.advancing(r.hit(step, verdict, v)), nil
		}
		verdict.Miss = report.ContentDrift
	}
	if step.Optional {
		r.trail = append(r.trail, mark{step: step, skipped: true})
		f.at++
		return nil, errAgain
	}
	if f.compares() {
		return nil, errAgain
	}
	if v.patience == plan.Early {
		return nil, nil
	}
	return f.mend(ctx, step, verdict, objection, v)
}

func (f *follower) advancing(m *move) *move {
	m.made = func() { f.at, f.compared = f.at+1, false }
	return m
}

// beyond goes on after the last step, if the site answers it with one more.
func (f *follower) beyond(v *view) (*move, error) {
	r := f.run
	if v.page.Abridged() {
		return nil, nil
	}
	if r.job.Mode == Reset && r.commits == 0 || r.job.resets() && r.seesForm(v) {
		r.log(report.Decision{Intent: "Go on after the last step", Decision: report.Missed, Reason: report.Cold})
		r.rebuild(stop(report.Failed, report.NothingSent, "the steps ended before the flow did"))
		return nil, errAgain
	}
	if r.answer == nil && v.patience > plan.Early {
		return nil, stop(report.Failed, report.NothingSent, "the steps end without a commit")
	}
	return nil, nil
}

func (f *follower) failed(end *ending) error {
	r := f.run
	// The steps may start on a host that the site has since given up.
	end.stale = end.Outcome == report.Unreachable && r.moves == 0 && len(r.trail) > 0 && site.KeyOf(r.trail[len(r.trail)-1].step.Argument()) != r.job.Site.Key
	return end
}
