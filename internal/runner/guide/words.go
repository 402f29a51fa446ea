package guide

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/match/intent"
	"github.com/surefoot/surefoot/internal/match/value"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Words find the elements of a playbook's steps, with the values of one run. They read pages from Mask.Reveal.
type Words struct {
	Book  *playbook.Playbook
	Mask  *mask.Mask
	Forms intent.Forms
}

// focused finds the element that a key goes to if its step names none.
const focused = ":focus"

// values returns the run's plain ones.
func (w Words) values() (all []value.Value) {
	plain := w.Mask.Plain()
	for _, placeholder := range slices.Sorted(maps.Keys(plain)) {
		all = append(all, value.Value{Placeholder: placeholder, Text: plain[placeholder]})
	}
	return all
}

// choosers returns the values by which step i names its element. One that the step itself gives the page is none.
func (w Words) choosers(i int) []value.Value {
	said := &w.Book.Steps[i]
	return slices.DeleteFunc(w.values(), func(v value.Value) bool {
		own := strings.Contains(said.Input()+said.Value, v.Placeholder)
		return !strings.Contains(said.Words(), v.Placeholder) && (own || !strings.Contains(said.Instruction, v.Placeholder))
	})
}

// Chooses reports whether step i means another element in each run: it names it by a value, or by a position.
func (w Words) Chooses(i int) bool {
	said := &w.Book.Steps[i]
	return said.Action != playbook.Goto && said.Action != playbook.Wait && (len(w.choosers(i)) > 0 || w.counts(i))
}

// ChoosesByValue reports whether step i names its element by one of the run's values.
func (w Words) ChoosesByValue(i int) bool { return w.Chooses(i) && len(w.choosers(i)) > 0 }

// isNamedByValue reports whether step i clicks the very text of a value, such as a record's name in a list.
func (w Words) isNamedByValue(i int) bool {
	said, choosers := &w.Book.Steps[i], w.choosers(i)
	return said.Action == playbook.Click && len(choosers) == 1 && strings.Trim(said.Target, `"“”`) == choosers[0].Placeholder
}

// counts reports whether step i names its element by a position.
func (w Words) counts(i int) bool {
	said := &w.Book.Steps[i]
	return intent.NamesPosition(said.Words()) || said.Action == playbook.Click && intent.NamesPosition(said.Instruction)
}

// run says what may differ, at step i, from the run in which the steps were learned.
func (w Words) run(i int, url string) value.Run {
	r, typed := value.Run{Values: w.values(), URL: url}, false
	for j := range w.Book.Steps {
		said := &w.Book.Steps[j]
		for _, v := range w.choosers(j) {
			r.Choosers = append(r.Choosers, v.Placeholder)
		}
		switch {
		case j >= i, said.Action.OnlyLooks():
		case said.Action == playbook.Goto:
			if r.Record, typed = value.Same, false; w.Mask.SecretsOnly().Expand(said.Target) != said.Target {
				r.Record = value.Chosen
			}
		case w.Chooses(j):
			r.Record = value.Chosen
		case said.Action == playbook.Type:
			// A sign-in makes no record.
			typed = !mask.NamesSecret(said.Instruction) && w.Mask.SecretsOnly().Missing(said.Target) == ""
		case said.Commit || typed && (said.Action == playbook.Click || said.Action == playbook.Press):
			r.Record, typed = max(r.Record, value.Made), false
		}
	}
	return r
}

// of returns the target and the instruction of step i, with the values that choose its element.
func (w Words) of(i int) (target, instruction string) {
	said, only, choosers := &w.Book.Steps[i], w.Mask.SecretsOnly(), w.choosers(i)
	return value.Quote(only.Text(said.Words()), choosers), value.Quote(only.Text(said.Instruction), choosers)
}

// Find returns the element of step i. Learned says where the values that choose it must stand, and may be nil.
func (w Words) Find(page *snapshot.Snapshot, i int, learned []script.Place) intent.Pick {
	said, choosers := &w.Book.Steps[i], w.choosers(i)
	if said.Action == playbook.Press && said.Target == "" {
		return focusedIn(page)
	}
	among := value.Choose(page, choosers, learned)
	if len(among.Elements) == 0 && len(choosers) > 0 {
		return intent.Pick{Miss: report.NotFound, Why: fmt.Sprintf("no row of the page is that of %s", describe(choosers))}
	}
	pick := w.findAmong(among, i)
	if pick.Element != nil {
		pick.Element = page.ByRef(pick.Element.Ref)
	}
	return pick
}

// WithShortValues returns learned step i with placeholders for the values in its row that are too short for the mask.
// Only one that an earlier step gave the page counts, as a filter's does.
func (w Words) WithShortValues(step script.Step, i int) script.Step {
	for _, v := range w.values() {
		given := slices.ContainsFunc(w.Book.Steps[:i], func(earlier playbook.Step) bool { return strings.Contains(earlier.Input(), v.Placeholder) })
		if given && step.Element != nil && step.Element.InList() && step.Element.IsPressable() {
			step = gate.Restate(step, func(el snapshot.Element) snapshot.Element {
				el.Row = v.Replace(el.Row)
				return el
			})
		}
	}
	return step
}

// Places returns where the values that choose the element of step i stand with it.
func (w Words) Places(page *snapshot.Snapshot, i int, el *snapshot.Element) []script.Place {
	return value.Learn(page, el, w.choosers(i), w.Book.Steps[i].Words()+" "+w.Book.Steps[i].Instruction)
}

