//go:build linux

package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/queue"
	"github.com/surefoot/surefoot/internal/report"
	"github.com/surefoot/surefoot/internal/site"
	"github.com/surefoot/surefoot/internal/store/postgres"
	"github.com/surefoot/surefoot/internal/store/postgres/pgtest"
)

// runBacklog times the queue with no browser: a run only records its commit.
func (p plan) runBacklog() error {
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "fleet-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	database, err := pgtest.Start()
	if err != nil {
		return err
	}
	defer database.Close()
	url, err := database.NewDatabase()
	if err != nil {
		return err
	}
	kept, err := postgres.Open(postgres.Config{URL: url, Secret: rand.Text()})
	if err != nil {
		return err
	}
	defer kept.Close()
	fleet, err := queue.InDatabase(ctx, kept)
	if err != nil {
		return err
	}
	defer fleet.Close()
	alone, err := queue.InFolder(ctx, dir, "", 0)
	if err != nil {
		return err
	}
	defer alone.Close()
	return errors.Join(p.backlog(ctx, "PostgreSQL", fleet), p.backlog(ctx, "SQLite", alone))
}

func (p plan) backlog(ctx context.Context, name string, q *queue.Queue) error {
	var rates []float64
	for _, length := range []int{p.jobs, 20 * p.jobs} {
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
		accepted := float64(length) / time.Since(began).Seconds()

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
		rates = append(rates, float64(p.jobs)/time.Since(began).Seconds())
		stop()
		fmt.Fprintf(p.out, "%s with %d queued: accepts %.0f jobs a second, hands out and settles %.0f\n", name, length, accepted, rates[len(rates)-1])
	}
	// A queue that read its whole backlog for each job would be many times slower.
	if rates[1] < rates[0]/3 {
		return fmt.Errorf("%s slows down with its backlog", name)
	}
	return nil
}
