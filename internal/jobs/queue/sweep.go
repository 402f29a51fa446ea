package queue

import (
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"time"

	"github.com/surefoot/surefoot/internal/flow/report"
)

const (
	// keptFor is how long a job that has ended can be read, and its key is remembered.
	keptFor = 7 * 24 * time.Hour
	// sweepSize bounds one sweep's share of each kind of work. Every process sweeps.
	sweepSize = 1000
)

// keepSweeping handles expiries, retries and lost workers at intervals, until ctx ends.
func (q *Queue) keepSweeping(ctx context.Context, log *slog.Logger) {
	// After an outage every lease looks lapsed. Workers that are alive get one lease's time to renew.
	var outage time.Time
	for {
		limited, cancel := context.WithTimeout(ctx, max(q.lease, time.Minute))
		if err := q.sweep(limited, time.Since(outage) > q.lease); err != nil && ctx.Err() == nil {
			outage = time.Now()
			log.Warn("the queue cannot be reached", "error", err)
		}
		cancel()
		select {
		case <-ctx.Done():
			return
		case <-time.After(min(q.lease/4, 2*time.Second)):
		}
	}
}

// A dueJob is a row that the sweep has found.
type dueJob struct {
	claim
	site      string
	attempts  int
	committer sql.NullString
}

// A sweepRule is an SQL condition, and what to do with a job that still meets it.
type sweepRule struct {
	kind string
	do   func(context.Context, *sql.Tx, dueJob) error
}

func (q *Queue) sweep(ctx context.Context, leases bool) error {
	rules := []sweepRule{
		{isQueued + ` AND expires_at <= {now}`, func(ctx context.Context, tx *sql.Tx, s dueJob) error {
			return q.end(ctx, tx, s.claim, Done, expired(s.site))
		}},
		{`state = 'waiting' AND until > 0 AND until <= {now}`, q.requeue},
		// A worker took the ticket, and died before it took the job. The bound on the ticket leads SQLite to its index.
		{`state = 'offered' AND ticket > 0 AND NOT EXISTS (SELECT 1 FROM river_job WHERE river_job.id = ticket AND river_job.state IN ('available', 'scheduled'))`, q.requeue},
	}
	if leases {
		rules = append(rules, sweepRule{`state = 'running' AND until > 0 AND until < {now}`, q.reclaim})
	}
	for _, c := range rules {
		if err := q.applyRule(ctx, c); err != nil {
			return err
		}
	}
	_, err := q.exec(ctx, q.db, `DELETE FROM surefoot_resets WHERE id IN (SELECT id FROM surefoot_resets WHERE ended_at < {now} - $1 LIMIT $2)`,
		keptFor.Milliseconds(), sweepSize)
	if err == nil && q.scrub != "" {
		_, err = q.db.ExecContext(ctx, q.scrub)
	}
	return err
}

func (q *Queue) applyRule(ctx context.Context, c sweepRule) error {
	var due []dueJob
	s := dueJob{claim: claim{while: c.kind}}
	err := q.each(ctx, fmt.Sprintf(`SELECT id, site, ticket, attempts, committer FROM surefoot_resets WHERE ended_at IS NULL AND %s LIMIT %d`, c.kind, sweepSize),
		[]any{&s.id, &s.site, &s.ticket, &s.attempts, &s.committer}, func() { due = append(due, s) })
	for _, s := range due {
		if err == nil {
			err = q.atSite(ctx, s.site, func(tx *sql.Tx) error { return c.do(ctx, tx, s) })
		}
	}
	return err
}

func (q *Queue) requeue(ctx context.Context, tx *sql.Tx, s dueJob) error {
	_, err := q.update(ctx, tx, s.claim, `state = 'waiting', until = 0`)
	return err
}

// reclaim ends or requeues the job of a worker whose lease has run out. That worker may yet be
// running, so the row's own state decides, at the moment of the change.
func (q *Queue) reclaim(ctx context.Context, tx *sql.Tx, s dueJob) error {
	if !s.committer.Valid {
		lost := stopped(s.site, report.Failed, report.WorkerLost, "the job's worker was lost before anything was sent")
		s.while += ` AND committer IS NULL`
		return q.conclude(ctx, tx, s.claim, s.attempts, lost)
	}
	lost := stopped(s.site, report.Unconfirmed, report.WorkerLost, "the job's worker was lost after it may have sent something; the site may have acted")
	lost.RunID, lost.Committed = s.committer.String, true
	return q.end(ctx, tx, s.claim, Done, lost)
}
