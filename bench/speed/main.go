// Speed runs the same flows through surefoot, its peers and the floor, in turns
// and with one browser binary. It fails if a target is missed, or if an entrant
// does not deliver exactly one request for each reset.
//
// `make speed` builds the entrants and runs it in this folder.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/browser"
)

var (
	onlyRaces    = flag.String("races", "", "only these of ready, process, rate, memory and vault, with commas between")
	onlyFlows    = flag.String("flows", "", "only these of plain, app, plain-40ms, app-40ms, large, huge, django, devise, flask_security and vault")
	onlyEntrants = flag.String("entrants", "", "only the entrants whose names end in one of these")
	rounds       = flag.Int("rounds", 0, "how often each entrant is measured, if not as often as each race says")
	accounts     = flag.Int("accounts", 100, "how many accounts the vault has")
)

func main() {
	flag.Parse()
	if err := meet(); err != nil {
		fmt.Fprintln(os.Stderr, "speed:", err)
		os.Exit(1)
	}
}

func chosen(list, name string) bool {
	return slices.ContainsFunc(strings.Split(list, ","), func(end string) bool { return strings.HasSuffix(name, end) })
}

func meet() error {
	path, err := browser.Find(os.Getenv("SUREFOOT_BROWSER"), false)
	if err != nil {
		return err
	}
	fmt.Println("All drive", path)
	scratch, err := os.MkdirTemp("", "surefoot-bench-")
	if err != nil {
		return err
	}
	pool := &sitePool{scratch: scratch, known: map[flow][]*site{}}
	defer pool.close()
	var failures []error
	heats, missed := 0, 0
	for _, r := range races {
		results := map[flow]figures{}
		for _, p := range r.heats {
			if !chosen(*onlyRaces, r.name) || !chosen(*onlyFlows, p.flow.name) {
				continue
			}
			heats++
			if p.flow.isLab() && !hasLab() {
				fmt.Printf("\n%s is skipped, as ../shared/lab is missing\n", p.flow.title)
				continue
			}
			// A heat that fails does not keep the others from being measured.
			all, err := hold(r, p, pool, path)
			if err != nil {
				failures = append(failures, fmt.Errorf("%s, %s: %w", r.name, p.flow.name, err))
				continue
			}
			results[p.flow] = all
			missed += judge(targetsOf(r.name, p.flow, results))
		}
	}
	if heats == 0 {
		return fmt.Errorf("no race fits -races %q and -flows %q", *onlyRaces, *onlyFlows)
	}
	if missed > 0 {
		failures = append(failures, fmt.Errorf("targets missed: %d", missed))
	}
	return errors.Join(failures...)
}

// hold runs one heat, and prints its figures.
func hold(r race, p plan, pool *sitePool, path string) (figures, error) {
	h, began := &heat{flow: p.flow, rounds: p.rounds, pool: pool}, time.Now()
	if *rounds > 0 {
		h.rounds = *rounds
	}
	h.entrants = slices.DeleteFunc(allEntrants(path, pool.scratch, p.flow), func(e entrant) bool {
		return !chosen(*onlyEntrants, e.name) || slices.Contains(r.absent, e.name) || !p.flow.admits(e.name)
	})
	if len(h.entrants) == 0 {
		return nil, nil
	}
	all, err := r.run(h)
	if err != nil {
		return nil, err
	}
	fmt.Printf("\n%s. %s, %d rounds in %.0f s\n", h.flow.title, r.title, h.rounds, time.Since(began).Seconds())
	all.show(h.entrants)
	return all, nil
}
