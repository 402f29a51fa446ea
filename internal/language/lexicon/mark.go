package lexicon

import (
	"slices"
	"strings"
)

// A mark is a meaning that counts only by where its word stands, so no label names it.
type mark uint8

const (
	earlier   mark = 1 << iota // previously, ago
	before                     // the same at the end of a clause or beside a time, and a preposition elsewhere
	temporary                  // as said of a password
	choose                     // to set, to create
	tenseless                  // a "sent" that is spelt like "send" or "will send"
)

var markNames = map[string]mark{"earlier": earlier, "before": before, "temporary": temporary, "choose": choose, "tenseless": tenseless}

func marked(hits []hit, m mark) bool {
	return slices.ContainsFunc(hits, func(h hit) bool { return h.mark&m != 0 })
}

// datesBack reports whether the sentence puts a sending or a request at an earlier time. Where
// "already" is also the mark of the past, only this tells "was already sent" from "has been sent".
func (s sentence) datesBack() bool {
	var opening []hit // "Earlier, we sent…"
	for _, clause := range s.clauses {
		c := meaningOf(clause)
		if c.Any(sent|request) || c.Has(done|Send) || c.Has(done|Email|Link) {
			if marked(opening, earlier|before) || s.saysEarlier(clause) {
				return true
			}
		}
		if opening = nil; c&^(retry|timeUnit) == 0 {
			opening = clause
		}
	}
	return false
}

func (s sentence) saysEarlier(clause []hit) bool {
	c := meaningOf(clause)
	timed := c.Any(timeUnit) && !c.Any(valid|aside|check|Waiting)
	for i, h := range clause {
		// Two spaces part one clause from the next.
		rest := s.folded[h.end-s.start:]
		last := rest == "" || strings.HasPrefix(rest, " ")
		if h.mark&earlier == 0 && (h.mark&before == 0 || !last && !timed) {
			continue
		}
		// "The address that you registered earlier" dates something else.
		if !slices.ContainsFunc(neighbours(clause, i), func(n hit) bool { return n.concept.Any(enter|found|SignUp) && gapBetween(n, h) <= 0 }) {
			return true
		}
	}
	return false
}

// onlyTenseless reports whether the sentence has words for "sent", and each could as well announce the sending.
func (s sentence) onlyTenseless() bool {
	hits := slices.Concat(s.clauses...)
	return marked(hits, tenseless) && !slices.ContainsFunc(hits, func(h hit) bool {
		return h.concept.Any(sent|done) && !slices.ContainsFunc(hits, func(other hit) bool { return other.mark&tenseless != 0 && other.overlaps(h) })
	})
}

// neighbours returns the hits of the nearest word with a meaning on each side of a clause's hit.
func neighbours(clause []hit, i int) (near []hit) {
	for _, step := range []int{-1, 1} {
		var nearest *hit
		for j := i + step; j >= 0 && j < len(clause); j += step {
			h := &clause[j]
			if h.concept == 0 && h.mark == 0 || h.overlaps(clause[i]) {
				continue
			}
			if nearest != nil && !nearest.overlaps(*h) {
				break
			}
			near, nearest = append(near, *h), h
		}
	}
	return near
}

// gapBetween returns the number of bytes between two hits. It is 0 or less for words that touch.
func gapBetween(a, b hit) int { return max(a.start, b.start) - min(a.end, b.end) }
