package heal

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/match/gate"
)

// otherRow objects to an element of another row or card. Rows hold data, so no
// spelling is forgiven in them.
func (s *search) otherRow(c *candidate) string {
	was, is := c.was, c.is
	if was.sketch {
		if f := s.step.Fingerprint; f != nil && f.ContentHash != gate.Fingerprint(is.Element).ContentHash {
			return "it stands under other words"
		}
		return ""
	}
	switch {
	case s.sameRow(c), s.samePurpose(c):
		return ""
	case was.ownRow() == is.ownRow():
		return "" // the rest is the heading's to judge
	case was.ownRow() == "":
		if !s.hadNamesakes() && !s.unmoored(c) {
			return ""
		}
		return fmt.Sprintf("it belongs to %q", is.Row)
	case is.Row == "":
		// A card that lost its frame still has its words around the element.
		if within(tokens(was.Row), tokens(is.Heading+" "+is.Near)) || was.link.same(is.link) && !s.hadNamesakes() {
			return ""
		}
		return fmt.Sprintf("it is not in the row %q", was.Row)
	case c.sameRecord(), s.columnsChanged(c), s.proseChanged(c):
		return ""
	case was.link.same(is.link) && !s.hadNamesakes() && !s.step.Commit:
		return ""
	case was.link.same(is.link) && !compare.Compare(was.Row, is.Row).Traded() && !s.sharedItsTarget():
		return "" // words came or went around a link that leads to the same record
	}
	return fmt.Sprintf("it is in the row %q, not %q", is.Row, was.Row)
}

// ownRow returns the row without the heading, which the text of a card includes.
func (p *profile) ownRow() string {
	return strings.Join(strings.Fields(strings.Replace(p.Row, p.Heading, "", 1)), " ")
}

// sameRow looks past clocks and tokens, unless they name the record or were
// all that told the learned row from another, as in a list of time slots.
func (s *search) sameRow(c *candidate) bool {
	was, is := c.was.Row, c.is.Row
	if was == is {
		return true
	}
	if !slices.Equal(compare.Words(compare.Steady(was)), compare.Words(compare.Steady(is))) || gate.OtherRecord(s.step, c.is.Element, gate.Row) {
		return false
	}
	return slices.Equal(compare.Words(was), compare.Words(is)) || !slices.ContainsFunc(s.rivals, func(rival *profile) bool {
		return rival.Row != was && compare.Steady(rival.Row) == compare.Steady(was)
	})
}

// sameRecord reports whether a row's words changed, say its status, while all
// its numbers stayed and one of them is what the element sends to the site.
func (p *pair) sameRecord() bool {
	const shortestKey = 3 // shorter numbers count places and pieces
	was, is := numbers(p.was.Row), numbers(p.is.Row)
	sent := func(el *profile) []string { return numbers(el.Href + " " + el.Action + " " + el.ID + " " + el.TestID) }
	return within(was, is) && slices.ContainsFunc(was, func(n string) bool {
		return len(n) >= shortestKey && slices.Contains(sent(p.was), n) && slices.Contains(sent(p.is), n)
	}) && slices.Equal(sent(p.was), sent(p.is))
}

func numbers(text string) []string {
	return tokens(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) }), " "))
}

// proseChanged reports whether a card with no look-alikes gained a sentence and
// kept all that it said. A word or two more would make a new name.
func (s *search) proseChanged(c *candidate) bool {
	const shortestSentence = 4
	was, is := compare.Steady(c.was.Row), compare.Steady(c.is.Row)
	kept := strings.Contains(" "+is+" ", " "+was+" ")
	return kept && !gate.OtherRecord(s.step, c.is.Element, gate.Row) && len(compare.Words(is))-len(compare.Words(was)) >= shortestSentence &&
		c.anchored() && !s.hadNamesakes()
}

// columnsChanged reports whether the row gained or reordered words and so did
// all the others that were stored with it. One row that grew by itself is
// another row: "Atlas" and "Atlas (copy)".
func (s *search) columnsChanged(c *candidate) bool {
	row := tokens(c.is.Row)
	if !within(tokens(c.was.Row), row) {
		return false
	}
	if s.rebuilt == nil {
		rebuilt := s.rowsRebuilt()
		s.rebuilt = &rebuilt
	}
	return *s.rebuilt && !slices.ContainsFunc(s.rivals, func(rival *profile) bool {
		return rival.Row != c.was.Row && s.isNamesake(rival) && within(tokens(rival.Row), row)
	})
}

func (s *search) rowsRebuilt() bool {
	grown := 0
	for _, rival := range s.rivals {
		if rival.Row == "" || rival.Row == s.wanted.Row || !s.isNamesake(rival) {
			continue
		}
		words := tokens(rival.Row)
		for _, c := range s.live {
			switch {
			case !c.rename.None():
			case c.is.Row == rival.Row:
				return false
			case within(words, tokens(c.is.Row)):
				grown++
			}
		}
	}
	return grown > 0
}
