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
	pool     *sitePool
}

// A race gives each entrant's figure in each round.
type race struct {
	name, title string
	heats       []plan
	// absent are the entrants that it does not apply to.
	absent []string
	run    func(*heat) (figures, error)
}

// A plan gives a flow as many rounds as keep all races together to about twenty minutes.
type plan struct {
	flow   flow
	rounds int
}

var races = []race{
	{"ready", "Browser and blank page ready, ms", []plan{
		{plain, 15}, {app, 3}, {distantPlain, 2}, {distantApp, 2}, {large, 7}, {huge, 1},
		// The apps' own time for a reset varies by more than the entrants differ.
		{django, 9}, {devise, 9}, {flaskSecurity, 21},
	}, nil, ready},
	{"process", "Whole process, ms", []plan{{plain, 5}, {app, 1}, {large, 2}, {huge, 1}}, nil, process},
	{"rate", "Resets a second, 4 at a time, each in a fresh context", []plan{{plain, 3}}, []string{newcomer, stagehand}, rate},
	{"memory", "Peak memory of a whole process and its browser, MB", []plan{{plain, 1}, {huge, 1}}, []string{newcomer}, memory},
	{"vault", "Whole process, 4 rotations at a time, s", []plan{{vault, 1}}, nil, rotations},
}

// A first contact has no target, and takes as long as all other entrants together.
const newcomerRounds = 3

// inTurns measures all entrants once in each round, starting with another each time.
// The first round warms the caches of the disk and of the compilers, and is not counted.
func (h *heat) inTurns(measure func(e entrant, counted bool) (float64, error)) (figures, error) {
	all := figures{}
	for round := range h.rounds + 1 {
		first := round % len(h.entrants)
		for _, e := range slices.Concat(h.entrants[first:], h.entrants[:first]) {
			if e.name == newcomer && round > newcomerRounds {
				continue
			}
			figure, err := measure(e, round > 0)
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

// atSites is inTurns for resets. It gives each entrant a site that it has learned, and the newcomer a new one.
func (h *heat) atSites(measure func(entrant, *site) (float64, error)) (figures, error) {
	known, err := h.teach(h.flow, 0)
	warmUp := known
	if err == nil && h.flow == huge {
		// A round on this page is too long to throw away.
		warmUp, err = h.teach(plain, 0)
	}
	if err != nil {
		return nil, err
	}
	return h.inTurns(func(e entrant, counted bool) (float64, error) {
		switch {
		case e.name == newcomer:
			unknown, err := newSite(h.flow)
			if err != nil {
				return 0, err
			}
			// It stays open, or a later site could get its port, and with that its script.
			h.pool.unknown = append(h.pool.unknown, unknown)
			return measure(e, unknown)
		case counted:
			return measure(e, known)
		}
		return measure(e, warmUp)
	})
}

// teach returns a flow's site of that number, once it is in the caches of those who keep one.
func (h *heat) teach(f flow, number int) (*site, error) {
	s, err := h.pool.site(f, number)
	if err != nil {
		return nil, err
	}
	for _, e := range h.entrants {
		if (e.name == surefoot || e.name == stagehand) && !slices.Contains(s.learnedBy, e.name) {
			if err := s.expect(1, func() error { return e.once(s.url, true, func(int) {}) }); err != nil {
				return nil, fmt.Errorf("%s, learning: %w", e.name, err)
			}
			s.learnedBy = append(s.learnedBy, e.name)
		}
	}
	return s, nil
}

// withResidents runs a heat while all entrants keep their browsers.
func (h *heat) withResidents(run func(residents map[string]*resident) (figures, error)) (figures, error) {
	residents := map[string]*resident{}
	for _, e := range h.entrants {
		r, err := e.start()
		if err != nil {
			return nil, err
		}
		defer r.stop()
		residents[e.name] = r
	}
	return run(residents)
}

func ready(h *heat) (figures, error) {
	return h.withResidents(func(residents map[string]*resident) (figures, error) {
		return h.atSites(func(e entrant, s *site) (float64, error) {
			var took time.Duration
			err := s.expect(1, func() (err error) {
				took, err = residents[e.name].reset(0, s.url, breath)
				return err
			})
			return took.Seconds() * 1000, err
		})
	})
}

func process(h *heat) (figures, error) {
	return h.atSites(func(e entrant, s *site) (float64, error) {
		time.Sleep(breath)
		began := time.Now()
		err := s.expect(1, func() error { return e.once(s.url, false, func(int) {}) })
		return time.Since(began).Seconds() * 1000, err
	})
}

func rate(h *heat) (figures, error) {
	var sites [abreast]*site
	for i := range sites {
		var err error
		if sites[i], err = h.teach(h.flow, i); err != nil {
			return nil, err
		}
	}
	return h.withResidents(func(residents map[string]*resident) (figures, error) {
		return h.inTurns(func(e entrant, counted bool) (float64, error) {
			each := laps
			if !counted {
				each = 2
			}
			time.Sleep(breath)
			began := time.Now()
			var slots errgroup.Group
			for slot, s := range sites {
				slots.Go(func() error {
					return s.expect(each, func() (err error) {
						for lap := 0; lap < each && err == nil; lap++ {
							_, err = residents[e.name].reset(slot, s.url, 0)
						}
						return err
					})
				})
			}
			err := slots.Wait()
			return float64(abreast*each) / time.Since(began).Seconds(), err
		})
	})
}

func memory(h *heat) (figures, error) {
	return h.atSites(func(e entrant, s *site) (float64, error) {
		var peak func() (float64, error)
		err := s.expect(1, func() error { return e.once(s.url, false, func(pid int) { peak = watchMemory(pid) }) })
		if err != nil {
			return 0, err
		}
		return peak()
	})
}
