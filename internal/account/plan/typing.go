package plan

import (
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// preferences are the marks of a field for the identity, the best first.
var preferences = []func(*snapshot.Element) bool{
	func(el *snapshot.Element) bool { return el.Type == "email" },
	nameHolds("email"),
	func(el *snapshot.Element) bool { return slices.Contains(strings.Fields(el.Autocomplete), "email") },
	nameHolds("username"),
	nameHolds("login"),
	emptyText,
	func(el *snapshot.Element) bool { return el.Type == "tel" },
}

func nameHolds(part string) func(*snapshot.Element) bool {
	return func(el *snapshot.Element) bool { return strings.Contains(strings.ToLower(el.NameAttr), part) }
}

func emptyText(el *snapshot.Element) bool { return el.Value == "" && el.Type != "tel" }

// ToType finds the field for a text. The button is the one that the flow presses next, or nil.
func ToType(page *snapshot.Snapshot, text, instruction string, button *snapshot.Element) Pick {
	identity := strings.Contains(text, script.Identity)
	// What is typed says nothing of its field, but the name of a placeholder does.
	if script.Placeholder.FindString(text) == text && !identity {
		instruction, text = instruction+" "+strings.ToLower(strings.ReplaceAll(text, "_", " ")), ""
	}
	said, meant := readInstruction(instruction, compare.Words(text)), lexicon.Concepts(instruction)
	fields := ownFields(page, button, meant)
	// The identity never goes into a password field, and other text only if the instruction says so.
	fields = slices.DeleteFunc(fields, func(el *snapshot.Element) bool {
		return el.Type == "password" && (identity || !meant.Has(lexicon.Password) && labelScore(el, said) == 0)
	})
	if !identity || len(fields) > 1 && slices.ContainsFunc(fields, func(el *snapshot.Element) bool { return el.Form != fields[0].Form }) {
		fields = bestNamed(fields, said)
	}
	if named := slices.Concat(said.names, said.place, said.subject); !identity && len(named) > 0 {
		fields = slices.DeleteFunc(fields, func(el *snapshot.Element) bool {
			around := compare.Words(contextOf(el) + " " + el.NameAttr + " " + el.Placeholder + " " + el.Type)
			return !slices.ContainsFunc(named, func(word string) bool { return among(around, word) })
		})
	}
	if len(fields) == 0 {
		return Pick{Miss: report.NotFound, Why: "the flow's form has no field for this text"}
	}
	if slices.ContainsFunc(fields, func(el *snapshot.Element) bool { return el.Form != fields[0].Form }) {
		form := forms.FindRecovery(page, forms.Hints{})
		if form == nil || !identity {
			return Pick{Miss: report.Ambiguous, Why: "several forms have a field that fits; let the instruction name it"}
		}
		return Pick{Element: form.Identity[0]}
	}
	// Of two fields for one text, as where an address is repeated, the empty one is meant.
	if empty := slices.DeleteFunc(slices.Clone(fields), func(el *snapshot.Element) bool { return text != "" && el.Value == text || el.Value == "•" }); len(empty) > 0 {
		fields = empty
	}
	order := preferences
	if !identity && !strings.Contains(text, "@") {
		order = []func(*snapshot.Element) bool{emptyText}
	}
	exact := button != nil && button.Form == fields[0].Form
	for _, prefers := range order {
		if i := slices.IndexFunc(fields, prefers); i >= 0 {
			return Pick{Element: fields[i], Exact: exact}
		}
	}
	if len(fields) == 1 {
		return Pick{Element: fields[0], Exact: exact}
	}
	return Pick{Miss: report.Ambiguous, Why: "no field of the form is empty; let the instruction name one"}
}

// ownFields returns the fields of the button's form, or else of all forms that are not plainly for something else.
func ownFields(page *snapshot.Snapshot, button *snapshot.Element, meant lexicon.Concept) []*snapshot.Element {
	var all, own []*snapshot.Element
	aside := map[int]bool{}
	for _, form := range forms.All(page, forms.Hints{}) {
		aside[form.Number] = form.Purpose == forms.Search && !meant.Has(lexicon.Search) || form.Purpose == forms.Newsletter && !meant.Has(lexicon.Newsletter)
	}
	for i := range page.Elements {
		el := &page.Elements[i]
		if !el.TakesText() || el.Disabled || el.ReadOnly || el.Shunned {
			continue
		}
		if button != nil && el.Form == button.Form {
			own = append(own, el)
		} else if !aside[el.Form] {
			all = append(all, el)
		}
	}
	if len(own) > 0 {
		return own
	}
	return all
}

// bestNamed returns the fields that share the most words with the instruction.
func bestNamed(fields []*snapshot.Element, said instruction) (best []*snapshot.Element) {
	top := -1
	for _, el := range fields {
		if score := 2*labelScore(el, said) + said.score(compare.Words(el.Row+" "+el.Heading)); score > top {
			best, top = []*snapshot.Element{el}, score
		} else if score == top {
			best = append(best, el)
		}
	}
	return best
}

func labelScore(el *snapshot.Element, said instruction) int {
	return said.score(compare.Words(el.Label() + " " + el.NameAttr + " " + el.Placeholder))
}
