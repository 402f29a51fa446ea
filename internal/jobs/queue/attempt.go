package queue

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/surefoot/surefoot/internal/flow/report"
)

// An attempt is one worker's try at a job.
type attempt struct {
	claim
	q   *Queue
	log *slog.Logger

	site   string
	number int
	// allowed is set once commit has permitted a commit.
	allowed atomic.Bool
	// sealsResult is set for a flow, whose result quotes the user's data.
	sealsResult bool
}

var errLost = errors.New("the job has expired, or was taken back while its worker could not be heard")

func (a *attempt) perform(ctx context.Context, run Runner) error {
	q := a.q
	var sealed []byte
	err := q.row(ctx, q.db, `UPDATE surefoot_resets SET state = 'running', until = {now} + $3, attempts = attempts + 1
		WHERE id = $1 AND ticket = $2 AND state = 'offered' AND expires_at > {now} RETURNING site, attempts, sealed`,
		a.id, a.ticket, q.lease.Milliseconds()).Scan(&a.site, &a.number, &sealed)
	if errors.Is(err, sql.ErrNoRows) {
		return nil // it was cancelled, has expired, or has a newer ticket
	} else if err != nil {
		return err
	}
	running, cancel := context.WithCancel(ctx)
	defer cancel()
	holding, release := context.WithCancel(context.WithoutCancel(ctx))
	defer release()
	go a.renewLease(holding, cancel)

	result, err := a.run(running, run, sealed)
	if err != nil {
		result = report.Stopped(a.site, report.Failed, report.Internal, err.Error())
		// Only a result can say that a commit which was allowed was not made.
		if a.allowed.Load() {
			result.Outcome, result.Committed = report.Unconfirmed, true
		}
	}
	stored := storedResult{Result: result}
	if a.sealsResult {
		stored = q.sealResult(a.id, result)
	}
	a.log.Info("ran", "job", a.id, "site", a.site, "attempt", a.number, "outcome", result.Outcome, "reasonCode", result.ReasonCode,
		"committed", result.Committed, "phase", result.Phase, "ms", result.DurationMs, "reason", stored.Reason)
	return a.saveResult(ctx, stored)
}

func (a *attempt) run(ctx context.Context, run Runner, sealed []byte) (report.Result, error) {
	var request Request
	body, err := a.q.keys.Open(sealed, a.id)
	if err == nil {
		err = json.Unmarshal(body, &request)
	}
	if err != nil {
		return report.Result{}, err
	}
	if request.Flow != nil {
		return a.runFlow(ctx, run, request)
	}
	job := request.Job()
	job.OnCommit = a.commit
	return run(ctx, job)
}

func (a *attempt) runFlow(ctx context.Context, run Runner, request Request) (report.Result, error) {
	a.sealsResult = true
	job, err := a.q.Flows.job(ctx, request, nil)
	if refused, ok := errors.AsType[*FlowError](err); ok {
		return report.Stopped(a.site, report.Failed, report.BadInput, refused.Error()), nil
	} else if err != nil {
		return report.Result{}, err
	}
	// Any step of a flow may send something, as a page can save what is typed. So the job of a worker that is lost is not tried again.
	if err := a.markCommitter(ctx, ""); err != nil {
		return report.Result{}, err
	}
	job.OnCommit = a.commit
	return run(ctx, job)
}

// commit decides whether the run may still commit. The sweep changes the same row, so either it sees this and
// never tries the job again, or this sees that the job is gone and nothing is pressed.
func (a *attempt) commit(ctx context.Context, runID string) error {
	err := a.markCommitter(ctx, runID)
	if err == nil {
		a.allowed.Store(true)
	}
	return err
}

func (a *attempt) markCommitter(ctx context.Context, runID string) error {
	inTime := a.claim
	inTime.while += ` AND (expires_at > {now} OR committer IS NOT NULL)`
	mine, err := a.q.update(ctx, a.q.db, inTime, `committer = $3, until = {now} + $4`, runID, a.q.lease.Milliseconds())
	if err == nil && !mine {
		return errLost
	}
	return err
}

// renewLease renews the lease until ctx ends, and calls lost if the job is no longer this worker's.
func (a *attempt) renewLease(ctx context.Context, lost func()) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(a.q.lease / 4):
		}
		renewing, cancel := context.WithTimeout(context.WithoutCancel(ctx), a.q.lease)
		mine, err := a.q.update(renewing, a.q.db, a.claim, `until = {now} + $3`, a.q.lease.Milliseconds())
		if cancel(); err == nil && !mine {
			lost()
			return
		}
	}
}

// saveResult stores the result, and retries while the database is unreachable.
func (a *attempt) saveResult(ctx context.Context, result storedResult) error {
	for {
		last := ctx.Err() != nil
		limited, cancel := context.WithTimeout(context.WithoutCancel(ctx), finalSaveLimit)
		err := a.q.atSite(limited, a.site, func(tx *sql.Tx) error {
			return a.q.conclude(limited, tx, a.claim, a.number, result)
		})
		if cancel(); err == nil || last {
			return err
		}
		select {
		case <-ctx.Done():
		case <-time.After(min(a.q.lease/8, time.Second)):
		}
	}
}
