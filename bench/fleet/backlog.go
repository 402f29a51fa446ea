//go:build linux

package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/jobs/queue"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store/postgres"
)

// runBacklog times the queue with no browser: a run only records its commit.
func (p plan) runBacklog(r rig) error {
	ctx := context.Background()
	alone, err := queue.InFolder(ctx, r.scratch, "", 0)
	if err != nil {
		return err
	}
	defer alone.Close()
	return r.withQueue(func(_ *postgres.Store, fleet *queue.Queue) error {
		return errors.Join(p.backlog(ctx, "PostgreSQL", fleet), p.backlog(ctx, "SQLite", alone))
	})
}

func (p plan) backlog(ctx context.Context, name string, q *queue.Queue) error {
	var accepted, settled []float64
	for round, length := range []int{p.jobs, 20 * p.jobs} {
		began := time.Now()
		var callers errgroup.Group
		callers.SetLimit(8)
		for i := range length {
			callers.Go(func() error {
				_, err := q.Submit(ctx, rand.Text(), queue.Request{Site: site.Site{Key: fmt.Sprint("site", i%p.sites)}, Identity: "me"})
				return err
			})
		}
		if err := callers.Wait(); err != nil {
			return err
		}
		accepted = append(accepted, float64(length)/time.Since(began).Seconds())

		var ran atomic.Int64
		enough := make(chan struct{})
		began = time.Now()
		stop, err := q.Work(ctx, func(ctx context.Context, job engine.Job) (report.Result, error) {
			if ran.Add(1) == int64(p.jobs) {
				close(enough)
			}
			return report.Result{Outcome: report.Success, Committed: true}, job.OnCommit(ctx, "run")
		}, p.sites, slog.New(slog.DiscardHandler))
		if err != nil {
			return err
		}
		<-enough
		settled = append(settled, float64(p.jobs)/time.Since(began).Seconds())
		stop()
		fmt.Fprintf(p.out, "%s with %d queued: accepts %.0f jobs a second, hands out and settles %.0f\n", name, length, accepted[round], settled[round])
	}
	// A queue that read its whole backlog for each job would be many times slower.
	if accepted[1] < accepted[0]/3 || settled[1] < settled[0]/3 {
		return fmt.Errorf("%s slows down with its backlog", name)
	}
	return nil
}
