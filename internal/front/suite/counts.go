package suite

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/report"
)

// Counts are the numbers of decisions of each kind.
type Counts struct {
	Hits    int                 `json:"hits"`
	Misses  map[report.Miss]int `json:"misses,omitempty"`
	Refused int                 `json:"refused,omitempty"`
	// Healed counts the heals that were kept.
	Healed     int `json:"healed,omitempty"`
	ModelCalls int `json:"modelCalls,omitempty"`
}

func (t *Counts) count(d report.Decision) {
	switch d.Decision {
	case report.Hit:
		t.Hits++
	case report.Missed:
		t.add(Counts{Misses: map[report.Miss]int{d.Reason: 1}})
	case report.Refused:
		t.Refused++
	}
}

func (t *Counts) add(other Counts) {
	t.Hits, t.Refused, t.Healed, t.ModelCalls = t.Hits+other.Hits, t.Refused+other.Refused, t.Healed+other.Healed, t.ModelCalls+other.ModelCalls
	for reason, n := range other.Misses {
		if t.Misses == nil {
			t.Misses = map[report.Miss]int{}
		}
		t.Misses[reason] += n
	}
}

// drift returns the misses that a change of the page caused, and the number of checks that could have been such a miss.
func (t *Counts) drift() (misses, checks int) {
	for reason, n := range t.Misses {
		if reason != report.Cold {
			checks += n
		}
		if reason != report.Cold && reason != report.TTLExpired {
			misses += n
		}
	}
	return misses, checks + t.Hits
}

// spike returns a warning if this run missed far more often than the one before.
func (t *Counts) spike(before *Counts) string {
	// One or two misses are an ordinary edit, even in a small suite.
	const fewest, factor, step = 3, 2, 0.05
	misses, checks := t.drift()
	missesBefore, checksBefore := before.drift()
	now, then := float64(misses)/float64(max(checks, 1)), float64(missesBefore)/float64(max(checksBefore, 1))
	if misses < fewest || now < factor*then || now < then+step {
		return ""
	}
	return fmt.Sprintf("misses spiked to %d of %d checks, from %d of %d in the run before", misses, checks, missesBefore, checksBefore)
}

// A Summary holds the totals of a run.
type Summary struct {
	Counts
	Pruned int
	// Pending counts the heals in the cache that await review.
	Pending  int
	Warnings []string
}

type line struct {
	label string
	n     int
}

func (s *Summary) lines() []line {
	lines := []line{{"hits", s.Hits}}
	for _, reason := range slices.SortedFunc(maps.Keys(s.Misses), func(a, b report.Miss) int {
		return cmp.Or(s.Misses[b]-s.Misses[a], cmp.Compare(a, b))
	}) {
		lines = append(lines, line{"miss: " + string(reason), s.Misses[reason]})
	}
	for _, l := range []line{
		{"healed", s.Healed}, {"refused", s.Refused}, {"model calls", s.ModelCalls}, {"entries pruned", s.Pruned},
		{"to review with `surefoot cache review`", s.Pending},
	} {
		if l.n > 0 {
			lines = append(lines, l)
		}
	}
	return lines
}

// String returns the summary for a terminal.
func (s *Summary) String() string {
	var text strings.Builder
	text.WriteString("surefoot\n")
	for _, l := range s.lines() {
		fmt.Fprintf(&text, "%6d  %s\n", l.n, l.label)
	}
	for _, warning := range s.Warnings {
		fmt.Fprintf(&text, "  warning: %s\n", warning)
	}
	return text.String()
}

// markdown holds no word from a page or a test, so nothing in it needs escaping.
func (s *Summary) markdown() string {
	var text strings.Builder
	text.WriteString("\n### surefoot\n\n| | Count |\n|---|--:|\n")
	for _, l := range s.lines() {
		fmt.Fprintf(&text, "| %s | %d |\n", l.label, l.n)
	}
	for _, warning := range s.Warnings {
		fmt.Fprintf(&text, "\n> [!WARNING]\n> %s\n", warning)
	}
	return text.String()
}
