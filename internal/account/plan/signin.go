package plan

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// TowardsSignIn returns the next move on the way to a sign-in form, or nil if the page offers none yet.
func (p *Progress) TowardsSignIn(page *snapshot.Snapshot, patience match.Patience) *Move {
	if patience == match.Early {
		return nil
	}
	for _, move := range p.leads(page) {
		if move.Lead != Forgot && move.Lead != SignInHelp && (move.Lead <= SignIn || patience == match.Spent) {
			return &move
		}
	}
	if way := p.tried.Consent(page); way != nil && patience == match.Spent {
		return &Move{Method: way.Step.Method, Element: way.Element, Instruction: way.Step.Instruction, Overlay: true}
	}
	return nil
}

// SignInForm returns the form that takes the password of a sign-in, or else the first page of a sign-in over two. It may return nil.
func (p *Progress) SignInForm(page *snapshot.Snapshot) (found *forms.Form) {
	for _, form := range forms.All(page, p.Hints) {
		fields := PasswordFields(page, form.Number)
		// A dialog's form lies over the others.
		if form.Purpose == forms.SignIn && len(fields) == 1 && (found == nil || fields[0].Layer != 0) {
			found = &form
		}
	}
	return cmp.Or(found, p.firstOfTwoPages(page))
}

// OffersSignIn reports whether a page has a sign-in form, or a link to one.
func (p *Progress) OffersSignIn(page *snapshot.Snapshot) bool {
	for i := range page.Elements {
		if el := &page.Elements[i]; p.LeadOf(page, el) == SignIn && lexicon.Concepts(el.Label()).Has(lexicon.SignIn) {
			return true
		}
	}
	return p.SignInForm(page) != nil
}

// PasswordFields returns a form's fields that hide what is typed, without any trap for robots.
func PasswordFields(page *snapshot.Snapshot, form int) []*snapshot.Element {
	return slices.DeleteFunc(page.Members(form), func(el *snapshot.Element) bool { return el.Type != "password" || el.Shunned })
}

// An Entry is a field with the placeholder that belongs in it.
type Entry struct {
	Field       *snapshot.Element
	Placeholder string
}

// Fill returns the next move that fills in and sends a form with these entries. Filled are the fields that have had their text.
func (p *Progress) Fill(page *snapshot.Snapshot, form *forms.Form, entries []Entry, filled []*snapshot.Element) *Move {
	if move := p.clearBox(page.Members(form.Number)); move != nil {
		return move
	}
	for _, el := range form.Wanted {
		if slices.ContainsFunc(entries, func(entry Entry) bool { return entry.Field == el }) {
			continue
		}
		if move := p.supply(page, el, form.ValueName(el)); move != nil {
			return move
		}
	}
	return Send(form, entries, filled)
}

// Send is Fill for a form whose other fields are left as they are.
func Send(form *forms.Form, entries []Entry, filled []*snapshot.Element) *Move {
	for _, entry := range entries {
		if !slices.Contains(filled, entry.Field) {
			return &Move{Method: script.Fill, Element: entry.Field, Argument: entry.Placeholder, Instruction: fmt.Sprintf("Fill in %q", entry.Field.Label())}
		}
	}
	move := &Move{Method: script.Press, Argument: "Enter", Instruction: "Press Enter"}
	switch {
	case form.Submit != nil:
		move = click(form.Submit)
	case len(entries) > 0:
		move.Element = entries[len(entries)-1].Field
	default:
		return nil
	}
	move.Commit = true
	return move
}
