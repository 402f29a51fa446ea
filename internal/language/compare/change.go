package compare

import (
	"fmt"
	"slices"
)

// A Change is what it takes to make one text of another, leaving aside filler
// words, synonyms and all that Same forgives.
type Change struct {
	// Kept counts the words that both texts have.
	Kept         int
	Lost, Gained []string
	// Reordered is set when the kept words come in another order.
	Reordered bool
	// Respelt is set when a kept word has another spelling or ending. It may then be another word: new, news.
	Respelt bool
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
		return Change{Kept: len(a.words), Respelt: a.joined() != b.joined()}
	}
	x, y := withoutFillers(a.words), withoutFillers(b.words)
	mergedX, mergedY := mergeSynonyms(x), mergeSynonyms(y)
	c := difference(mergedX, mergedY)
	if c.Traded() && len(mergedX)+len(mergedY) < len(x)+len(y) {
		// A word put inside a known phrase hides all that the two have in common.
		if plain := difference(x, y); plain.Overlap() > c.Overlap() && c.Clash == "" {
			c = plain
		}
	}
	if a.signs != b.signs && (a.signs != "" && b.signs != "" || len(x)+len(y) == 0) {
		c.Clash = fmt.Sprintf("%q is not %q", b.signs, a.signs)
	}
	return c
}

// NamesAction reports whether text has a verb such as "delete" or "pay".
func NamesAction(text string) bool {
	return slices.ContainsFunc(read(text).words, func(w word) bool { return verbs[w.text] })
}

func difference(was, is []word) Change {
	var c Change
	var lost []word
	gained, last := slices.Clone(is), 0
	for _, w := range was {
		i := slices.IndexFunc(gained, func(other word) bool { return sameWord(w, other) })
		if i < 0 {
			lost = append(lost, w)
			continue
		}
		c.Kept++
		c.Respelt = c.Respelt || w.text != gained[i].text
		c.Reordered = c.Reordered || i < last
		gained, last = slices.Delete(gained, i, i+1), i
	}
	c.Lost, c.Gained = texts(lost), texts(gained)
	for _, w := range slices.Concat(lost, gained) {
		c.Named = c.Named || w.number || w.literal || w.proper
		c.Weighty = c.Weighty || verbs[w.text] || scopes[w.text]
	}
	c.Clash = clash(lost, gained)
	return c
}

// withoutFillers returns the words without fillers, unless there are no others.
func withoutFillers(words []word) []word {
	kept := make([]word, 0, len(words))
	for i, w := range words {
		// The A of "Plan A" is no article.
		if !fillers[w.text] || w.literal || w.text == "a" && (w.proper || i == len(words)-1) {
			kept = append(kept, w)
		}
	}
	if len(kept) == 0 {
		return words
	}
	return kept
}

// mergeSynonyms puts one word in the place of each phrase of a set of synonyms.
func mergeSynonyms(words []word) []word {
	const longestSynonym = 3
	kept := make([]word, 0, len(words))
	for i := 0; i < len(words); i++ {
		w, phrase, covered := words[i], "", 0
		for n, next := range words[i:min(i+longestSynonym, len(words))] {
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
