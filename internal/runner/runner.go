// Package runner is the loop that takes a flow through a driver: a guide proposes each
// step, the driver takes it, and a judge reads the answer to each submit.
//
// It knows no kind of flow, and imports only the driver and pure packages.
package runner

import (
	"context"
	"errors"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/match/heal"
	"github.com/surefoot/surefoot/internal/match/overlay"
	"github.com/surefoot/surefoot/internal/page/mask"
)

// A State is what the loop does next.
type State int

// The states. Each is one method of the loop, which returns the next.
const (
	// Looking takes a snapshot, unless the guide's next move needs none.
	Looking State = iota
	// Guiding checks that the page has loaded, and asks the guide for a move.
	Guiding
	// Judging reads the answer to a submit, and asks the guide only if that does not end the flow.
	Judging
	// Acting hands the move to the driver.
	Acting
	// Waiting lasts until the page may have changed.
	Waiting
	// Challenged is Waiting while a challenge clears, or a person passes it.
	Challenged
	// Ended has a verdict, or hands over to another guide.
	Ended
)

// A Runner takes one flow through a driver that has begun it. Several guides may take turns.
type Runner struct {
	Driver *driver.Driver
	Judge  Judge
	Gate   gate.Gate
	Log    *Log
	// Purpose tells the healer what the flow is for. It may be nil.
	Purpose heal.Purpose
	// Debugger, if set, pauses between the steps.
	Debugger *Debugger
	// KnownAnswer is the digest of the one confirmation that ends the flow at once. Any other must stand for a while.
	KnownAnswer string
	// Trail is the steps taken.
	Trail Trail
	// DeadEnd is the first page on which a guide found no way on.
	DeadEnd *driver.Scene

	// tried holds the controls that were used, and trouble a fault of the network that explains why nothing was found.
	tried   overlay.Tried
	trouble *report.Verdict
}

// An Ending is how one guide's turn ended.
type Ending struct {
	*report.Verdict
	// HandOver is set if the verdict only says why the guide cannot go on. Another may, from the same page.
	HandOver bool
	// State is the one in which the turn ended, and Move the last that was proposed.
	State State
	Move  *Move
	// Lost is set if the guide has given up its last way.
	Lost bool
	// Premature is set if the page confirmed before its server had answered.
	Premature bool
}

// ErrTimeout is the cause with which a run's context ends when its time is up.
var ErrTimeout = errors.New("the run's time is up")

// Run follows a guide until the flow ends or the guide hands over.
func (r *Runner) Run(ctx context.Context, guide Guide) Ending {
	if r.tried == nil {
		r.tried = overlay.Tried{}
	}
	l := &loop{Runner: r, guide: guide}
	states := [...]func(context.Context) (State, error){
		Looking: l.look, Guiding: l.askGuide, Judging: l.judge, Acting: l.act, Waiting: l.wait, Challenged: l.waitForChallenge,
	}
	for state := Looking; state != Ended; {
		l.ending.State = state
		next, err := states[state](ctx)
		if state = next; err != nil {
			state = l.end(l.explain(ctx, err))
		}
	}
	// A step that is missing because a dry run has refused a request is no fault of the steps.
	if r.Driver.Withheld() && !r.Log.Result.Phase.Builds() && l.lacksStep() {
		l.ending.Verdict, l.ending.HandOver, l.ending.State = &report.Verdict{Outcome: report.Ready}, false, Guiding
	}
	if !l.ending.HandOver {
		r.Driver.Ledger().Qualify(l.ending.Verdict)
	}
	return l.ending
}

// Explain turns the error that stopped a run into a verdict.
func Explain(ctx context.Context, err error, m *mask.Mask) *report.Verdict {
	switch {
	case errors.Is(context.Cause(ctx), ErrTimeout), errors.Is(ctx.Err(), context.DeadlineExceeded):
		return report.Stop(report.Failed, report.Timeout, "the run's time was up")
	case ctx.Err() != nil:
		return report.Stop(report.Failed, report.Interrupted, "the run was interrupted")
	case errors.Is(err, tab.ErrLost):
		return report.Stop(report.Failed, report.BrowserLost, "%v", tab.ErrLost)
	}
	return report.Stop(report.Failed, report.Internal, "%s", m.Text(err.Error()))
}
