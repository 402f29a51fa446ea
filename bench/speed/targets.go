package main

import (
	"fmt"
	"slices"
)

// figures holds what each entrant measured in each round.
type figures map[string][]float64

func (f figures) quartile(name string, n int) float64 {
	sorted := slices.Sorted(slices.Values(f[name]))
	at := float64((len(sorted)-1)*n) / 4
	low := int(at)
	return sorted[low] + (at-float64(low))*(sorted[min(low+1, len(sorted)-1)]-sorted[low])
}

func (f figures) median(name string) float64 { return f.quartile(name, 2) }

// A target bounds one entrant's median as a multiple of another's.
type target struct {
	words    string
	who, of  string
	multiple float64
}

// targetsOf returns what must hold in a heat. Each multiple is an upper bound.
func targetsOf(race string, f flow) []target {
	switch race {
	case "rate":
		return []target{{"1.5 times Playwright's rate", playwright, surefoot, 1 / 1.5}}
	case "memory":
		return []target{{"less than Playwright", surefoot, playwright, 1}}
	}
	var targets []target
	for _, peer := range []string{playwright, hasty, puppeteer, stagehand} {
		targets = append(targets, target{"ahead of " + peer, surefoot, peer, 1})
	}
	for _, peer := range []string{chromedp, rod} {
		targets = append(targets, target{"within 1.25 times " + peer, surefoot, peer, 1.25})
	}
	if f != plain {
		return targets
	}
	targets = append(targets, target{"first contact within 2 times a replay", newcomer, surefoot, 2})
	if race == "process" {
		return append(targets, target{"3 times as fast as Playwright", surefoot, playwright, 1.0 / 3})
	}
	return append(targets, target{"2 times as fast as Playwright", surefoot, playwright, 1.0 / 2}, target{"within 1.5 times the floor", surefoot, floor, 1.5})
}

// show prints a heat's figures and targets, and returns how many of those it missed.
func show(r race, h *heat, all figures) (missed int) {
	fmt.Printf("\n%s. %s, %d rounds\n", flowTitles[h.flow], r.title, h.rounds)
	for _, e := range h.entrants {
		fmt.Printf("  %-30s %7.1f   quartiles %7.1f to %7.1f", e.name, all.median(e.name), all.quartile(e.name, 1), all.quartile(e.name, 3))
		if all[surefoot] != nil {
			fmt.Printf("   %5.2f times surefoot's", all.median(e.name)/all.median(surefoot))
		}
		fmt.Println()
	}
	for _, t := range targetsOf(r.name, h.flow) {
		if all[t.who] == nil || all[t.of] == nil {
			continue
		}
		verdict := "holds "
		if all.median(t.who) >= t.multiple*all.median(t.of) {
			verdict = "MISSED"
			missed++
		}
		fmt.Printf("  %s %s\n", verdict, t.words)
	}
	return missed
}
