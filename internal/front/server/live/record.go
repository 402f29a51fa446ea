package live

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/account/record"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/jobs/health"
)

// A Draft is a recording as it is shown for review.
type Draft struct {
	record.Draft
	// Words has each step in words.
	Words []string `json:"words"`
	// Problem says why the steps cannot be saved as they are.
	Problem string `json:"problem,omitempty"`
	// IdleSeconds is how long the review lasts without any signal.
	IdleSeconds float64 `json:"idleSeconds"`
}

// Edits are what a person has made of a draft so far. The run keeps them, so that every client shows the same.
type Edits struct {
	Name   string        `json:"name"`
	Edits  []record.Edit `json:"edits"`
	Editor string        `json:"editor,omitempty"`
}

// StartRecording begins a recording, which ends in a review.
func (rs *Runs) StartRecording(job record.Job) (*Run, error) {
	return rs.start(Record, job.Site.Key, func(ctx context.Context, r *Run) error {
		draft, err := r.capture(ctx, job)
		if ctx.Err() != nil {
			return context.Cause(ctx)
		} else if err != nil {
			return err
		}
		return r.review(ctx, draft)
	})
}

// capture records until the person says stop, or has been idle too long. What they did by then is not lost.
func (r *Run) capture(ctx context.Context, job record.Job) (*record.Draft, error) {
	asking, giveUp := context.WithCancel(ctx)
	stop, opened := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stop)
		select {
		case <-asking.Done():
			return
		case <-opened:
		}
		// However the wait ends, the recording stops.
		_ = r.ask(asking, Recording, func() {}, func(_ context.Context, signal Signal) error {
			if signal.Action != StopRecord && signal.Action != SaveRecord {
				return errNotNow
			}
			return nil
		})
	}()
	job.Stop, job.OnEvent, job.OnCommit = stop, r.progress, r.commit
	job.OnTab = func(t *tab.Tab) {
		r.show(t)
		close(opened)
	}
	draft, err := r.runs.Client.Record(ctx, job)
	giveUp()
	<-stop
	if err == nil {
		r.show(nil)
	}
	return draft, err
}

func (r *Run) review(ctx context.Context, draft *record.Draft) error {
	shown := Draft{Draft: *draft, Words: health.StepsInWords(draft.Steps), IdleSeconds: r.runs.Idle.Seconds()}
	var kept Edits
	if err := draft.Check(); err != nil {
		shown.Problem = err.Error()
	}
	return r.ask(ctx, Review, func() { r.emit("review", shown) }, func(ctx context.Context, signal Signal) error {
		switch signal.Action {
		case ReviewDiscard:
			r.conclude("discarded")
			return nil
		case ReviewEdit:
			kept = signal.Edits
			r.emit("edits", kept)
			return errStillOpen
		case ReviewConfirm, SaveRecord:
			if signal.Edits.Edits == nil {
				signal.Edits = Edits{Name: cmp.Or(signal.Edits.Name, kept.Name), Edits: kept.Edits}
			}
			return r.save(ctx, *draft, signal)
		}
		return errNotNow
	})
}

// save works on a copy, so that after a refusal the edits still count from the steps that were shown.
func (r *Run) save(ctx context.Context, draft record.Draft, signal Signal) error {
	draft.Steps = slices.Clone(draft.Steps)
	err := draft.Edit(signal.Edits.Edits)
	if err == nil {
		err = draft.Check()
	}
	if err != nil {
		return &SignalError{"edits", err}
	}
	name := strings.TrimSpace(signal.Edits.Name)
	if err := health.CheckName(name); name != "" && err != nil {
		return &SignalError{"name", err}
	}
	saved, err := draft.Save(ctx, signal.Store, name)
	if err != nil {
		return err
	}
	signal.OnSave(saved.ID)
	r.conclude("saved")
	r.emit("saved", health.Summarize(draft.Site, saved))
	return nil
}
