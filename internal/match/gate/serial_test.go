package gate

import (
	"fmt"
	"testing"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

func TestAComponentsSerialNumberIsNoPartOfAField(t *testing.T) {
	// The selectors find the first field.
	page := func(host string, names ...string) *snapshot.Snapshot {
		page := &snapshot.Snapshot{Frames: []snapshot.Frame{{}}}
		for i, name := range names {
			el := element{Role: "textbox", Name: "Email", NameAttr: name, XPath: fmt.Sprintf("/%s[%d]/input[1]", host, i+1)}
			el.Ref.Node = i + 1
			page.Elements = append(page.Elements, el)
		}
		page.Elements[0].Matches = []snapshot.SelectorKind{snapshot.ByXPath}
		return page
	}
	for name, c := range map[string]struct {
		was, is *snapshot.Snapshot
		hit     bool
	}{
		"renumbered":               {page("x-field", "x-field-2"), page("x-field", "x-field-0"), true},
		"named by the page":        {page("x-field", "guest-mail-2"), page("x-field", "guest-mail-0"), false},
		"its twin took its place":  {page("x-field", "x-field-0", "x-field-1"), page("x-field", "x-field-1"), false},
		"a twin was put before it": {page("x-field", "x-field-0"), page("x-field", "x-field-1", "x-field-0"), false},
	} {
		step := Learn(script.Step{Method: script.Fill}, c.was, &c.was.Elements[0])
		if got := (Gate{}).Check(&step, c.is); (got.Miss == "") != c.hit {
			t.Errorf("%s: got miss %q", name, got.Miss)
		}
	}
}
