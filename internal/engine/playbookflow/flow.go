// Package playbookflow is the kind of flow that follows any playbook, and replays the script that was learned from it.
//
// It imports the engine, and from account what tells a sign-in's links and forms.
package playbookflow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/surefoot/surefoot/internal/account"
	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/engine/remote"
	"github.com/surefoot/surefoot/internal/flow/advice"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/runner"
	"github.com/surefoot/surefoot/internal/runner/guide"
)

// Flow follows Job.Playbook.
type Flow struct{}

// Prepare implements engine.Flow.
func (Flow) Prepare(e *engine.Engine, _ *engine.Job) error {
	if e.NeverExplore {
		return errors.New("this browser only replays scripts; elsewhere, " + advice.RunPlaybook)
	}
	return nil
}

// Rules implements engine.Flow.
func (Flow) Rules(r *engine.Run) engine.Rules {
	policy := account.NewPolicy(r.Job.Identity, r.Job.Values, r.Notes)
	return engine.Rules{
		Driver: driver.Rules{Policy: policy, AnyFrame: true, LinksMayAct: true, FinalCommit: true, NumbersAreNews: true, IgnoresChallengeFields: true},
		Judge:  judge{r.Playbook.SuccessPatterns}, Patterns: r.Playbook.SuccessPatterns,
		Purpose: forms.ResetPurpose{},
		Guide:   guide.Flow{Rules: stepRules{r.Script.Answer() == nil}, Forms: forms.Reader{}, Watch: policy.Progress.Named},
	}
}

// Run implements engine.Flow. It has one phase.
func (f Flow) Run(ctx context.Context, r *engine.Run) (verdict *report.Verdict, err error) {
	digest, err := findScript(ctx, r)
	if err != nil {
		return nil, err
	}
	rules := f.Rules(r)
	var g runner.Guide
	var replay *guide.Script
	if r.Script != nil && r.Engine.Connect != nil {
		given := slices.DeleteFunc(guide.StepsOf(r.Playbook, r.Mask), func(step script.Step) bool { return !script.IsVisit(step) })
		steps, err := guide.Runnable(r.Script, given)
		if err != nil {
			return nil, fmt.Errorf("script %s of %s is refused: %w; mend it, or "+advice.DeleteScript, r.Script.ID, r.File.Domain, err)
		}
		replay = r.BeginReplay(rules, steps)
		g = replay
	} else {
		g = r.BeginPlaybook(rules)
	}
	if verdict := r.Admit(ctx, nil, g.Remaining()); verdict != nil {
		return verdict, nil
	}

	if replay == nil && r.Engine.Remote != nil {
		verdict = remote.Run(ctx, r, rules)
	} else if verdict, err = r.Drive(ctx, rules, g); err != nil {
		return nil, err
	}
	if r.Log.EndPhase(verdict); replay != nil {
		r.Drift = replay.Drift
	}
	r.Keep(ctx, verdict, engine.Keeper{
		Steps: func(trail []runner.Entry) []script.Step { return runner.Steps(trail, false) },
		Name: func(_ *script.File, s, _ *script.Script) {
			s.Name, s.Playbook = cmp.Or(r.Mask.Text(r.Playbook.ServiceName), "Playbook"), digest
		},
	})
	r.AddHistory(ctx, verdict)
	return verdict, nil
}
