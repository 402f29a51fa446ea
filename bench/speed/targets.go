package main

import (
	"fmt"
	"math"
	"slices"
)

// figures holds what each entrant measured in each round.
type figures map[string][]float64

func (f figures) quartile(name string, n int) float64 {
	if len(f[name]) == 0 {
		return math.NaN()
	}
	sorted := slices.Sorted(slices.Values(f[name]))
	at := float64((len(sorted)-1)*n) / 4
	low := int(at)
	return sorted[low] + (at-float64(low))*(sorted[min(low+1, len(sorted)-1)]-sorted[low])
}

func (f figures) median(name string) float64 { return f.quartile(name, 2) }

func (f figures) show(entrants []entrant) {
	for _, e := range entrants {
		fmt.Printf("  %-30s %7.1f   quartiles %7.1f to %7.1f", e.name, f.median(e.name), f.quartile(e.name, 1), f.quartile(e.name, 3))
		if f[surefoot] != nil {
			fmt.Printf("   %5.2f times surefoot's", f.ratio(e.name, surefoot))
		}
		fmt.Println()
	}
}

// ratio divides one entrant's median by another's. Like all that follows from it, it is NaN unless both ran.
func (f figures) ratio(who, of string) float64 { return f.median(who) / f.median(of) }

// A target is a measured ratio, and whether that is within its bound.
type target struct {
	words string
	ratio float64
	holds bool
}

func atLeast(bound float64, words string, ratio float64) target {
	return target{fmt.Sprintf("at least %v times %s", bound, words), ratio, ratio >= bound}
}

func atMost(bound float64, words string, ratio float64) target {
	return target{fmt.Sprintf("at most %v times %s", bound, words), ratio, ratio <= bound}
}

func (f figures) aheadOfPeers() (targets []target) {
	for _, peer := range []string{playwright, hasty, blocking, puppeteer, stagehand, chromedp, rod} {
		ratio := f.ratio(peer, surefoot)
		targets = append(targets, target{"ahead of " + peer, ratio, ratio > 1})
	}
	return targets
}

// targetsOf returns what must hold after a heat. The results are those of the race so far.
func targetsOf(race string, f flow, results map[flow]figures) []target {
	const asFast = "as fast as Playwright"
	all := results[f]
	lead, overFloor := all.ratio(playwright, surefoot), all.ratio(surefoot, floor)
	switch {
	case race == "rate":
		return []target{atLeast(1.75, "Playwright's rate", 1/lead)}
	case race == "memory" && f == huge:
		return []target{{"less than Playwright", 1 / lead, lead > 1}}
	case race == "ready" && f == plain:
		return []target{atLeast(2.5, asFast, lead), atMost(1.4, "the floor", overFloor)}
	case race == "process" && f == plain:
		return []target{atLeast(3.4, asFast, lead)}
	case f == large:
		return append(all.aheadOfPeers(), atMost(3, "the floor", overFloor))
	case f == huge:
		return append(all.aheadOfPeers(), atMost(10, "our time on 5,000 elements", all.median(surefoot)/results[large].median(surefoot)))
	case f.isLab():
		return append(all.aheadOfPeers(), atLeast(1.5, asFast+" in the median of the three apps", medianLabLead(results)))
	case f == vault:
		return []target{atLeast(1.5, asFast, lead)}
	}
	return nil
}

func medianLabLead(results map[flow]figures) float64 {
	var leads []float64
	for _, f := range []flow{django, devise, flaskSecurity} {
		leads = append(leads, results[f].ratio(playwright, surefoot))
	}
	if slices.ContainsFunc(leads, math.IsNaN) {
		return math.NaN()
	}
	slices.Sort(leads)
	return leads[len(leads)/2]
}

// judge prints the targets that were measured, and returns how many of them are missed.
func judge(targets []target) (missed int) {
	for _, t := range targets {
		if math.IsNaN(t.ratio) {
			continue
		}
		verdict := "holds "
		if !t.holds {
			verdict = "MISSED"
			missed++
		}
		fmt.Printf("  %s %s: %.2f\n", verdict, t.words, t.ratio)
	}
	return missed
}
