package heal

import (
	"fmt"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// page builds a snapshot from one line per element, such as
//
//	*button Archive | row=Invoice 7 | action=/i/7
//
// The star marks the element that matters, which is returned too. Elements
// stand one below the other, and those with one action are in one form.
func page(lines ...string) (*snapshot.Snapshot, *snapshot.Element) {
	p := &snapshot.Snapshot{Frames: []snapshot.Frame{{}, {Path: []string{"/html[1]/body[1]/iframe[1]"}}}}
	p.Elements = make([]snapshot.Element, len(lines))
	forms := map[string]int{"": 0}
	var starred *snapshot.Element
	for i, line := range lines {
		el := &p.Elements[i]
		line, star := strings.CutPrefix(line, "*")
		if star {
			starred = el
		}
		describe(el, line)
		el.Ref.Node, el.XPath = i+1, fmt.Sprintf("/html[1]/body[1]/div[%d]/%s[1]", i+1, el.Tag)
		el.Box = snapshot.Box{X: 10, Y: float64(40 * i), Width: 120, Height: 30}
		if _, ok := forms[el.Action]; !ok {
			p.Forms = append(p.Forms, snapshot.Form{Action: el.Action})
			forms[el.Action] = len(p.Forms)
		}
		el.Form = forms[el.Action]
		el.Submits = el.Form > 0 && el.Role == "button"
		p.Texts = append(p.Texts, snapshot.Text{Text: el.Heading, Heading: true})
	}
	return p, starred
}

func describe(el *snapshot.Element, line string) {
	parts := strings.Split(line, " | ")
	el.Role, el.Name, _ = strings.Cut(parts[0], " ")
	el.Tag = map[string]string{"link": "a", "button": "button", "generic": "div", "textbox": "input", "radio": "input"}[el.Role]
	if el.IsPressable() {
		el.Text = el.Name
	}
	fields := map[string]*string{
		"row": &el.Row, "under": &el.Heading, "id": &el.ID, "class": &el.Class, "name": &el.NameAttr, "type": &el.Type,
		"href": &el.Href, "action": &el.Action, "placeholder": &el.Placeholder, "in": &el.Landmark, "test": &el.TestID,
	}
	for _, part := range parts[1:] {
		switch key, value, _ := strings.Cut(part, "="); key {
		case "framed":
			el.Frame = 1
		case "shunned":
			el.Shunned = true
		default:
			*fields[key] = value
		}
	}
}

// learn returns the step that a run would store for el.
func learn(p *snapshot.Snapshot, el *snapshot.Element, commit bool) *script.Step {
	step := script.Step{Method: script.Click, Commit: commit}
	if el.TakesText() {
		step = script.Step{Method: script.Fill, Arguments: []string{script.Identity}}
	}
	step = gate.Learn(step, p, el)
	step.Rivals = Rivals(p, el, forms.ResetPurpose{})
	return &step
}

// A change is a page before and after. With no star after, the healer must
// decline, in words that include why.
type change struct {
	name          string
	before, after []string
	why           string
}

func of(lines ...string) []string { return lines }

func try(t *testing.T, commit bool, changes []change) {
	t.Helper()
	for _, tt := range changes {
		t.Run(tt.name, func(t *testing.T) {
			before, el := page(tt.before...)
			expect(t, learn(before, el, commit), tt.after, tt.why)
		})
	}
}

func expect(t *testing.T, step *script.Step, lines []string, why string) {
	t.Helper()
	after, want := page(lines...)
	got := Find(step, after, forms.ResetPurpose{})
	if got.Element != want || got.Why == "" || !strings.Contains(got.Why, why) {
		t.Errorf("got %v (%.2f, %s), want %v (%s)", got.Element, got.Score, got.Why, want, why)
	}
}
