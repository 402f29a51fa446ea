//go:build linux

package main

import (
	"context"
	"crypto/rand"
	"os"

	"github.com/surefoot/surefoot/internal/jobs/queue"
	"github.com/surefoot/surefoot/internal/store"
	"github.com/surefoot/surefoot/internal/store/postgres"
	"github.com/surefoot/surefoot/internal/store/postgres/pgtest"
)

// A rig is what every run starts from: a scratch folder, and an empty database on a server of its own.
type rig struct {
	scratch  string
	database *pgtest.Server
	url      string
}

func onRig(run func(rig) error) (err error) {
	var r rig
	if r.scratch, err = os.MkdirTemp("", "fleet-"); err != nil {
		return err
	}
	defer os.RemoveAll(r.scratch)
	if r.database, err = pgtest.Start(); err != nil {
		return err
	}
	defer r.database.Close()
	if r.url, err = r.database.NewDatabase(); err != nil {
		return err
	}
	return run(r)
}

// withQueue opens the database's store and queue in this process.
func (r rig) withQueue(run func(*postgres.Store, *queue.Queue) error) error {
	evidence, err := store.Open(r.scratch)
	if err != nil {
		return err
	}
	kept, err := postgres.Open(postgres.Config{URL: r.url, Secret: rand.Text(), Evidence: evidence})
	if err != nil {
		return err
	}
	defer kept.Close()
	q, err := queue.InDatabase(context.Background(), kept)
	if err != nil {
		return err
	}
	defer q.Close()
	return run(kept, q)
}
