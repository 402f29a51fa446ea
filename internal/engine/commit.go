package engine

import (
	"context"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// An answer is what has come since a submit.
type answer struct {
	// requests counts those from before the submit.
	requests int
	// before is the page that it was made on, and control what was pressed.
	before  *snapshot.Snapshot
	control snapshot.Ref
	fresh   []snapshot.Text
	reply   classify.Reply
	// final is set for the step that a playbook marks as its commit. Later steps do not end the wait for its answer.
	final bool
	// eager is set when the page spoke before the server had. It may yet take its word back.
	eager bool
}

// account returns the site under which commits are journalled. Two hosts that share a flow share its cooldown.
func (r *run) account() string {
	if r.file != nil {
		return r.file.Domain
	}
	return r.job.Site.Key
}

// commit writes down that a submit is about to be made, and starts to listen for
// its answer. Withdraw undoes both, for a press that is known not to have arrived.
func (r *run) commit(ctx context.Context, m *move) (withdraw func(), err error) {
	earlier, committed := r.answer, r.result.Committed
	unjournal, err := r.declare(ctx, m)
	if err != nil {
		return nil, err
	}
	r.commits++
	if earlier == nil || !earlier.final {
		r.answer = &answer{requests: len(r.tab.Activity().Requests), final: m.step.Commit && !r.job.resets()}
		if m.el != nil {
			r.answer.before, r.answer.control = r.view.page, m.el.Ref
			r.seen.Add(r.view.page.Texts)
		}
	}
	return func() {
		r.warn(unjournal())
		r.entries = r.entries[:len(r.entries)-1]
		r.answer, r.result.Committed = earlier, committed
		r.commits--
	}, nil
}

// declare journals a move that may send the mail, unless the run must end before it. Nothing starts over after that.
func (r *run) declare(ctx context.Context, m *move) (withdraw func() error, err error) {
	switch {
	case r.job.DryRun && (!m.step.Advances || time.Since(r.lastCommit) < r.engine.Cooldown):
		// The steps that it passed have led on to this one, so none of them was a commit.
		for _, withdraw := range slices.Backward(r.entries) {
			r.warn(withdraw())
		}
		r.result.Committed, r.withheld = false, m
		return nil, &ending{Verdict: classify.Verdict{Outcome: report.Ready}}
	case m.step.Commit && r.result.Phase == report.Replay && r.script.EndsInCode && r.job.Keep == nil:
		return nil, stop(report.NeedsInput, report.EndsInCode, "this site mails a code that must be typed into the open page, so nothing was sent")
	}
	unjournal, err := r.journal(ctx)
	if ctx.Err() != nil && err != nil {
		return nil, err
	} else if err != nil {
		return nil, stop(report.Failed, report.JournalFailed, "the commit could not be written down first, so it was not made: %v", err)
	}
	r.entries, r.result.Committed = append(r.entries, unjournal), true
	return unjournal, nil
}

// journal asks the job's owner first, so that one who refuses leaves no cooldown behind.
func (r *run) journal(ctx context.Context) (withdraw func() error, _ error) {
	if r.job.OnCommit != nil {
		if err := r.job.OnCommit(ctx, r.result.RunID); err != nil {
			return nil, err
		}
	}
	return r.engine.Store.RecordCommit(ctx, r.account(), r.job.Identity, r.result.RunID, time.Now())
}
