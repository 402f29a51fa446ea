package value

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// anyWord stands for a word before a value that is part of the record, and no label.
const anyWord = "*"

// A finder says where one value stands with the elements of a page.
type finder struct {
	Value
	// cells are the page's blocks of text that have the value, the longest first. All texts are folded.
	cells []string
	// onPage is set if any text or field has the value.
	onPage bool
}

func newFinder(page *snapshot.Snapshot, v Value) finder {
	f := finder{Value: Value{v.Placeholder, compare.Fold(v.Text)}}
	for _, text := range page.Texts {
		if cell := compare.Fold(text.Text); len(offsets(cell, f.Text)) > 0 {
			f.cells = append(f.cells, cell)
		}
	}
	slices.SortFunc(f.cells, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	f.cells = slices.Compact(f.cells)
	f.onPage = len(f.cells) > 0 || slices.ContainsFunc(page.Elements, func(el snapshot.Element) bool { return StandsIn(el.Value, v.Text) })
	return f
}

// places returns all at which the value stands with the element.
func (f finder) places(el *snapshot.Element) (all []script.Place) {
	name := compare.Fold(cmp.Or(el.Label(), el.Text))
	// A cell's name is the head of its column.
	if el.Role == "text" && compare.Fold(el.Text) == f.Text {
		name = f.Text
	}
	for _, part := range [][2]string{{"name", name}, {"row", compare.Fold(el.Row)}, {"heading", compare.Fold(el.Heading)}} {
		in, text := part[0], part[1]
		for _, start := range offsets(text, f.Text) {
			from, to := f.cellAround(text, start, name)
			if in != "row" {
				from, to = 0, len(text)
			}
			end := start + len(f.Text)
			next, _ := utf8.DecodeRuneInString(strings.TrimPrefix(text[end:to], " "))
			all = append(all, script.Place{
				Placeholder: f.Placeholder, In: in, Before: lastWord(text[from:start]), Ends: !inWord(next), Last: end == to,
				NumbersBefore: len(number.FindAllString(text[:start], -1)), NumbersAfter: len(number.FindAllString(text[end:], -1)),
			})
		}
	}
	return all
}

// cellAround returns the bounds, in a row's text, of the cell that has the value at start. A row leaves out the element's own name.
func (f finder) cellAround(row string, start int, name string) (from, to int) {
	for _, whole := range f.cells {
		for _, cell := range []string{whole, strings.TrimSuffix(whole, " "+name), strings.TrimPrefix(whole, name+" ")} {
			for _, inCell := range offsets(cell, f.Text) {
				if from = start - inCell; from >= 0 && strings.HasPrefix(row[from:], cell) {
					return from, from + len(cell)
				}
			}
		}
	}
	return 0, len(row)
}

func lastWord(text string) string {
	words := strings.Fields(text)
	if len(words) == 0 {
		return ""
	}
	return words[len(words)-1]
}

// fits reports whether the value stands in a live place as it did in the learned one.
func (f finder) fits(learned, live script.Place) bool {
	switch {
	case live.In != learned.In, learned.Ends && !live.Ends, learned.Last && !live.Last:
		return false
	case learned.Before != anyWord && learned.Before != live.Before:
		return false
	case isNumber(f.Text) && (learned.Before == "" || learned.Before == anyWord):
		// Only its column tells a bare number from the row's others. That is counted from the nearer end.
		if learned.NumbersBefore > learned.NumbersAfter {
			return live.NumbersAfter == learned.NumbersAfter
		}
		return live.NumbersBefore == learned.NumbersBefore
	}
	return true
}

// Choose returns the page with only the elements that all the values stand with, each in its learned place if it has one.
// An element that is in no row goes by all of its page.
func Choose(page *snapshot.Snapshot, values []Value, learned []script.Place) *snapshot.Snapshot {
	for _, v := range values {
		f := newFinder(page, v)
		i := slices.IndexFunc(learned, func(p script.Place) bool { return p.Placeholder == v.Placeholder })
		page = page.Filter(func(el *snapshot.Element) bool {
			places := f.places(el)
			if i < 0 {
				return len(places) > 0 || el.Row == "" && f.onPage
			}
			return slices.ContainsFunc(places, func(live script.Place) bool { return f.fits(learned[i], live) })
		})
	}
	return page
}

// Learn returns where each value stands with the element that the words have found.
func Learn(page *snapshot.Snapshot, el *snapshot.Element, values []Value, words string) (learned []script.Place) {
	said := compare.Words(script.Placeholder.ReplaceAllString(words, " "))
	for _, v := range values {
		places := newFinder(page, v).places(el)
		if len(places) == 0 {
			continue
		}
		isSaid := func(p script.Place) bool { return slices.Contains(said, strings.Join(compare.Words(p.Before), "")) }
		place := places[max(0, slices.IndexFunc(places, isSaid))]
		if place.Before != "" && !isSaid(place) && !isLabel(page, place.Before) {
			place.Before = anyWord
		}
		learned = append(learned, place)
	}
	return learned
}

// isLabel reports whether a word is only a sign, or stands in several rows.
func isLabel(page *snapshot.Snapshot, word string) bool {
	rows := 0
	for i := 0; i < len(page.Texts) && rows < leastRows; i++ {
		if strings.Contains(" "+compare.Fold(page.Texts[i].Text), " "+word) {
			rows++
		}
	}
	return rows >= leastRows && !number.MatchString(word) || !strings.ContainsFunc(word, inWord)
}

// Two records may share a word by chance.
const leastRows = 3
