package plan

import (
	"testing"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

type element = snapshot.Element

// resetWith returns a reset form with these controls between its field and its button.
func resetWith(button string, more ...element) *snapshot.Snapshot {
	all := append([]element{{Tag: "input", Role: "textbox", Type: "email", Name: "Email"}}, more...)
	all = append(all, element{Tag: "button", Role: "button", Name: button, Submits: true})
	for i := range all {
		all[i].Form, all[i].Heading = 1, "Forgot your password?"
	}
	return pageOf(all...)
}

func ticked(role, label string) element {
	return element{Tag: "input", Role: role, Name: label, Live: snapshot.Live{Checked: true}}
}

func TestBeforeSending(t *testing.T) {
	const stop script.Method = "stop"
	shows := func(role, text string) element { return element{Tag: "div", Role: role, Text: text} }
	dropdown := func(value string) element {
		return element{Tag: "button", Role: "combobox", Name: "Deliver by", Live: snapshot.Live{Value: value}}
	}
	outside := resetWith("Send", dropdown("SMS"))
	outside.Elements[1].Form = 0
	pressed, demanded := shows("button", "SMS"), ticked("checkbox", "Join the newsletter")
	pressed.Checked, demanded.Required = true, true
	for name, c := range map[string]struct {
		page *snapshot.Snapshot
		want script.Method
	}{
		"a newsletter":                  {resetWith("Send", ticked("checkbox", "Join the newsletter")), script.Uncheck},
		"a switch":                      {resetWith("Send", ticked("switch", "Turn off two-step sign-in")), script.Uncheck},
		"a required newsletter":         {resetWith("Send", demanded), stop},
		"the reset's own box":           {resetWith("Send", ticked("checkbox", "Email me the link")), script.Fill},
		"a box for each way":            {resetWith("Send", ticked("checkbox", "SMS"), element{Tag: "input", Role: "checkbox", Name: "Email"}), script.Check},
		"a custom dropdown":             {resetWith("Send", dropdown("Text message")), script.Select},
		"one that holds its options":    {resetWith("Send", dropdown("SMS Email SMS")), script.Select},
		"one outside the form":          {outside, script.Select},
		"one with no role":              {resetWith("Send", shows("generic", "Phone call ▾")), script.Select},
		"plain words that name a phone": {resetWith("Send", shows("generic", "Phone call")), stop},
		"one that shows email":          {resetWith("Send", dropdown("Email Email SMS")), script.Fill},
		"a read-only field":             {resetWith("Send", element{Tag: "input", Role: "combobox", Name: "Via", Live: snapshot.Live{Value: "SMS", ReadOnly: true}}), script.Select},
		"a pressed button":              {resetWith("Send", shows("button", "Email"), pressed), stop},
		"a button on offer":             {resetWith("Send", shows("button", "Email"), shows("button", "SMS")), script.Fill},
		"another way on offer":          {resetWith("Send", shows("button", "Use my phone instead")), script.Fill},
		"radios without email":          {resetWith("Send", ticked("radio", "Text message"), element{Tag: "input", Role: "radio", Name: "Call"}), stop},
		"a menu without email":          {resetWith("Send", element{Tag: "select", Role: "combobox", Live: snapshot.Live{Value: "SMS", Options: []string{"SMS"}}}), stop},
		"the only button":               {resetWith("Send SMS"), stop},
	} {
		var p Progress
		move := p.Next(c.page, match.Calm)
		if move == nil {
			t.Errorf("%s: no move", name)
			continue
		}
		if move.Refusal != "" {
			move.Method = stop
		}
		if move.Method != c.want {
			t.Errorf("%s: %+v", name, move)
		}
		if why := p.Unfinished(c.page, &c.page.Elements[len(c.page.Elements)-1]); (why == "") != (c.want == script.Fill) {
			t.Errorf("%s: to a script's press it says %q", name, why)
		}
	}
}

func TestADropdownIsTriedOnce(t *testing.T) {
	page := resetWith("Send", element{Tag: "div", Role: "combobox", Name: "Deliver by", Live: snapshot.Live{Value: "SMS"}})
	var p Progress
	p.Did(page, &script.Step{Method: script.Select}, &page.Elements[1], false)
	if move := p.Next(page, match.Calm); move == nil || move.Refusal == "" {
		t.Errorf("%+v", move)
	}
}

func TestABoxThatAStepHasSet(t *testing.T) {
	page := resetWith("Send", ticked("checkbox", "I agree to the terms"))
	for method, stops := range map[script.Method]bool{script.Check: false, script.Uncheck: true} {
		var p Progress
		p.Did(page, &script.Step{Method: method}, &page.Elements[1], false)
		if move := p.Next(page, match.Calm); move.Method == script.Uncheck || (move.Refusal != "") != stops {
			t.Errorf("after %s: %+v", method, move)
		}
	}
}
