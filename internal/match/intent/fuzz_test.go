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

// Whatever else an instruction says, a number that it names and the row lacks rules the element out.
func FuzzInstruction(f *testing.F) {
	f.Add("Archive", "Click the “big” button next to Ann, to go on")
	f.Add("__NAME__", "for v1.2 under a@b.test")
	f.Fuzz(func(t *testing.T, target, instruction string) {
		intent.ClickRule(target, instruction)
		intent.TypeRule(target, instruction, true)
		page := &snapshot.Snapshot{Frames: []snapshot.Frame{{}}, Elements: []snapshot.Element{{Role: "button", Name: "Archive", Row: "Invoice 1001"}}}
		if intent.Contradicts(page, &page.Elements[0], "Archive", instruction+" invoice 1002 "+target) == "" {
			t.Error("invoice 1001 passes for 1002")
		}
	})
}
