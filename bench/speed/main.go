// Speed runs the same flows through surefoot, its peers and the floor, in turns
// and with one browser binary. It fails if a target is missed, or if an entrant
// does not deliver exactly one request for each reset.
//
// `make bench` builds the entrants and runs it in this folder.
package main

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/browser"
)

var (
	onlyRaces    = flag.String("races", "", "only these of ready, process, rate and memory, with commas between")
	onlyFlows    = flag.String("flows", "", "only these of plain, app and large")
	onlyEntrants = flag.String("entrants", "", "only the entrants whose names end in one of these")
	rounds       = flag.Int("rounds", 0, "how often each entrant is measured, if not as often as each race says")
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
	heats, missed := 0, 0
	for _, r := range races {
		for _, f := range r.flows {
			if !chosen(*onlyRaces, r.name) || !chosen(*onlyFlows, string(f)) {
				continue
			}
			n, err := hold(r, f, path)
			if err != nil {
				return fmt.Errorf("%s, %s: %w", r.name, f, err)
			}
			heats, missed = heats+1, missed+n
		}
	}
	switch {
	case heats == 0:
		return fmt.Errorf("no race fits -races %q and -flows %q", *onlyRaces, *onlyFlows)
	case missed > 0:
		return fmt.Errorf("targets missed: %d", missed)
	}
	return nil
}

// hold runs one heat, and returns how many targets it missed.
func hold(r race, f flow, path string) (int, error) {
	scratch, err := os.MkdirTemp("", "surefoot-bench-")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(scratch)
	h := &heat{flow: f, rounds: r.rounds}
	if *rounds > 0 {
		h.rounds = *rounds
	}
	h.entrants = slices.DeleteFunc(allEntrants(path, scratch), func(e entrant) bool {
		return !chosen(*onlyEntrants, e.name) || slices.Contains(r.absent, e.name) || e.name == hasty && f != large || e.name == newcomer && f != plain
	})
	if len(h.entrants) == 0 {
		return 0, nil
	}
	defer func() {
		for _, s := range h.sites {
			s.close()
		}
	}()
	if err := h.teach(); err != nil {
		return 0, err
	}
	all, err := r.run(h)
	if err != nil {
		return 0, err
	}
	return show(r, h, all), nil
}
