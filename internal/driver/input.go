package driver

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/snapshot"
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

// send gives the input to the page. Only a native menu, a picker or a file chooser can fail to take it.
func (x execution) send(ctx context.Context, input Input) (taken bool, _ error) {
	if x.action.Step.Method == script.Fill {
		x.noteTyped()
	}
	if x.action.Step.Method == script.Upload {
		file, err := x.flow.ReadUpload(x.config.Mask.SecretsOnly().Expand(x.action.Step.Argument()))
		if err == nil {
			err = input.Upload(ctx, file)
		}
		return err == nil, err
	}
	switch x.gesture() {
	case tab.Set:
		return input.Set(ctx, x.text())
	case tab.Type:
		if x.action.Step.KeyByKey && hasKeys(x.text()) {
			x.filter.expectKeys(x.config.Mask.SecretsIn(x.text()), x.text())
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

// learnTyping marks a fill as key by key if the page listens for keys, or has missed the text that was inserted.
func (x execution) learnTyping(ctx context.Context) {
	a := x.action
	if x.gesture() == tab.Type && !a.Step.KeyByKey && hasKeys(x.text()) {
		a.Step.KeyByKey = x.flow.Fills.times(x.view.Page, a.Element) >= typeKeysAfter || a.Unlearned && x.page.ListensForKeys(ctx, a.Element)
	}
}

// hasKeys reports whether a text can be typed key by key. Enter might send the form, and Tab leaves the field.
func hasKeys(text string) bool { return text != "" && !strings.ContainsFunc(text, unicode.IsControl) }

// awaitWritable waits for a read-only field to open. It is clicked once, as some open only then.
func (x execution) awaitWritable(ctx context.Context) Result {
	el := x.action.Element
	if x.flow.clickedOpen != el.Ref {
		x.flow.clickedOpen = el.Ref
		x.filter.expect(x.action, false)
		_ = x.click(ctx, el) // the next try shows whether it has helped
		x.RestartWait()
	} else if x.view.Patience == match.Spent {
		return Result{Stop: report.Stop(report.Failed, report.ValueNotKept, "%s stays read-only", el)}
	}
	return Result{Refusal: NotReady}
}

// click makes a click that is only part of an action. It returns a tab.Refusal if none of it reached the page.
func (x execution) click(ctx context.Context, el *snapshot.Element) error {
	input, err := x.page.Aim(ctx, el, tab.Click, declines)
	if err == nil {
		err = input.Click(ctx)
	}
	// A list that opens or closes as the button goes down takes the rest of the click.
	if errors.Is(err, tab.ErrUnsure) {
		return nil
	}
	return err
}

func declines(string) bool { return false }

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
