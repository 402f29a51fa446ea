package meaning

import (
	"fmt"
	"slices"
	"strings"
)

// A Change is what it takes to make one text of another, leaving aside filler
// words, synonyms and all that Same forgives.
type Change struct {
	// Kept counts the words that both texts have.
	Kept         int
	Lost, Gained []string
	// Reordered is set when the kept words come in another order.
	Reordered bool
	// Named is set when a number, or what may be a name, came or went.
	Named bool
	// Weighty is set when a verb such as "delete" or a scope such as "all" came or went.
	Weighty bool
	// Clash says, for people, why the texts cannot mean the same. It is ""
	// if they might.
	Clash string
}

// None reports whether the texts say the same, if perhaps in other words.
func (c Change) None() bool {
	return len(c.Lost)+len(c.Gained) == 0 && !c.Reordered && c.Clash == ""
}

// Traded reports whether words were put in the place of others, and not only
// added or dropped.
func (c Change) Traded() bool {
	return len(c.Lost) > 0 && len(c.Gained) > 0
}

// Overlap returns the share of all the words that were kept, from 0 to 1.
func (c Change) Overlap() float64 {
	if c.None() {
		return 1
	}
	return float64(2*c.Kept) / float64(max(1, 2*c.Kept+len(c.Lost)+len(c.Gained)))
}

// Compare returns the change from the text was to the text is.
func Compare(was, is string) Change {
	a, b := read(was), read(is)
	if same(a, b) {
		return Change{Kept: len(a.words)}
	}
	var c Change
	var lost []word
	gained, last := gist(b.words), 0
	for _, w := range gist(a.words) {
		i := slices.IndexFunc(gained, func(other word) bool { return sameWord(w, other) })
		if i < 0 {
			lost = append(lost, w)
			continue
		}
		c.Kept++
		c.Reordered = c.Reordered || i < last
		gained, last = slices.Delete(gained, i, i+1), i
	}
	c.Lost, c.Gained = texts(lost), texts(gained)
	for _, w := range slices.Concat(lost, gained) {
		c.Named = c.Named || w.number || w.literal || w.proper
		c.Weighty = c.Weighty || deeds[w.text] || scopes[w.text]
	}
	if a.signs != b.signs && (a.signs != "" && b.signs != "" || c.Kept+len(lost)+len(gained) == 0) {
		c.Clash = fmt.Sprintf("%q is not %q", b.signs, a.signs)
	} else {
		c.Clash = clash(lost, gained)
	}
	return c
}

// gist returns the words without fillers, and with one word for each set of synonyms.
func gist(words []word) []word {
	const longestSynonym = 3
	var telling []word
	for i, w := range words {
		// The A of "Plan A" is no article.
		if !fillers[w.text] || w.literal || w.text == "a" && (w.proper || i == len(words)-1) {
			telling = append(telling, w)
		}
	}
	if len(telling) == 0 {
		telling = words
	}
	var kept []word
	for i := 0; i < len(telling); i++ {
		w, phrase, covered := telling[i], "", 0
		for n, next := range telling[i:min(i+longestSynonym, len(telling))] {
			phrase += next.text
			if first, ok := synonyms[phrase]; ok && !next.literal {
				w, covered = word{text: first}, n
			}
		}
		kept = append(kept, w)
		i += covered
	}
	return kept
}

func clash(lost, gained []word) string {
	for _, was := range lost {
		for _, is := range gained {
			if was.number && is.number || deeds[was.text] && deeds[is.text] || opposed(was.text, is.text) {
				return fmt.Sprintf("%q is not %q", is.text, was.text)
			}
		}
	}
	negates := func(w word) bool { return negations[w.text] }
	if slices.ContainsFunc(lost, negates) != slices.ContainsFunc(gained, negates) {
		return "one of them is negated"
	}
	return ""
}

// opposed reports whether two words are listed as opposites or have the shape
// of them: one stem behind two prefixes (import, export), or a deed and the
// state it leads to (follow, following).
func opposed(a, b string) bool {
	const shortestStem, longestPrefix = 4, 4
	if slices.ContainsFunc(opposites, func(set map[string]bool) bool { return set[a] && set[b] }) {
		return true
	}
	short, long := []rune(a), []rune(b)
	if len(short) > len(long) {
		short, long = long, short
	}
	stem := 0
	for stem < len(short) && short[len(short)-1-stem] == long[len(long)-1-stem] {
		stem++
	}
	if (stem >= shortestStem || stem == len(short) && stem > 2) && len(long)-stem <= longestPrefix {
		return true
	}
	ending, ok := strings.CutPrefix(string(long), strings.TrimSuffix(string(short), "e"))
	return ok && states[ending]
}

func texts(words []word) []string {
	plain := make([]string, len(words))
	for i, w := range words {
		plain[i] = w.text
	}
	return plain
}