func describe(values []value.Value) string {
	var names []string
	for _, v := range values {
		names = append(names, "the value "+strings.Trim(v.Placeholder, "_"))
	}
	return strings.Join(names, " and ")
}

func (w Words) findAmong(page *snapshot.Snapshot, i int) intent.Pick {
	said := &w.Book.Steps[i]
	target, instruction := w.of(i)
	controls := page.Filter(func(el *snapshot.Element) bool { return !el.IsRead() })
	switch said.Action {
	case playbook.Type:
		var button *snapshot.Element
		if next := slices.IndexFunc(w.Book.Steps[i:], func(later playbook.Step) bool { return later.Action == playbook.Click }); next >= 0 {
			target, instruction := w.of(i + next)
			button = intent.ToClick(controls, target, instruction).Element
		}
		return intent.ToType(controls, w.Mask.SecretsOnly().Text(said.Target), instruction, button, w.Forms)
	case playbook.Click:
		if pick := intent.ToClick(controls, target, instruction); pick.Miss != report.NotFound || len(controls.Elements) == len(page.Elements) {
			return w.submitAmong(page, i, pick)
		}
	}
	var candidates []*snapshot.Element
	for j := range page.Elements {
		el := &page.Elements[j]
		if Suits(said.Action, el) {
			candidates = append(candidates, el)
		}
	}
	candidates = withoutCaptions(candidates)
	pick := intent.ToFind(page, candidates, target, instruction, said.Value)
	if el := pick.Element; said.Action == playbook.Select && (el == nil || !el.HasValue() && !el.Expands) {
		// What says that it opens comes before any other box with those words, such as a column's head.
		if stated := toDropdown(page, target, instruction, said.Value); stated.Element != nil {
			pick = stated
		}
	}
	// That a text is there holds all the more if it is there twice.
	if len(pick.Tied) > 0 && said.Action == playbook.Expect && said.Value == "" {
		pick = pick.Tied[0]
	}
	// A run's message is one line.
	if pick.Why = strings.NewReplacer(":\n  - ", ": ", "\n  - ", "; ").Replace(pick.Why); pick.Miss == report.NotFound {
		pick.Why = fmt.Sprintf("there is no %q to %s: %s", target, said.Action, pick.Why)
	}
	return pick
}

func toDropdown(page *snapshot.Snapshot, target, instruction, option string) intent.Pick {
	page = WithDropdowns(page)
	var dropdowns []*snapshot.Element
	for i := range page.Elements {
		if el := &page.Elements[i]; el.Role == "combobox" || el.Role == "listbox" {
			dropdowns = append(dropdowns, el)
		}
	}
	return intent.ToFind(page, dropdowns, target, instruction, option)
}

// WithDropdowns returns the page with each worded button that opens something as a dropdown. Its text is then its choice, and its caption names it.
func WithDropdowns(page *snapshot.Snapshot) *snapshot.Snapshot {
	page = page.Filter(func(*snapshot.Element) bool { return true })
	for i := range page.Elements {
		if el := &page.Elements[i]; el.Expands && snapshot.WithoutIcons(el.Text) != "" && !el.HasValue() && Suits(playbook.Select, el) {
			el.Role, el.Name, el.Text, el.Value = "combobox", el.AriaLabel, "", el.Text
		}
	}
	return page
}

// submitAmong settles a tie between links and the button of the form that the step before has typed into, as "Sign in" often is.
func (w Words) submitAmong(page *snapshot.Snapshot, i int, pick intent.Pick) intent.Pick {
	others := slices.DeleteFunc(slices.Clone(pick.Tied), func(one intent.Pick) bool { return one.Element.Role == "link" && gate.LeadsSomewhere(one.Element) })
	if len(others) != 1 || !others[0].Element.Submits || i == 0 || w.Book.Steps[i-1].Action != playbook.Type {
		return pick
	}
	if slices.ContainsFunc(page.Members(others[0].Element.Form), func(el *snapshot.Element) bool { return el.TakesText() && el.Value != "" }) {
		return others[0]
	}
	return pick
}

// withoutCaptions leaves out the texts that only name a field or a value. Their words mean that.
func withoutCaptions(all []*snapshot.Element) []*snapshot.Element {
	captions := map[string]bool{}
	for _, el := range all {
		if el.HasValue() || el.Role == "text" {
			captions[strings.TrimRight(el.Label(), ":* ")] = true
		}
	}
	return slices.DeleteFunc(all, func(el *snapshot.Element) bool {
		return el.Role == "text" && el.Name == "" && el.Type != "heading" && el.Text != "" && captions[strings.TrimRight(el.Text, ":* ")]
	})
}

// Suits reports whether an action can be done to an element. A text is clicked or hovered on as a plain box.
func Suits(action playbook.Action, el *snapshot.Element) bool {
	switch action {
	case playbook.Expect, playbook.Read:
		return el.Role != "iframe"
	case playbook.Click:
		return el.Role == "text"
	case playbook.Hover:
		return el.Role != "iframe" && el.Role != "region"
	}
	// As a step with a fingerprint, a select may also go to a plain button that opens a list.
	return !el.IsRead() && gate.Suits(&script.Step{Method: methods[action], Fingerprint: new(snapshot.Fingerprint)}, el)
}

func focusedIn(page *snapshot.Snapshot) intent.Pick {
	for i, el := range slices.Backward(page.Elements) {
		if slices.Contains(el.Matches, snapshot.ByCSS) && el.Role != "iframe" {
			return intent.Pick{Element: &page.Elements[i], Exact: true}
		}
	}
	return intent.Pick{Miss: report.NotFound, Why: "no control has the focus; give the step a target to press the key in"}
}
