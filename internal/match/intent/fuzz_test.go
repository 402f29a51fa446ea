package intent_test

import (
	"slices"
	"testing"

	"github.com/surefoot/surefoot/internal/match/intent"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// An intent picks an element that stands where it says, or says why not. The order of the page decides nothing.
func FuzzIntent(f *testing.F) {
	f.Add("the Archive button for invoice 1002", "Archive", "Invoice 10021")
	f.Add("+ next to plan A", "×", "ann@a.test")
	f.Add("保存", "Don't log in", "")
	f.Fuzz(func(t *testing.T, text, name, row string) {
		if len(text+name+row) > 400 {
			return
		}
		elements := append(slices.Clone(page), &snapshot.Element{Role: "button", Name: name, Row: row})
		pick := intent.Resolve(text, elements, false)
		slices.Reverse(elements)
		el, other := pick.Element, intent.Resolve(text, elements, false).Element
		switch {
		case (el == nil) != (pick.Miss != "" && pick.Why != ""), el != nil && !intent.Holds(text, el):
			t.Errorf("got %+v", pick)
		case el != other && (el == nil || other == nil || el.Href == "" || el.Href != other.Href):
			t.Errorf("got %v, and from the other end %v", el, other)
		}
	})
}
