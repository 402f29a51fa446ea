// Package reset is the kind of flow that asks a site for a password reset: its phases, the guides
// that find the way without a script, the rules for its steps, and the judge of the site's answer.
//
// It imports the engine and what the engine imports, and forms and plan.
package reset

import (
	"context"
	"errors"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/advice"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A Mode is an engine.Flow, and says which phases a reset may use.
type Mode int

// The modes.
const (
	// Request has all four phases: replay, playbook, build and vision.
	Request Mode = iota
	// Build learns the reset afresh.
	Build
	// Replay follows a script and heals it, and does not look for another way to the form.
	Replay
	// trial follows Job.Playbook, and nothing else.
	trial
	// scouting is a build that only shows the way.
	scouting
)

// Prepare implements engine.Flow.
func (m Mode) Prepare(e *engine.Engine, job *engine.Job) error {
	switch job.MaskStrangers = true; {
	case job.Identity == "":
		return errors.New("the identity is empty; give the account's address or user name")
	case e.NeverExplore && m != Replay:
		return errors.New("this browser only replays scripts; elsewhere, " + advice.LearnReset + " the flow")
	}
	return nil
}

// Rules implements engine.Flow.
func (m Mode) Rules(r *engine.Run) engine.Rules { return (&phases{Mode: m, run: r}).newRules() }

// Run implements engine.Flow.
func (m Mode) Run(ctx context.Context, r *engine.Run) (*report.Verdict, error) {
	return (&phases{Mode: m}).Run(ctx, r)
}

// Ask is Request for a flow that goes on from the site's answer, and so can type a code. Veto is shown the page before each submit, and may end the run.
func Ask(ctx context.Context, r *engine.Run, veto func(*snapshot.Snapshot) *report.Verdict) (*report.Verdict, error) {
	return (&phases{Mode: Request, veto: veto}).Run(ctx, r)
}
