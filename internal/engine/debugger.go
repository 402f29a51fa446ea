package engine

import (
	"context"
	"fmt"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/match/gate"
)

// A debugger is the state of a run that pauses between its steps.
type debugger struct {
	// last is the part of a pause that tells of the steps taken.
	last report.Pause
	// allowed names the one move that the person has let through.
	allowed string
	// logged counts the decisions that have been shown.
	logged int
}

func (d *debugger) did(m *move) {
	d.last, d.allowed = report.Pause{Steps: d.last.Steps + 1, Done: describe(&m.step, m.el), Verdicts: m.decisions}, ""
}

// pauseBefore shows the person the move, and waits. The page is then looked at and gated again.
func (r *run) pauseBefore(ctx context.Context, m *move, commits bool) error {
	d := &r.debugger
	if r.job.Pause == nil || d.last.Steps == 0 && !commits {
		return nil
	}
	pause := d.last
	pause.Next, pause.NextVerdicts, pause.Commit = describe(&m.step, m.el), m.decisions, commits
	// Leave to make a plain step is no leave to commit.
	name := fmt.Sprint(pause.Next, commits)
	if m.el != nil {
		name += gate.Fingerprint(m.el).ContentHash + m.el.Action
	}
	if d.allowed == name {
		return nil
	}
	if err := r.show(ctx, pause); ctx.Err() != nil {
		return context.Cause(ctx)
	} else if err != nil {
		return stop(report.Failed, report.Interrupted, "the run was stopped in the debugger")
	}
	d.allowed = name
	r.pace.restart(r.pace.requests)
	if m.el == nil {
		return nil
	}
	return errAgain
}

// pauseAtEnd shows the page on which the run ended, with the refusals that led there.
func (r *run) pauseAtEnd(ctx context.Context, end *ending) {
	if r.job.Pause == nil || r.tab == nil || end.Code == report.Interrupted || ctx.Err() != nil {
		return
	}
	pause := r.debugger.last
	pause.Outcome = end.Outcome
	for _, decision := range r.decisions[r.debugger.logged:] {
		if decision.Decision == report.Refused {
			pause.NextVerdicts = append(pause.NextVerdicts, decision)
		}
	}
	_ = r.show(ctx, pause) // there is nothing left to stop
}

func (r *run) show(ctx context.Context, pause report.Pause) error {
	if shown := r.capture(ctx); shown.view != nil {
		pause.Snapshot, pause.Screenshot = r.mask.Page(shown.view.raw), shown.picture
		blurURLs(pause.Snapshot)
	}
	r.debugger.logged = len(r.decisions)
	return r.job.Pause(ctx, pause)
}
