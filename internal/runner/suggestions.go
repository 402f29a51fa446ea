package runner

import (
	"context"
	"slices"

	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// closeSuggestions returns the next move that may close a field's list of suggestions, or nil. A click on
// the form's heading comes first, as Escape may also empty the field or close a dialog.
func (l *loop) closeSuggestions(ctx context.Context, field *snapshot.Element) (_ *Move, err error) {
	texts := l.view.Page.BareTexts
	at := slices.IndexFunc(texts, func(text snapshot.BareText) bool { return text.Heading && text.Text == field.Heading })
	if at < 0 && field.Layer == 0 {
		at = slices.IndexFunc(texts, func(text snapshot.BareText) bool { return text.Heading })
	}
	if at >= 0 && l.firstTry("beside", field) {
		if l.view, err = l.Driver.Look(ctx, snapshot.Query{Selectors: snapshot.Selectors{XPath: texts[at].XPath}}); err != nil {
			return nil, err
		}
		for i := range l.view.Page.Elements {
			if el := &l.view.Page.Elements[i]; el.XPath == texts[at].XPath && el.Frame == field.Frame && el.Role == "generic" {
				return closing(el, script.Click), nil
			}
		}
	}
	// The list may yet close because the field has lost the focus.
	if field = l.view.Page.ByRef(field.Ref); field != nil && l.view.Patience > match.Early && l.firstTry("escape", field) {
		return closing(field, script.Press, "Escape"), nil
	}
	return nil, nil
}

func (l *loop) firstTry(way string, field *snapshot.Element) bool {
	key := way + " " + l.view.Page.URL() + " " + field.XPath
	first := !l.tried[key]
	l.tried[key] = true
	return first
}

func closing(el *snapshot.Element, method script.Method, arguments ...string) *Move {
	step := script.Step{ActionType: script.ActElement, Method: method, Arguments: arguments, Instruction: "Close the suggestions", Optional: true}
	return &Move{Action: driver.Action{Step: step, Element: el}, Unstored: true}
}
