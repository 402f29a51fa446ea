package main

import (
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	// abreast is how many resets run at a time in the race for throughput, and laps how many each of them does in a round.
	abreast, laps = 4, 6
	// breath lets a browser finish opening a page, or tearing down the last one, before a clock starts.
	breath = 150 * time.Millisecond
)

// A heat is one race on one flow.
type heat struct {
	entrants []entrant
	flow     flow
	rounds   int
	sites    []*site
}

// A race gives each entrant's figure in each round.
type race struct {
	name, title string
	flows       []flow
	rounds      int
	// absent are the entrants that it does not apply to.
	absent []string
	run    func(*heat) (figures, error)
}

var races = []race{
	{"ready", "Browser and blank page ready, ms", []flow{plain, app, large}, 15, nil, ready},
	{"process", "Whole process, ms", []flow{plain, app, large}, 7, nil, process},
	{"rate", "Resets a second, 4 at a time, each in a fresh context", []flow{plain}, 5, []string{newcomer, stagehand}, rate},
	{"memory", "Peak memory of a whole process and its browser, MB", []flow{plain}, 3, []string{newcomer}, memory},
}

// inTurns measures all entrants once in each round, starting with another each time.
// The first round warms the caches of the disk and of the compilers, and is not counted.
func (h *heat) inTurns(measure func(entrant, *site) (float64, error)) (figures, error) {
	all := figures{}
	for round := range h.rounds + 1 {
		first := round % len(h.entrants)
		for _, e := range slices.Concat(h.entrants[first:], h.entrants[:first]) {
			s := h.sites[0]
			if e.name == newcomer {
				s = h.addSite()
			}
			figure, err := measure(e, s)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", e.name, err)
			}
			if round > 0 {
				all[e.name] = append(all[e.name], figure)
			}
		}
	}
	return all, nil
}

func (h *heat) addSite() *site {
	s := newSite(h.flow)
	h.sites = append(h.sites, s)
	return s
}

// teach adds a site, and fills the caches of those who keep one.
func (h *heat) teach() error {
	s := h.addSite()
	for _, e := range h.entrants {
		if e.name == surefoot || e.name == stagehand {
			if err := s.expect(1, func() error { return e.once(s.url, true, func(int) {}) }); err != nil {
				return fmt.Errorf("%s, learning: %w", e.name, err)
			}
		}
	}
	return nil
}

// withResidents is inTurns for entrants that keep their browsers.
func (h *heat) withResidents(measure func(*resident, *site) (float64, error)) (figures, error) {
	residents := map[string]*resident{}
	for _, e := range h.entrants {
		r, err := e.start()
		if err != nil {
			return nil, err
		}
		defer r.stop()
		residents[e.name] = r
	}
	return h.inTurns(func(e entrant, s *site) (float64, error) { return measure(residents[e.name], s) })
}

func ready(h *heat) (figures, error) {
	return h.withResidents(func(r *resident, s *site) (float64, error) {
		var took time.Duration
		err := s.expect(1, func() (err error) {
			took, err = r.reset(0, s.url, breath)
			return err
		})
		return took.Seconds() * 1000, err
	})
}

func process(h *heat) (figures, error) {
	return h.inTurns(func(e entrant, s *site) (float64, error) {
		time.Sleep(breath)
		began := time.Now()
		err := s.expect(1, func() error { return e.once(s.url, false, func(int) {}) })
		return time.Since(began).Seconds() * 1000, err
	})
}

func rate(h *heat) (figures, error) {
	for len(h.sites) < abreast {
		if err := h.teach(); err != nil {
			return nil, err
		}
	}
	return h.withResidents(func(r *resident, _ *site) (float64, error) {
		time.Sleep(breath)
		began := time.Now()
		var slots errgroup.Group
		for slot, s := range h.sites {
			slots.Go(func() error {
				return s.expect(laps, func() (err error) {
					for lap := 0; lap < laps && err == nil; lap++ {
						_, err = r.reset(slot, s.url, 0)
					}
					return err
				})
			})
		}
		err := slots.Wait()
		return abreast * laps / time.Since(began).Seconds(), err
	})
}

func memory(h *heat) (figures, error) {
	return h.inTurns(func(e entrant, s *site) (float64, error) {
		var peak func() (float64, error)
		err := s.expect(1, func() error { return e.once(s.url, false, func(pid int) { peak = watchMemory(pid) }) })
		if err != nil {
			return 0, err
		}
		return peak()
	})
}
