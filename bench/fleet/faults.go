//go:build linux

package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	random "math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// A plan says how large a run is.
type plan struct {
	jobs, sites, workers, faults int
	seed                         uint64
	lease                        time.Duration
	out                          io.Writer
}

// A fleet is a server that takes jobs, its workers, their database, and the sites.
type fleet struct {
	plan
	rig
	target *target
	caller caller
	// members are the server, and then the workers.
	members []*member
	done    map[string]int
}

// The faults. Each ten of a run have them all, in an order that the seed decides.
const (
	killWorker  = "workers killed"
	killBrowser = "browsers killed"
	freeze      = "workers frozen past their lease"
	restart     = "PostgreSQL crashes"
	killServer  = "servers killed"
)

func (p plan) runFaults(r rig) (err error) {
	f := &fleet{plan: p, rig: r, target: newTarget(p.sites, 4, 300*time.Millisecond), done: map[string]int{}}
	defer f.target.close()
	log, err := os.CreateTemp("", "fleet-*.log")
	if err != nil {
		return err
	}
	defer func() {
		for _, m := range f.members {
			m.kill()
		}
		if log.Close(); err != nil {
			err = fmt.Errorf("%w\nthe fleet's log is %s", err, log.Name())
		} else {
			_ = os.Remove(log.Name())
		}
	}()
	if err := f.launch(log); err != nil {
		return err
	}

	// Far more than a loaded machine needs. What has not ended by then is lost.
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute+time.Duration(p.jobs)*3*time.Second)
	defer cancel()
	began, troubled := time.Now(), make(chan error, 1)
	go func() { troubled <- f.trouble(ctx) }()
	jobs, err := f.caller.resetAll(ctx, f.target, p.jobs)
	cancel()
	err = errors.Join(err, <-troubled)
	fmt.Fprintf(p.out, "%d jobs, %d sites, %d workers, seed %d, in %s\nfaults: %s\n", p.jobs, p.sites, p.workers, p.seed, time.Since(began).Round(time.Second), listed(f.done))
	return errors.Join(err, f.judge(jobs, log.Name()))
}

func (f *fleet) launch(log *os.File) (err error) {
	address, err := freeAddress()
	if err != nil {
		return err
	}
	f.caller = caller{url: "http://" + address.String() + "/api/resets", token: rand.Text()}
	env := slices.DeleteFunc(os.Environ(), func(pair string) bool {
		return strings.HasPrefix(pair, "SUREFOOT_") && !strings.HasPrefix(pair, "SUREFOOT_BROWSER=")
	})
	env = append(env, "SUREFOOT_DATABASE="+f.url, "SUREFOOT_SECRET="+rand.Text(), "SUREFOOT_RESETS_TOKEN="+f.caller.token,
		"SUREFOOT_COOLDOWN=0s", "SUREFOOT_LEASE="+f.lease.String(), "TMPDIR="+f.scratch)
	for i := range f.workers + 1 {
		m := &member{args: []string{"worker", "--allow-private", "--runs", "2"}, env: slices.Clip(env), log: log}
		if i == 0 {
			m.args = []string{"serve", "--listen", address.String(), "--queue-runs", "0"}
		}
		m.args = append(m.args, "--data", filepath.Join(f.scratch, fmt.Sprint(i)))
		f.members, err = append(f.members, m), errors.Join(err, m.start())
	}
	return err
}

// trouble makes the faults, spread over the run by the sites' count of visits, and restarts what has died.
func (f *fleet) trouble(ctx context.Context) (err error) {
	dice := random.New(random.NewPCG(f.seed, 0))
	var kinds []string
	for made := 0; err == nil && ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
		for _, m := range f.members {
			err = errors.Join(err, m.revive())
		}
		if made == f.faults || int(f.target.visits.Load())*(f.faults+1) < (made+1)*f.jobs*4/5 {
			continue
		}
		if len(kinds) == 0 {
			kinds = []string{killWorker, killBrowser, freeze, restart, killServer, killWorker, killBrowser, killWorker, killBrowser, killWorker}
			kinds = kinds[:min(len(kinds), f.faults-made)]
			dice.Shuffle(len(kinds), func(i, j int) { kinds[i], kinds[j] = kinds[j], kinds[i] })
		}
		time.Sleep(time.Duration(dice.IntN(400)) * time.Millisecond)
		err = errors.Join(err, f.strike(kinds[0], dice))
		kinds, made = kinds[1:], made+1
	}
	return err
}

func (f *fleet) strike(kind string, dice *random.Rand) error {
	workers := f.members[1:]
	chosen := dice.IntN(len(workers))
	f.done[kind]++
	switch worker := workers[chosen]; kind {
	case killWorker:
		worker.kill()
	case killServer:
		f.members[0].kill()
	case killBrowser:
		if !slices.ContainsFunc(slices.Concat(workers[chosen:], workers[:chosen]), (*member).killBrowser) {
			f.done[kind]--
		}
	case freeze:
		// It wakes in the middle of a job that another has taken over.
		_ = worker.cmd.Process.Signal(syscall.SIGSTOP)
		time.Sleep(2 * f.lease)
		_ = worker.cmd.Process.Signal(syscall.SIGCONT)
	case restart:
		f.database.Crash()
		time.Sleep(time.Duration(dice.Int64N(int64(f.lease) * 3 / 2)))
		return f.database.Resume()
	}
	return nil
}
