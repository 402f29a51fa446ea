package lexicon

import "math"

// A hit is a term found in a folded text. Its span includes the spaces that the term asks for.
type hit struct {
	concept    Concept
	start, end int
	language   language
	mark       mark
}

func (h hit) size() int { return h.end - h.start }

func (h hit) holds(other hit) bool { return h.start <= other.start && other.end <= h.end }

// overlaps ignores the one space that neighbouring words share.
func (h hit) overlaps(other hit) bool { return min(h.end, other.end)-max(h.start, other.start) > 1 }

func meaningOf(hits []hit) (c Concept) {
	for _, h := range hits {
		c |= h.concept
	}
	return c
}

// inOneLanguage keeps the hits of the language that explains most of the text, so that the
// "no" of Portuguese is not read as the "no" of Spanish. English and close runners-up count
// only for the words that this language does not know.
func inOneLanguage(hits []hit, textSize int) []hit {
	hits = without(hits, func(h, other hit) bool {
		return other.holds(h) && (other.language == h.language && other.size() > h.size() ||
			other.language == loanwords && h.language != loanwords ||
			h.language == loanwords && other.language == english && other.size() > h.size())
	})

	var score, reached [math.MaxUint8 + 1]int32
	best := int32(0)
	for _, h := range hits {
		if l := h.language; l != loanwords && int32(h.end) > reached[l] {
			score[l] += int32(h.end) - max(int32(h.start), reached[l]-1)
			reached[l] = int32(h.end)
			best = max(best, score[l])
		}
	}
	// Among this many languages, nearly any short word means something in one of them.
	const shortWord = int32(len(" four "))
	byChance := best <= shortWord && textSize > 4*int(best)
	leads := func(l language) bool {
		return l == loanwords || score[l] == best && (l == english || score[english] < best)
	}

	kept := hits[:0]
	for _, h := range hits {
		// Two thirds admits the sister languages of a text that no file quite fits.
		if h.language < firstOther || !byChance && 3*score[h.language] >= 2*best {
			kept = append(kept, h)
		}
	}
	return without(kept, func(h, other hit) bool {
		if other.language == loanwords || !leads(other.language) {
			return false
		}
		if h.language == loanwords {
			return other.holds(h)
		}
		return !leads(h.language) && other.overlaps(h)
	})
}

// without removes, in place, each hit that a hit nearby overrules.
func without(hits []hit, overruled func(h, other hit) bool) []hit {
	var room [64]bool
	drop := room[:0]
	first := 0
	for _, h := range hits {
		for hits[first].end <= h.start {
			first++
		}
		out := false
		for j := first; j < len(hits) && hits[j].start < h.end && !out; j++ {
			out = hits[j].end > h.start && overruled(h, hits[j])
		}
		drop = append(drop, out)
	}
	kept := hits[:0]
	for i, h := range hits {
		if !drop[i] {
			kept = append(kept, h)
		}
	}
	return kept
}
