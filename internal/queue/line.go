package queue

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/riverqueue/river"

	"github.com/surefoot/surefoot/internal/report"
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

// atSite changes a site's line, and in the same transaction offers the jobs whose turn that makes it.
func (q *Queue) atSite(ctx context.Context, site string, change func(*sql.Tx) error) error {
	return q.transact(ctx, func(tx *sql.Tx) error {
		_, err := q.exec(ctx, tx, `SELECT {lock}`, site)
		if err == nil {
			err = change(tx)
		}
		for err == nil {
			err = q.offer(ctx, tx, site)
		}
		if errors.Is(err, sql.ErrNoRows) {
			return nil
		}
		return err
	})
}

// offer returns sql.ErrNoRows if it is no job's turn.
func (q *Queue) offer(ctx context.Context, tx *sql.Tx, site string) error {
	var id string
	err := q.row(ctx, tx, `SELECT id FROM surefoot_resets WHERE ended_at IS NULL AND site = $1 AND state = 'waiting' AND until = 0
		AND (SELECT count(*) FROM surefoot_resets WHERE ended_at IS NULL AND site = $1 AND state IN ('offered', 'running')) < {limit}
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

// A condition is what must still be true of a row for a change to apply.
type condition string

const isQueued condition = `state IN ('waiting', 'offered')`

func heldBy(ticket int64) condition {
	return condition(fmt.Sprintf(`state = 'running' AND ticket = %d`, ticket))
}

// end stores a job's result and erases its request.
func (q *Queue) end(ctx context.Context, tx *sql.Tx, id string, state State, result report.Result, while condition) error {
	data, err := json.Marshal(result)
	if err == nil {
		_, err = q.exec(ctx, tx, `UPDATE surefoot_resets SET state = $2, outcome = $3, result = $4, sealed = NULL, ended_at = {now} WHERE id = $1 AND `+string(while),
			id, string(state), string(result.Outcome), string(data))
	}
	return err
}

// conclude ends a running job, or puts it back in line if it is known to have sent nothing and may do better.
func (q *Queue) conclude(ctx context.Context, tx *sql.Tx, id string, attempts int, result report.Result, while condition) error {
	if !result.Passing() || attempts >= mostAttempts {
		return q.end(ctx, tx, id, Done, result, while)
	}
	_, err := q.exec(ctx, tx, `UPDATE surefoot_resets SET state = 'waiting', committer = NULL, until = {now} + $2 WHERE id = $1 AND `+string(while),
		id, min(firstPause<<attempts/2, longestPause).Milliseconds())
	return err
}

func expired(site string) report.Result {
	return report.Stopped(site, report.Skipped, report.Expired, "the job's time was up before anything was sent")
}
