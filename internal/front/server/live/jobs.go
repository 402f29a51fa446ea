package live

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/jobs/flows"
	"github.com/surefoot/surefoot/internal/page/site"
)

// debugTimeout is for a person who keeps stepping. One who has left is noticed sooner.
const debugTimeout = time.Hour

// Start begins a build, a replay, a replay in the debugger, or the trial of the job's playbook.
func (rs *Runs) Start(action Action, job engine.Job) (*Run, error) {
	return rs.start(action, job.Site.Key, func(ctx context.Context, r *Run) error {
		job.Flow, job.OnEvent, job.OnTab, job.OnCommit = reset.Replay, r.progress, r.show, r.commit
		job.HandBack = r.awaitCode
		switch action {
		case Build:
			job.Flow = reset.Build
		case Try:
			job.Flow = flows.Job(job.Playbook).Flow
		case Debug:
			job.Pause, job.Timeout = (&debugger{run: r}).pause, cmp.Or(job.Timeout, debugTimeout)
		}
		result, err := rs.Client.Run(ctx, job)
		if err == nil {
			if r.conclude(string(result.Outcome)); result.ReasonCode == report.Interrupted {
				r.stopped(context.Cause(ctx))
			}
			r.result(result)
		}
		return err
	})
}

// A Pause is one of the debugger's, with the number by which a signal answers it and no later one.
type Pause struct {
	report.Pause
	Number int `json:"number"`
}

type debugger struct {
	run    *Run
	pauses int
	// resumed lets steps pass until the next commit.
	resumed bool
}

func (d *debugger) pause(ctx context.Context, pause report.Pause) error {
	d.pauses++
	announce := func() { d.run.emit("pause", Pause{pause, d.pauses}) }
	if pause.Outcome != "" || d.resumed && !pause.Commit {
		announce()
		return nil
	}
	err := d.run.ask(ctx, Paused, announce, func(_ context.Context, signal Signal) error {
		switch {
		case signal.Action != DebugStep && signal.Action != DebugResume:
			return errNotNow
		case signal.Pause != 0 && signal.Pause != d.pauses:
			return &SignalError{Err: errors.New("the run has gone on from that step, so nothing was done; look at where it stands now")}
		// One click too many must not send the mail.
		case pause.Commit && !signal.Commit:
			return &SignalError{"commit", errors.New(`the next step may make the site act; to take it, send "commit": true`)}
		}
		d.resumed = signal.Action == DebugResume
		return nil
	})
	// A run that is past its commit goes on to hear the answer. Any other has been stopped already.
	if errors.Is(err, ErrDraining) && !pause.Commit {
		return nil
	}
	d.run.stopped(err)
	return err
}

// A Batch is the progress of a validation.
type Batch struct {
	Total int `json:"total"`
	Done  int `json:"done"`
	Fit   int `json:"fit"`
	// Next is the site whose turn it is.
	Next string `json:"next,omitempty"`
}

// StartBatch replays the golden script of each site, one at a time.
func (rs *Runs) StartBatch(job engine.Job, sites []site.Site) (*Run, error) {
	return rs.start(Validate, "", func(ctx context.Context, r *Run) error {
		job.Flow, job.OnTab, job.OnCommit = reset.Replay, r.show, r.commit
		batch := Batch{Total: len(sites)}
		for _, job.Site = range sites {
			if !r.nextSite() {
				return context.Cause(ctx)
			}
			batch.Next = job.Site.Key
			r.emit("batch", batch)
			result, err := rs.Client.Run(ctx, job)
			// A site that was interrupted has not been found unfit.
			if ctx.Err() != nil && !result.Committed && (err != nil || result.ReasonCode == report.Interrupted) {
				return context.Cause(ctx)
			} else if err != nil {
				result = report.NotRun(job.Site.Key, err)
			}
			if batch.Done++; result.Outcome == report.Ready || result.Outcome == report.Success {
				batch.Fit++
			}
			r.result(result)
		}
		batch.Next = ""
		r.emit("batch", batch)
		r.conclude(map[bool]string{true: "fit", false: "unfit"}[batch.Fit == batch.Total])
		return nil
	})
}
