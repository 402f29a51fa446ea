package queue

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/google/uuid"

	"github.com/surefoot/surefoot/internal/flow/report"
)

// A State is how far a job has come.
type State string

// The states. A job that is tried again goes back from Running to Queued.
const (
	Queued    State = "queued"
	Running   State = "running"
	Done      State = "done"
	Cancelled State = "cancelled"
)

// The two kinds of Queued in a row: behind others at its site, and handed to River.
const waiting, offered State = "waiting", "offered"

func (s State) public() State {
	if s == waiting || s == offered {
		return Queued
	}
	return s
}

// A Job is what may be known of a reset or a flow in the queue.
type Job struct {
	ID        string    `json:"id"`
	State     State     `json:"state" enum:"queued,running,done,cancelled"`
	Site      string    `json:"site"`
	Attempts  int       `json:"attempts"`
	CreatedAt time.Time `json:"createdAt"`
	ExpiresAt time.Time `json:"expiresAt"`
	EndedAt   time.Time `json:"endedAt,omitzero"`
	// Result is set once the job has ended.
	Result *report.Result `json:"result,omitempty"`

	bodyHash string
}

// The refusals of Get and Cancel.
var (
	ErrNotFound = errors.New("no job has this id; one that has ended is kept for 7 days")
	ErrBegun    = errors.New("the job has begun, so it can no longer be cancelled")
)

// Get returns a job by its id.
func (q *Queue) Get(ctx context.Context, id string) (Job, error) {
	parsed, err := uuid.Parse(id)
	if err != nil {
		return Job{}, ErrNotFound
	}
	return q.find(ctx, "id", parsed.String())
}

func (q *Queue) find(ctx context.Context, column, value string) (job Job, _ error) {
	var created, expires int64
	var ended sql.NullInt64
	var result []byte
	err := q.row(ctx, q.db, `SELECT id, state, site, attempts, created_at, expires_at, ended_at, result, body_hash FROM surefoot_resets WHERE `+column+` = $1`, value).
		Scan(&job.ID, &job.State, &job.Site, &job.Attempts, &created, &expires, &ended, &result, &job.bodyHash)
	if errors.Is(err, sql.ErrNoRows) {
		return job, ErrNotFound
	}
	job.State, job.CreatedAt, job.ExpiresAt = job.State.public(), time.UnixMilli(created).UTC(), time.UnixMilli(expires).UTC()
	if ended.Valid && err == nil {
		job.EndedAt = time.UnixMilli(ended.Int64).UTC()
		job.Result, err = q.openResult(job.ID, result)
	}
	return job, err
}

// Cancel ends a job that is queued. Cancelling it again does nothing.
func (q *Queue) Cancel(ctx context.Context, id string) (Job, error) {
	job, err := q.Get(ctx, id)
	if err == nil && job.State == Queued {
		err = q.atSite(ctx, job.Site, func(tx *sql.Tx) error {
			return q.end(ctx, tx, claim{job.ID, anyTicket, isQueued}, Cancelled, stopped(job.Site, report.Skipped, report.Cancelled, "the job was cancelled"))
		})
	}
	if err == nil {
		job, err = q.Get(ctx, id)
	}
	if err == nil && job.State != Cancelled {
		err = ErrBegun
	}
	return job, err
}

// Stats are the queue's figures for monitoring.
type Stats struct {
	Queued  int `json:"queued"`
	Running int `json:"running"`
	// OldestSeconds is the age of the oldest job that has not ended.
	OldestSeconds float64                `json:"oldestSeconds"`
	LastHour      map[report.Outcome]int `json:"lastHour"`
}

// Stats counts the jobs of all processes.
func (q *Queue) Stats(ctx context.Context) (Stats, error) {
	stats := Stats{LastHour: map[report.Outcome]int{}}
	var age int64
	err := q.row(ctx, q.db, `SELECT count(*) FILTER (WHERE state <> 'running'), count(*) FILTER (WHERE state = 'running'), coalesce({now} - min(created_at), 0)
		FROM surefoot_resets WHERE ended_at IS NULL`).Scan(&stats.Queued, &stats.Running, &age)
	if stats.OldestSeconds = float64(age) / 1000; err != nil {
		return stats, err
	}
	outcome, count := report.Outcome(""), 0
	return stats, q.each(ctx, `SELECT outcome, count(*) FROM surefoot_resets WHERE ended_at > {now} - 3600000 GROUP BY outcome`,
		[]any{&outcome, &count}, func() { stats.LastHour[outcome] = count })
}
