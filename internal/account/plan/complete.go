package plan

import (
	"fmt"
	"slices"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match/overlay"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// complete returns the next move that fills in and sends a form. The identity
// comes last, so that it is not typed into a form that cannot be finished.
func (p *Progress) complete(page *snapshot.Snapshot, form *forms.Form) *Move {
	if move := p.beforeSending(page, form.Number, form.Submit); move != nil {
		return move
	}
	for _, el := range form.Wanted {
		if move := p.supply(page, el, form.ValueName(el)); move != nil {
			return move
		}
	}
	for i, field := range form.Identity {
		// On the first page it is typed even over itself, or the script would not hold it.
		filled := field.Value == script.Identity && (p.typed || len(p.submits) > 0 || i > 0)
		// An empty field that is read-only opens when it has the focus. That is how pages fend off autofill.
		if !filled && (!field.ReadOnly || field.Value == "") && !field.Disabled {
			return &Move{Method: script.Fill, Element: field, Argument: script.Identity, Instruction: "Type the identity"}
		}
	}
	switch {
	case form.Submit != nil:
		return click(form.Submit)
	case len(form.Identity) > 0:
		return &Move{Method: script.Press, Element: form.Identity[0], Argument: "Enter", Instruction: "Press Enter"}
	}
	return nil
}

func click(el *snapshot.Element) *Move {
	return &Move{Method: script.Click, Element: el, Instruction: fmt.Sprintf("Click %q", el.Label())}
}

// supply returns the move that gives a wanted field its value, or nil if it has one.
// Known is the value's name on any site, if it has one.
func (p *Progress) supply(page *snapshot.Snapshot, el *snapshot.Element, known string) *Move {
	// What a dropdown shows beside its empty input may be only a prompt, until a choice is made.
	chosen := el.Shown != "" && (p.tried[overlay.Key(page, el)] || emailRank(el.Shown) > 0)
	if chosen || el.IsChoice() && el.Checked || !el.IsChoice() && el.Value != "" {
		return nil
	}
	for _, name := range append([]string{known}, mask.ValueNames(el)...) {
		if !slices.Contains(p.Values, name) {
			continue
		}
		move := &Move{Method: script.Fill, Element: el, Argument: mask.Placeholder(name), Instruction: fmt.Sprintf("Fill in %q", el.Label())}
		if el.Tag == "select" || el.Role == "combobox" && (el.ReadOnly || el.Shown != "") {
			move.Method = script.Select
		} else if el.IsChoice() {
			move.Method, move.Argument = script.Check, ""
		}
		return move
	}
	return &Move{Element: el, Wanted: true, Value: known}
}
