package intent

import (
	"fmt"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

const origin = "https://alder.test"

func pageOf(elements ...snapshot.Element) *snapshot.Snapshot {
	for i := range elements {
		elements[i].Ref, elements[i].XPath = snapshot.Ref{Document: 1, Node: i + 1}, fmt.Sprint("/e", i)
	}
	return &snapshot.Snapshot{Frames: []snapshot.Frame{{URL: origin + "/"}}, Elements: elements, Forms: make([]snapshot.Form, 2)}
}

// controls reads "Words" as a button, "Words>/path" as a link, and "Words|row" as a button in a row.
func controls(all ...string) (elements []snapshot.Element) {
	for _, one := range all {
		one, row, _ := strings.Cut(one, "|")
		label, path, isLink := strings.Cut(one, ">")
		el := snapshot.Element{Tag: "button", Role: "button", Name: label, Text: label, Row: row}
		if isLink {
			el.Tag, el.Role, el.Href = "a", "link", origin+path
		}
		elements = append(elements, el)
	}
	return elements
}

func TestToClick(t *testing.T) {
	for _, c := range []struct {
		target, instruction string
		offered             []string
		want                int
		miss                report.Miss
	}{
		{"save", "Click", []string{"Save draft", "Quick save", "SAVE"}, 2, ""},
		{"Save", "Click", []string{"Quick save", "Save draft"}, 1, ""},
		{"Save", "Click Save to keep the changes", []string{"Quick save"}, 0, ""},
		{"Subscribe", "Click", []string{"Unsubscribe", "Subscribers", "Do not subscribe"}, -1, report.NotFound},
		{"Edit", "Click Edit", []string{"Edit|Ann", "Edit|Bo"}, -1, report.Ambiguous},
		{"Edit", "Click Edit in Bo's row", []string{"Edit|Ann", "Edit|Bo"}, 1, ""},
		{"Edit", "Click Edit for order 12", []string{"Edit|Order 120"}, -1, report.NotFound},
		{"Edit", "Click Edit for the blue mug", []string{"Edit|Red mug"}, -1, report.NotFound},
		{"Edit", "Click Edit for bo@a.test", []string{"Edit|al.bo@a.test"}, -1, report.NotFound},
		{"Edit", "Click Edit for order 12", []string{"Edit|Order 11 $ 12"}, -1, report.NotFound},
		{"Edit", "Click Edit for order 12", []string{"Edit|Order 12-B", "Edit|Order #12"}, 1, ""},
		{"Stop", "Click Stop for staging", []string{"Stop"}, -1, report.NotFound},
		{"Pick", "Click Pick for Pro", []string{"Pick|Pro Max", "Pick|Pro"}, 1, ""},
		{"Help", "Open Help", []string{"Help>/help", "Help>/help"}, 0, ""},
	} {
		page := pageOf(controls(c.offered...)...)
		pick := ToClick(page, c.target, c.instruction)
		if pick.Miss != c.miss || c.want >= 0 && pick.Element != &page.Elements[c.want] {
			t.Errorf("%q among %q: %+v", c.instruction, c.offered, pick)
		}
	}
}

func TestToTypePrefersInOrderWithinTheFlowsForm(t *testing.T) {
	fields := []snapshot.Element{
		{Type: "tel"}, {Type: "text"}, {Type: "text", NameAttr: "user_login"}, {Type: "text", NameAttr: "Username"},
		{Type: "text", Autocomplete: "email"}, {Type: "text", NameAttr: "my_email"}, {Type: "email"},
	}
	for count := range len(fields) {
		all := append([]snapshot.Element{{Type: "email"}, {Type: "password"}}, fields[:count+1]...)
		for i := range all {
			all[i].Tag, all[i].Role, all[i].Form = "input", "textbox", min(i+1, 2)
		}
		page := pageOf(all...)
		if pick := ToType(page, script.Identity, "Type it", &snapshot.Element{Live: snapshot.Live{Form: 2}}, forms.Reader{}); pick.Element != &page.Elements[count+2] {
			t.Errorf("of %d fields: %+v", count+1, pick)
		}
	}
}

func TestToTypeStopsWhereTheNamedFieldIsMissing(t *testing.T) {
	page := pageOf(snapshot.Element{Tag: "input", Role: "textbox", Name: "Price"})
	if pick := ToType(page, "5", "Type 5 into the quantity field", nil, forms.Reader{}); pick.Miss != report.NotFound {
		t.Errorf("%+v", pick)
	}
}
