// Package outline shows a page to an agent as short lines of text, with a ref for each control.
// All that comes from the page is in quotes, so it cannot pass for a ref or a line of ours.
//
// It is pure, and imports only page and language.
package outline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A Page is a snapshot as lines, in reading order.
type Page struct {
	frame snapshot.Frame
	lines []line
	refs  *Refs
}

// A line is a row of a table or a list, or else one text or control.
type line struct {
	items   []item
	section section
	// shape is the same for the rows of one list, and empty for any other line.
	shape [2]int
}

// An item is a control, or else a text.
type item struct {
	el   *snapshot.Element
	text string
	// kind is "heading", "alert", "status" or "".
	kind string
}

// A section is a part of the page. They are shown in this order.
type section int

const (
	dialog section = iota
	content
	surroundings
)

const (
	// A table's row is one line up to so many items, and any other repeated box up to fewer.
	mostInRow, mostInCard = 30, 10
)

// Read takes a snapshot apart. The refs of documents that are gone become those of an older page.
func Read(page *snapshot.Snapshot, refs *Refs) *Page {
	refs.keepOnly(page)
	p := &Page{frame: page.Frames[0], refs: refs}
	for i, frame := range page.Frames {
		if frame.Layout != nil {
			p.lines = append(p.lines, newReader(page, i).lines()...)
		}
	}
	slices.SortStableFunc(p.lines, func(a, b line) int { return int(a.section - b.section) })
	return p
}

// A reader finds the lines of one frame. Parts are numbered from 1.
type reader struct {
	page  *snapshot.Snapshot
	frame int
	parts []snapshot.Part
	// placed are the items in reading order, and counts has their number in each part.
	placed []placed
	counts []int
}

type placed struct {
	item
	part int
}

func newReader(page *snapshot.Snapshot, frame int) *reader {
	r := &reader{page: page, frame: frame, parts: append([]snapshot.Part{{}}, page.Frames[frame].Layout.Parts...)}
	controls := map[int]*snapshot.Element{}
	for i := range page.Elements {
		if el := &page.Elements[i]; el.Frame == frame && el.Part != 0 && el.Role != "iframe" && (!el.Shunned || !el.TakesText()) {
			r.placed, controls[el.Part] = append(r.placed, placed{item{el: el}, el.Part}), el
		}
	}
	for n, part := range r.parts {
		// A control is shown with its own words.
		inControl := r.above(n, func(at int) bool { return controls[at] != nil && (controls[at].Role != "listbox") }) != 0
		if text := strings.TrimSpace(part.Text); !isSeparator(text) && !inControl {
			r.placed = append(r.placed, placed{item{text: text}, n})
		}
	}
	slices.SortStableFunc(r.placed, func(a, b placed) int { return cmp.Compare(r.parts[a.part].Start, r.parts[b.part].Start) })
	r.dropLabels()
	r.counts = make([]int, len(r.parts))
	for _, one := range r.placed {
		for at := one.part; at != 0; at = r.parts[at].Parent {
			r.counts[at]++
		}
	}
	return r
}

// dropLabels leaves out each text that only repeats the name of the field beside it.
func (r *reader) dropLabels() {
	var kept []placed
	for i, one := range r.placed {
		names := func(field placed) bool {
			return field.el != nil && field.el.HasValue() && bare(field.el.Label()) == bare(one.text)
		}
		// A link for help may stand between the two.
		if one.el != nil || r.above(one.part, r.has("label", "th")) == 0 || !slices.ContainsFunc(r.placed[max(0, i-1):min(len(r.placed), i+3)], names) {
			kept = append(kept, one)
		}
	}
	r.placed = kept
}

// bare returns a label without the signs that a style adds to it.
func bare(label string) string { return strings.Trim(snapshot.WithoutIcons(label), " *:") }

// isSeparator holds for a text that only parts others, or is empty. A tick, a dash or a currency's sign may be data.
func isSeparator(text string) bool { return strings.Trim(text, " /|›»·•.,()") == "" }

// above returns the nearest part, from this one outwards, that passes a test, or 0.
func (r *reader) above(part int, test func(int) bool) int {
	for part != 0 && !test(part) {
		part = r.parts[part].Parent
	}
	return part
}

func (r *reader) has(roles ...string) func(int) bool {
	return func(part int) bool {
		return slices.ContainsFunc(strings.Fields(r.parts[part].Roles), func(role string) bool { return slices.Contains(roles, role) })
	}
}

// rowOf returns the outermost box around a part that is repeated and small enough for one line, or 0.
func (r *reader) rowOf(part int) (row int) {
	for at := part; at != 0 && r.counts[at] <= mostInRow; at = r.parts[at].Parent {
		if r.has("tr", "row")(at) || r.parts[at].Repeats && r.counts[at] <= mostInCard && (row == 0 || !r.has("tr", "row", "li", "listitem")(row)) {
			row = at
		}
	}
	return row
}

func (r *reader) lines() (all []line) {
	last := 0
	for _, one := range r.placed {
		switch {
		case r.above(one.part, r.has("alert")) != 0:
			one.kind = "alert"
		case r.above(one.part, r.has("status", "output")) != 0:
			one.kind = "status"
		case r.above(one.part, r.has("h1", "h2", "h3", "h4", "h5", "h6", "heading", "legend", "caption")) != 0:
			one.kind = "heading"
		}
		row := r.rowOf(one.part)
		if row == 0 || row != last {
			all = append(all, line{section: r.sectionOf(one)})
		}
		if last = row; row != 0 {
			all[len(all)-1].shape = [2]int{r.frame, r.parts[row].Parent}
		}
		all[len(all)-1].items = append(all[len(all)-1].items, one.item)
	}
	return all
}

func (r *reader) sectionOf(one placed) section {
	around := r.above(one.part, r.has("dialog", "alertdialog", "main", "article", "form", "header", "banner", "nav", "navigation", "aside", "complementary", "footer", "contentinfo"))
	switch {
	case r.above(one.part, r.has("dialog", "alertdialog")) != 0:
		return dialog
	case around == 0, one.kind == "alert", r.above(one.part, r.has("main", "article")) != 0, r.has("form")(around):
		return content
	}
	return surroundings
}
