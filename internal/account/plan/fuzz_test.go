package plan

import (
	"testing"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Whatever else an instruction says, a number that it names and the row lacks rules the element out.
func FuzzInstruction(f *testing.F) {
	f.Add("Archive", "Click the “big” button next to Ann, to go on")
	f.Add("__NAME__", "for v1.2 under a@b.test")
	f.Fuzz(func(t *testing.T, target, instruction string) {
		ClickRule(target, instruction)
		TypeRule(target, instruction)
		page := &snapshot.Snapshot{Frames: []snapshot.Frame{{}}, Elements: []snapshot.Element{{Role: "button", Name: "Archive", Row: "Invoice 1001"}}}
		if Contradicts(page, &page.Elements[0], "Archive", instruction+" invoice 1002 "+target) == "" {
			t.Error("invoice 1001 passes for 1002")
		}
	})
}
