package lexicon

import (
	"strconv"
	"strings"
	"time"
)

// delay returns the span of time that the sentence names, such as "2 minutes
// 30 seconds", or 0. A number in words is not read, except for "an hour" and its like.
func (s sentence) delay() (total time.Duration) {
	var seen Concept
	for _, clause := range s.clauses {
		for _, h := range clause {
			unit := h.concept & timeUnit
			if unit == 0 {
				continue
			}
			// Smaller units have lower bits. A unit that is no smaller starts another span.
			if seen != 0 && unit >= seen {
				return total
			}
			if n := s.countOf(h); n > 0 {
				total += time.Duration(n) * unitLengths[unit]
				seen = unit
			}
		}
	}
	return total
}

var unitLengths = map[Concept]time.Duration{seconds: time.Second, minutes: time.Minute, hours: time.Hour}

// countOf returns the number beside a unit. Most languages put it first; Swahili, for one, puts it last.
func (s sentence) countOf(unit hit) int {
	before := strings.Fields(s.folded[:unit.start-s.start])
	after := strings.Fields(s.folded[unit.end-s.start:])
	var beside []string
	if len(before) > 0 {
		beside = append(beside, before[len(before)-1])
	}
	// The second word after it is the next one when the unit matched as a stem.
	beside = append(beside, after[:min(2, len(after))]...)
	for _, word := range beside {
		if n, err := strconv.ParseUint(word, 10, 16); err == nil {
			return int(n)
		}
	}
	if unit.concept.Any(single) {
		return 1
	}
	return 0
}
