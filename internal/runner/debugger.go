package runner

import (
	"context"
	"fmt"

	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/page/mask"
)

// A Debugger pauses a run between its steps.
type Debugger struct {
	// Pause holds the run until it returns. An error stops the run.
	Pause func(context.Context, report.Pause) error

	// last is the part of a pause that tells of the steps taken.
	last report.Pause
	// allowed names the one move that the person has let through.
	allowed string
	// shown counts the decisions that have been shown.
	shown int
}

func (d *Debugger) did(m *Move) {
	if d != nil {
		d.last, d.allowed = report.Pause{Steps: d.last.Steps + 1, Done: m.Step.Describe(m.Element), Verdicts: m.Decisions}, ""
	}
}

// before shows the person a move that the guards would let through, and waits, unless they have allowed it already.
func (d *Debugger) before(ctx context.Context, page *driver.Driver, log *Log, m *Move) (paused bool, stop *report.Verdict) {
	guards, commits := page.Check(ctx, &m.Action)
	if guards != (driver.Result{}) || d.last.Steps == 0 && !commits {
		return false, nil
	}
	pause := d.last
	pause.Next, pause.NextVerdicts, pause.Commit = m.Step.Describe(m.Element), m.Decisions, commits
	// Leave to make a plain step is no leave to commit.
	name := fmt.Sprint(pause.Next, commits)
	if m.Element != nil {
		name += gate.Fingerprint(m.Element).ContentHash + m.Element.Action
	}
	if d.allowed == name {
		return false, nil
	}
	if err := d.show(ctx, page, log, pause); err != nil {
		return true, report.Stop(report.Failed, report.Interrupted, "the run was stopped in the debugger")
	}
	d.allowed = name
	return true, nil
}

// ShowEnd shows the page on which a run has ended, with the refusals that led there.
func (d *Debugger) ShowEnd(ctx context.Context, page *driver.Driver, log *Log, verdict *report.Verdict) {
	if verdict.Code == report.Interrupted || ctx.Err() != nil {
		return
	}
	pause := d.last
	pause.Outcome = verdict.Outcome
	for _, decision := range log.Decisions[d.shown:] {
		if decision.Decision == report.Refused {
			pause.NextVerdicts = append(pause.NextVerdicts, decision)
		}
	}
	_ = d.show(ctx, page, log, pause) // there is nothing left to stop
}

func (d *Debugger) show(ctx context.Context, page *driver.Driver, log *Log, pause report.Pause) error {
	if scene := page.Camera().Capture(ctx); scene.View != nil {
		pause.Snapshot, pause.Screenshot = mask.BlurURLs(page.Mask().Page(scene.View.Raw)), scene.Picture
	}
	d.shown = len(log.Decisions)
	return d.Pause(ctx, pause)
}
