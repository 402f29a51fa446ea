package change

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/account"
	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/account/wording"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// CodeFields returns a form's field for a code, or its row of boxes for one character each.
func CodeFields(page *snapshot.Snapshot, form *forms.Form) []*snapshot.Element {
	if form.Code == nil {
		return nil
	}
	const widestBox = 80
	boxes := slices.DeleteFunc(page.Members(form.Number), func(el *snapshot.Element) bool {
		return !el.TakesText() || el.Limits.MaxLength != 1 && (el.Box.Width > widestBox || el.Box.Y != form.Code.Box.Y)
	})
	if len(boxes) < 2 || !slices.Contains(boxes, form.Code) {
		return []*snapshot.Element{form.Code}
	}
	return boxes
}

// CodeForm returns the first form that asks for a code, or nil.
func CodeForm(page *snapshot.Snapshot) *forms.Form {
	for _, form := range forms.All(page, forms.Hints{}) {
		if form.Code != nil && !form.Code.Disabled && (form.Submit == nil || !lexicon.Concepts(form.Submit.Label()).Any(lexicon.Harmful)) {
			return &form
		}
	}
	return nil
}

// GiveCode tells a mask the code, whole and character by character.
func GiveCode(m *mask.Mask, code string) {
	m.Give(Code, code)
	for i, r := range []rune(code) {
		m.Give(boxPlaceholder(i), string(r))
	}
}

func boxPlaceholder(i int) string { return fmt.Sprintf("__CODE_%d__", i+1) }

// CodeEntries returns what goes into the fields for a code of this length, or nil if it does not fit them.
func CodeEntries(fields []*snapshot.Element, length int) (entries []plan.Entry) {
	if len(fields) == 1 && length > 0 {
		return []plan.Entry{{Field: fields[0], Placeholder: Code}}
	}
	for i := 0; i < length && length == len(fields); i++ {
		entries = append(entries, plan.Entry{Field: fields[i], Placeholder: boxPlaceholder(i)})
	}
	return entries
}

func isCode(placeholder string) bool { return strings.HasPrefix(placeholder, "__CODE_") }

// A prompt for a second factor has few controls. A signed-in page that speaks of one has more.
const fewControls = 12

// AsksForFactor reports whether the page is a prompt for a second factor, with a field for a code or without.
func AsksForFactor(page *snapshot.Snapshot) bool {
	return len(page.Elements) < fewControls && slices.ContainsFunc(account.Statements(page.Texts), wording.SecondFactor)
}
