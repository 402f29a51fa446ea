//go:build linux

package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"time"

	"github.com/surefoot/surefoot/internal/browser"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/jobs/client"
	"github.com/surefoot/surefoot/internal/jobs/queue"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store"
	"github.com/surefoot/surefoot/internal/store/postgres"
)

// readings is how often the worker is measured after its warm-up.
const readings = 5

// runReplays is a worker in this process, from its queue to its browser.
func (p plan) runReplays(r rig) error {
	return r.withQueue(func(kept *postgres.Store, q *queue.Queue) error { return p.replays(meter{database: r.url}, kept, q) })
}

func (p plan) replays(m meter, kept store.Store, q *queue.Queue) error {
	ctx := context.Background()
	sites := newTarget(p.sites, 1, 0)
	defer sites.close()
	c, err := client.Open(client.Config{Store: kept, Private: client.Always, Cooldown: client.DefaultCooldown, Browser: browser.Options{
		Location: os.Getenv("SUREFOOT_BROWSER"), Flags: []string{"--remote-debugging-port=0"},
	}})
	if err != nil {
		return err
	}
	defer c.Close()
	stop, err := q.Work(ctx, c.Run, 4, slog.New(slog.DiscardHandler))
	if err != nil {
		return err
	}
	defer stop()

	// The warm-up learns each site, and fills the pools and caches.
	if err := resetMany(ctx, q, sites, p.sites*4, false); err != nil {
		return err
	}
	var taken []reading
	for i := 0; ; i++ {
		r, err := m.read(i * (p.jobs / readings))
		if taken = append(taken, r); err != nil {
			return err
		} else if i == readings {
			return judgeLevel(p.out, taken)
		}
		if err := resetMany(ctx, q, sites, p.jobs/readings, true); err != nil {
			return err
		}
	}
}

// resetMany returns once the jobs have ended, each with one request at its site.
func resetMany(ctx context.Context, q *queue.Queue, sites *target, count int, replays bool) error {
	identities := map[string]string{}
	for i := range count {
		url, _ := sites.account(i)
		at, _ := site.Parse(url)
		identity := fmt.Sprintf("person.%s@%s", rand.Text(), everyIdentity)
		job, err := q.Submit(ctx, identity, queue.Request{Site: at, Identity: identity})
		if identities[job.ID] = identity; err != nil {
			return err
		}
	}
	for id, identity := range identities {
		job, err := q.Get(ctx, id)
		for ; err == nil && job.Result == nil; job, err = q.Get(ctx, id) {
			time.Sleep(250 * time.Millisecond)
		}
		if err != nil || job.Result.Outcome != report.Success || replays && job.Result.Phase != report.Replay || sites.forget(identity) != 1 {
			return errors.Join(err, fmt.Errorf("a job did not replay: %+v", job.Result))
		}
	}
	return nil
}
