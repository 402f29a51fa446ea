package overlay

import (
	"math"
	"slices"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A list of suggestions begins within this many pixels of its field.
const listGap = 32

// Suggesting returns the field whose list of suggestions is the covering layer, or nil.
func Suggesting(page *snapshot.Snapshot, filled []*snapshot.Element) *snapshot.Element {
	i := slices.IndexFunc(page.Layers, func(l snapshot.Layer) bool { return l.Covering })
	if i < 0 {
		return nil
	}
	list := page.Layers[i].Box
	for _, field := range slices.Backward(filled) {
		box := field.Box
		adjoins := math.Abs(list.Y-box.Y-box.Height) <= listGap || math.Abs(box.Y-list.Y-list.Height) <= listGap
		// A banner across the page may begin there too, and is much wider.
		if adjoins && list.X < box.X+box.Width && box.X < list.X+list.Width && list.Width <= 4*box.Width {
			return field
		}
	}
	// Some libraries put the list in a box that spans the page.
	if len(filled) > 0 && slices.ContainsFunc(page.Elements, func(el snapshot.Element) bool { return el.Role == "option" && el.Layer == i+1 }) {
		return filled[len(filled)-1]
	}
	return nil
}
