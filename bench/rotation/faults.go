//go:build linux

package main

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

// A tally counts what the lanes have seen.
type tally struct {
	mu     sync.Mutex
	counts map[string]int
	faults []error
}

func (t *tally) add(fault error, seen ...string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, what := range seen {
		t.counts[what]++
	}
	if fault != nil {
		t.faults = append(t.faults, fault)
	}
}

// runFaults gives half of the lanes to each way.
func (p plan) runFaults() error {
	t, lanes := &tally{counts: map[string]int{}}, max(2, p.parallel)
	var group errgroup.Group
	for i := range lanes {
		group.Go(func() error {
			l, err := p.newLane([]string{"mail", "sign-in"}[i%2])
			if err != nil {
				return err
			}
			defer l.close()
			whole, err := l.learn()
			for number := i; number < p.count && err == nil; number += lanes {
				if fault := l.killOnce(number, whole, t); fault != nil {
					t.add(fmt.Errorf("kill %d of seed %d, by %s: %w", number, p.seed, l.via, fault))
				}
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for _, what := range slices.Sorted(maps.Keys(t.counts)) {
		fmt.Fprintf(p.out, "%4d  %s\n", t.counts[what], what)
	}
	fmt.Fprintf(p.out, "%d kills with seed %d, %d faults\n", p.count, p.seed, len(t.faults))
	return errors.Join(t.faults...)
}

// learn makes a rotation that learns the site's scripts, and returns how long a second one takes.
func (l *lane) learn() (whole time.Duration, _ error) {
	for range 2 {
		a, err := l.newAccount(1)
		if err != nil {
			return 0, err
		}
		began := time.Now()
		if _, err := l.rotate(a, moment{}); err != nil {
			return 0, err
		}
		whole = time.Since(began)
	}
	return whole, nil
}

// mostMisses bounds the rotations in a row that end before their kill.
const mostMisses = 20

// killOnce kills one rotation, checks the vault, and finishes the rotation. One account in three has a duplicate entry.
func (l *lane) killOnce(number int, whole time.Duration, t *tally) error {
	random := rand.New(rand.NewPCG(l.seed, uint64(number)))
	for range mostMisses {
		a, err := l.newAccount(1 + random.IntN(3)/2)
		if err != nil {
			return err
		}
		at := chooseMoment(random, aims[number%len(aims)], a.entries, whole)
		if killed, err := l.rotate(a, at); err != nil {
			return err
		} else if !killed {
			t.add(nil, "rotations that ended before their kill, and were replaced")
			continue
		}
		state, err := l.state(a)
		if err != nil {
			return fmt.Errorf("killed %s: %w", at.aim, err)
		}
		t.add(nil, "killed "+string(at.aim), "killed in a rotation by "+l.via, "state after the kill: "+string(state))
		if staged, _ := filepath.Glob(filepath.Join(filepath.Dir(a.vault), "*"+stagedSuffix)); len(staged) > 0 {
			t.add(nil, "killed within a write, whose file was left")
		}
		before := l.site.Counts().RefusedSignIns
		if err := l.finish(a); err != nil {
			return fmt.Errorf("killed %s (%s): %w", at.aim, state, err)
		}
		t.add(nil, fmt.Sprintf("second runs with %d refused sign-ins", l.site.Counts().RefusedSignIns-before))
		return nil
	}
	return errors.New("no rotation lasted until its kill")
}
