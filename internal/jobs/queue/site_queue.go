package queue

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"github.com/riverqueue/river"

	"github.com/surefoot/surefoot/internal/flow/report"
)

// With these pauses, a job is tried for some minutes before it is given up.
const (
	mostAttempts = 10
	firstPause   = 500 * time.Millisecond
	longestPause = time.Minute
)

// A ticket is the River job that sends a worker to one of ours.
type ticket struct {
	Job string `json:"job"`
}

func (ticket) Kind() string { return "surefoot_reset" }

const riverQueue = "surefoot"

// InsertOpts keeps River from trying again. Whether that is safe, only the job's row can tell.
func (ticket) InsertOpts() river.InsertOpts {
	return river.InsertOpts{MaxAttempts: 1, Queue: riverQueue}
}

// atSite changes a site's queue, and in the same transaction offers the jobs that may now start.
func (q *Queue) atSite(ctx context.Context, site string, change func(*sql.Tx) error) error {
	return q.transact(ctx, func(tx *sql.Tx) error {
		_, err := q.exec(ctx, tx, `SELECT {lock}`, site)
		if err == nil {
			err = change(tx)
		}
		// In one query with the search for the next job, this would make SQLite scan all of a busy site's jobs.
		var free int
		if err == nil {
			err = q.row(ctx, tx, `SELECT {limit} - count(*) FROM surefoot_resets WHERE ended_at IS NULL AND site = $1 AND state IN ('offered', 'running')`, site).Scan(&free)
		}
		for ; err == nil && free > 0; free-- {
			err = q.offer(ctx, tx, site)
		}
		if errors.Is(err, sql.ErrNoRows) {
			return nil
		}
		return err
	})
}

// offer hands a site's oldest waiting job to River. It returns sql.ErrNoRows if no job waits.
func (q *Queue) offer(ctx context.Context, tx *sql.Tx, site string) error {
	var id string
	err := q.row(ctx, tx, `SELECT id FROM surefoot_resets WHERE ended_at IS NULL AND site = $1 AND state = 'waiting' AND until = 0
		ORDER BY created_at, id LIMIT 1`, site).Scan(&id)
	if err != nil {
		return err
	}
	inserted, err := q.tickets.InsertTx(ctx, tx, ticket{id}, nil)
	if err == nil {
		_, err = q.exec(ctx, tx, `UPDATE surefoot_resets SET state = 'offered', ticket = $2 WHERE id = $1`, id, inserted.Job.ID)
	}
	return err
}

// A claim names a job, and what must still be true of its row for a change to apply.
type claim struct {
	id     string
	ticket int64
	while  string
}

const (
	anyTicket = -1
	isQueued  = `state IN ('waiting', 'offered')`
)

// update reports whether the claim held. The arguments of set begin at $3. They are never
// written into the text, as each new text is a statement that the database and its driver keep.
func (q *Queue) update(ctx context.Context, in session, c claim, set string, args ...any) (bool, error) {
	return q.exec(ctx, in, `UPDATE surefoot_resets SET `+set+` WHERE id = $1 AND (ticket = $2 OR $2 < 0) AND `+c.while, append([]any{c.id, c.ticket}, args...)...)
}

// end stores a job's result and erases its request.
func (q *Queue) end(ctx context.Context, tx *sql.Tx, c claim, state State, result storedResult) error {
	data, err := json.Marshal(result)
	if err == nil {
		_, err = q.update(ctx, tx, c, `state = $3, outcome = $4, result = $5, sealed = NULL, ended_at = {now}`, string(state), string(result.Outcome), string(data))
	}
	return err
}

// conclude ends a running job, or queues it again if it is known to have sent nothing and a retry may succeed.
func (q *Queue) conclude(ctx context.Context, tx *sql.Tx, c claim, attempts int, result storedResult) error {
	if !result.Retryable() || attempts >= mostAttempts {
		return q.end(ctx, tx, c, Done, result)
	}
	_, err := q.update(ctx, tx, c, `state = 'waiting', committer = NULL, until = {now} + $3`, min(firstPause<<attempts/2, longestPause).Milliseconds())
	return err
}

func expired(site string) storedResult {
	return stopped(site, report.Skipped, report.Expired, "the job's time was up before anything was sent")
}
