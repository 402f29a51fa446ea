package engine

import (
	"context"
	"fmt"

	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner"
	"github.com/surefoot/surefoot/internal/runner/guide"
)

// A Stage is a part of a run that has a script of its own, such as a sign-in.
type Stage struct {
	// Key finds its script. Name is the script's, and says in a few words what the stage does.
	Key, Name string
	// Fresh starts it at the job's entry in a new browser context. Otherwise it goes on from the run's page.
	Fresh bool
	// Link, if set, is opened first. It is no part of the script.
	Link  *driver.Action
	Rules Rules
	// Learn guides by the rules: where there is no script, and from where a script stops fitting.
	Learn runner.Guide
	// Before, if set, is called with each move that a guide proposes, and may end the stage instead.
	Before func(context.Context, runner.Situation, *runner.Move) *report.Verdict
}

// Script returns the stage's script as it was when the run began, or nil.
func (st Stage) Script(r *Run) *script.Script {
	entry := ""
	if st.Fresh {
		entry = r.Mask.URL(r.Job.Site.Entry)
	}
	return r.File.ForStage(st.Key, r.Ledger.Tenant(), entry)
}

// Run replays or learns the stage. An error means that no run took place.
func (st Stage) Run(ctx context.Context, r *Run) (verdict *report.Verdict, err error) {
	r.Script, r.Log.Result.ScriptID, r.Drift = st.Script(r), "", nil
	var replay *guide.Script
	g := st.Learn
	if steps := st.steps(r); steps != nil {
		r.Log.Result.ScriptID = r.Script.ID
		r.Log.Begin(report.Replay, "replaying: "+st.Name)
		// No model has a say in where a secret goes.
		replay = guide.NewScript(guide.Config{Flow: st.Rules.Guide, Gate: r.Engine.Gate, Mask: r.Mask, Log: r.Log}, steps)
		g = replay
	} else {
		r.Log.Begin(report.Build, "learning: "+st.Name)
	}
	if st.Fresh {
		if verdict, err = r.Drive(ctx, st.Rules, &stageGuide{g, st}); err != nil {
			return nil, err
		}
	} else {
		r.Begin(st.Rules)
		r.expectAnswer()
		verdict = r.Page.Follow(ctx, &stageGuide{g, st})
	}
	if replay != nil && r.Page != nil && r.Page.Ending.HandOver {
		r.Log.EndPhase(verdict)
		st.Link = nil
		r.Log.Begin(report.Build, "learning: "+st.Name)
		verdict = r.Page.Follow(ctx, &stageGuide{st.Learn, st})
	}
	if r.Log.EndPhase(verdict); replay != nil {
		r.Drift = replay.Drift
	}
	return verdict, nil
}

// Repeat takes the stage's rules through the run's page once more, as after a refusal. Its steps are not stored.
func (st Stage) Repeat(ctx context.Context, r *Run) *report.Verdict {
	trail, decided, cache := r.Page.Trail, len(r.Log.Decisions), r.Log.Result.Cache
	r.Begin(st.Rules)
	verdict := r.Page.Follow(ctx, &stageGuide{st.Learn, st})
	r.Page.Trail, r.Log.Decisions, r.Log.Result.Cache = trail, r.Log.Decisions[:decided], cache
	r.Log.EndPhase(verdict)
	return verdict
}

// steps returns those of the stage's script, or nil if there is none that can run.
func (st Stage) steps(r *Run) []script.Step {
	if r.Script == nil {
		return nil
	}
	steps, err := guide.Runnable(r.Script, []script.Step{script.Visit(r.Mask.URL(r.Job.Site.Entry))})
	if err != nil {
		r.Log.Warn(fmt.Errorf("script %s is learned again, as it is refused: %w", r.Script.ID, err))
		return nil
	}
	// Runnable has put a visit before steps that begin on the run's page.
	if !st.Fresh && !script.IsVisit(r.Script.ActionCache.Steps[0]) {
		return steps[1:]
	}
	return steps
}

// Keep stores the stage's steps if the verdict confirms them. Of a private page, it keeps no text around an element. Amend may be nil.
func (st Stage) Keep(ctx context.Context, r *Run, verdict *report.Verdict, amend func(*script.Script)) {
	r.Keep(ctx, verdict, Keeper{
		Steps: func(trail []runner.Entry) []script.Step {
			steps := runner.Steps(trail, false)
			for i := range steps {
				if step := &steps[i]; r.Private && step.Element != nil {
					own := *step.Element
					own.Near, own.Row = "", ""
					step.Element, step.Rivals = &own, nil
				}
			}
			return steps
		},
		Name: func(_ *script.File, s, _ *script.Script) {
			s.Name, s.Stage, s.Tenant, s.EntryURL = st.Name, st.Key, r.Ledger.Tenant(), site.Stored(r.Mask.URL(r.Job.Site.Entry))
		},
		Amend: func(_ *script.File, s *script.Script) {
			if amend != nil {
				amend(s)
			}
		},
	})
}

// A stageGuide shows each move to its stage, and asks for full snapshots, as judges compare a page with the one before.
type stageGuide struct {
	runner.Guide
	stage Stage
}

func (g *stageGuide) Ahead(s runner.Situation) (*runner.Move, runner.Look) {
	if link := g.stage.Link; link != nil {
		g.stage.Link = nil
		return &runner.Move{Action: *link, Unstored: true}, runner.Look{}
	}
	move, look := g.Guide.Ahead(s)
	look.Detail = snapshot.Full
	return move, look
}

func (g *stageGuide) Next(ctx context.Context, s runner.Situation) (runner.Proposal, error) {
	proposal, err := g.Guide.Next(ctx, s)
	if err == nil && proposal.Kind == runner.Act && g.stage.Before != nil {
		if stop := g.stage.Before(ctx, s, proposal.Move); stop != nil {
			return runner.End(stop), nil
		}
	}
	return proposal, err
}
