package driver

import (
	"cmp"
	"context"
	"slices"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/mask"
)

// gesture returns the kind of input that the page's guard is to expect.
func (x execution) gesture() tab.Gesture {
	method, el := x.action.Step.Method, x.action.Element
	// A native menu or date picker takes no typing.
	picker := slices.Contains([]string{"date", "time", "datetime-local", "month", "week"}, el.Type)
	switch {
	case method == script.Select, method == script.Fill && picker:
		return tab.Set
	case method == script.Fill:
		return tab.Type
	case method == script.Press:
		return tab.Key
	case method == script.Hover:
		return tab.Hover
	case x.submits || el.Submits:
		return tab.Submit
	}
	return tab.Click
}

// send gives the input to the page. Only a native menu or picker can fail to take it.
func (x execution) send(ctx context.Context, input Input) (taken bool, _ error) {
	if x.action.Step.Method == script.Fill {
		x.noteTyped()
	}
	switch x.gesture() {
	case tab.Set:
		return input.Set(ctx, x.text())
	case tab.Type:
		if x.flow.Fills.times(x.view.Page, x.action.Element) >= typeKeysAfter {
			return true, input.TypeKeys(ctx, x.text())
		}
		return true, input.Insert(ctx, x.text())
	case tab.Key:
		return true, input.Press(ctx, x.text())
	case tab.Hover:
		return true, input.Hover(ctx)
	}
	return true, input.Click(ctx)
}

// noteTyped is called before text is typed. Whatever goes into a field for a password or a code is a secret from then on.
func (x execution) noteTyped() {
	step := x.action.Step
	_, fromPlaybook := x.flow.Texts[step.Argument()]
	switch {
	case script.HasIdentity(step):
		x.noteIdentityGiven()
	case fromPlaybook || mask.TakesSecret(x.action.Element):
		x.config.Mask.AddSecret(cmp.Or(script.Placeholder.FindString(step.Argument()), "__SECRET__"), x.text())
		fallthrough
	case script.Placeholder.MatchString(step.Argument()):
		x.config.Hosts.given.Store(true)
	}
}

// text returns what the step really types.
func (x execution) text() string {
	argument := x.action.Step.Argument()
	if text, ok := x.flow.Texts[argument]; ok {
		return text
	}
	return x.config.Mask.Expand(argument)
}
