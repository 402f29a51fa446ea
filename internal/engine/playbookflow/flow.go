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
func (Flow) Prepare(e *engine.Engine, job *engine.Job) error {
	if e.NeverExplore {
		return errors.New("this browser only replays scripts; elsewhere, " + advice.RunPlaybook)
	}
	if err := job.Playbook.Runnable(); err != nil || job.Playbook.Name == "" {
		return err
	}
	return CheckNames(job.Playbook.Name, job.Playbook.Values(), job.Values)
}

// Rules implements engine.Flow.
func (Flow) Rules(r *engine.Run) engine.Rules {
	signIn := account.NewPolicy(r.Job.Identity, r.Job.Values, r.Notes)
	var patterns []string
	for _, pattern := range r.Playbook.SuccessPatterns {
		patterns = append(patterns, r.Mask.Restate(pattern))
	}
	return engine.Rules{
		Driver: driver.Rules{Policy: policy{signIn}, AnyFrame: true, LinksMayAct: true, FinalCommit: true, NumbersAreNews: true, IgnoresChallengeFields: true},
		Judge:  newJudge(patterns), Patterns: r.Playbook.SuccessPatterns,
		Purpose: forms.ResetPurpose{},
		Guide:   guide.Flow{Rules: stepRules{r.Script.Answer() == nil}, Forms: forms.Reader{}, Watch: signIn.Progress.Named, ClicksText: true},
	}
}

// Run implements engine.Flow. It has one phase.
func (f Flow) Run(ctx context.Context, r *engine.Run) (verdict *report.Verdict, err error) {
	digest, err := findScript(ctx, r)
	if err != nil {
		return nil, err
	}
	rules := f.Rules(r)
	g, err := begin(r, rules, digest)
	if err != nil {
		return nil, err
	}
	if verdict := r.Admit(ctx, Lacks(r, 0), g.Remaining()); verdict != nil {
		return verdict, nil
	}
	var followed runner.Guide = g
	if r.Private = r.Job.SignIn != nil; r.Private {
		followed = signedIn{g}
	}
	if r.Log.Result.Phase == report.Playbook && r.Engine.Remote != nil {
		verdict = remote.Run(ctx, r, rules)
	} else if verdict, err = r.Drive(ctx, rules, followed); err != nil {
		return nil, err
	}
	// A flow that only reads can reach its end in a dry run.
	if r.Job.DryRun && verdict.Outcome == report.Success {
		verdict = &report.Verdict{Outcome: report.Ready}
	}
	r.Log.EndPhase(verdict)
	if r.Drift = g.Drift; r.Page != nil && r.Script != nil && r.Script.Playbook != digest {
		r.Page.Trail.Changed = true
	}
	r.Keep(ctx, verdict, engine.Keeper{
		Steps: func(trail []runner.Entry) []script.Step { return runner.Steps(trail, false) },
		Name:  func(_ *script.File, s, _ *script.Script) { label(s, r, digest) },
		Amend: func(_ *script.File, s *script.Script) {
			s.Playbook, s.Flow = digest, cmp.Or(flowName(r.Playbook), s.Flow)
		},
	})
	r.AddHistory(ctx, verdict)
	return verdict, nil
}

func label(s *script.Script, r *engine.Run, digest string) {
	s.Name, s.Playbook, s.Flow = cmp.Or(flowName(r.Playbook), r.Mask.Text(r.Playbook.ServiceName), "Playbook"), digest, flowName(r.Playbook)
}

// begin begins the run's phase: with the script's steps, with those of them that an edit has left, or with words alone.
func begin(r *engine.Run, rules engine.Rules, digest string) (*guide.Playbook, error) {
	if r.Script == nil || r.Engine.Connect == nil {
		return r.BeginPlaybook(rules), nil
	}
	said := guide.StepsOf(r.Playbook, r.Mask)
	learned, err := guide.Runnable(r.Script, slices.DeleteFunc(slices.Clone(said), func(step script.Step) bool { return !script.IsVisit(step) }))
	switch {
	case err != nil:
		return nil, fmt.Errorf("script %s of %s is refused: %w; mend it, or "+advice.DeleteScript, r.Script.ID, r.File.Domain, err)
	case r.Script.Playbook == digest:
		return r.BeginLearned(rules, guide.Attach(learned, said)), nil
	}
	return r.BeginLearned(rules, guide.Merge(learned, said)), nil
}
