// Package plan chooses the next action on the way to a reset form and through it,
// and says which actions a reset must not take.
//
// It is pure, and imports only page, flow, language, match and forms.
package plan

import (
	"cmp"
	"slices"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A Move is one action. With a URL and no element, it opens that URL.
type Move struct {
	Method   script.Method
	Element  *snapshot.Element
	Argument string
	URL      string
	// Prefer stands in for the argument of a select on a custom dropdown, whose options show only once it is open.
	Prefer func(option string) int
	// Instruction says what it is for, in plain words.
	Instruction string
	// Lead is set on a move that only goes towards the form.
	Lead Lead
	// Commit is set on a press that sends a form whether or not the identity is in it.
	Commit bool
	// Overlay is set on a move that only clears something out of the way.
	Overlay bool
	// Wanted is set instead of a method when the element needs a value that the run lacks.
	Wanted bool
	// Value names that value if it is the account's user name or address.
	Value string
	// Refusal is set instead of a method when the form must not be sent, and says why.
	Refusal string
}

// Next returns the next move of a reset, or nil if the page offers none yet.
func (p *Progress) Next(page *snapshot.Snapshot, patience match.Patience) *Move {
	if len(p.submits) > 0 {
		if patience == match.Early {
			return nil
		}
		if move := p.further(page); move != nil || patience < match.Spent {
			return move
		}
		return p.sameLabel(page)
	}
	if form := p.Recovery(page); form != nil {
		if turnedAway(page, form, patience) {
			return cmp.Or(p.opener(page), p.complete(page, form))
		}
		return p.complete(page, form)
	}
	if form := p.signInThatResets(page); form != nil && patience > match.Early {
		return p.complete(page, form)
	}
	leads := p.leads(page)
	// A page that is about the reset may still be making its form.
	expected := p.Hints.Led || lexicon.LeadsToReset(page.Frames[0].Title) || saysReset(page.URL())
	if len(leads) > 0 && leads[0].Lead == Forgot && (patience > match.Early || !expected && leads[0].Element != nil) {
		return &leads[0]
	}
	// A page that is still starting may disable any button, so this waits until it is calm.
	if form := p.signInThatSends(page); form != nil && (patience > match.Early || p.typed) {
		return p.complete(page, form)
	}
	if move := p.beforeIdentity(page); move != nil && patience > match.Early && !p.atSignUp {
		return move
	}
	if patience == match.Early || expected && patience == match.Calm {
		return nil
	}
	if form := p.firstOfTwoPages(page); form != nil && !p.atSignUp && (p.typed || patience == match.Spent || len(leads) == 0 || leads[0].Lead != ByEmail) {
		return p.complete(page, form)
	}
	if len(leads) > 0 && (leads[0].Lead <= Account || patience == match.Spent) {
		return &leads[0]
	}
	if patience == match.Spent {
		if way := p.tried.Consent(page); way != nil {
			return &Move{Method: way.Step.Method, Element: way.Element, Instruction: way.Step.Instruction, Overlay: true}
		}
	}
	return nil
}

// Recovery returns the form that asks for the reset, or nil.
func (p *Progress) Recovery(page *snapshot.Snapshot) *forms.Form {
	if form := p.named(page); form != nil {
		return form
	}
	return forms.FindRecovery(page, p.Hints)
}

// named returns the form whose field a person has named by a selector.
func (p *Progress) named(page *snapshot.Snapshot) *forms.Form {
	for i := range page.Elements {
		field := &page.Elements[i]
		if !p.isNamed(field) || !field.TakesText() || field.Type == "password" {
			continue
		}
		form := forms.Read(page, field.Form, p.Hints)
		form.Identity = []*snapshot.Element{field}
		form.Wanted = slices.DeleteFunc(form.Wanted, func(el *snapshot.Element) bool { return el == field })
		for _, el := range page.Members(field.Form) {
			if p.isNamed(el) && el.IsPressable() {
				form.Submit = el
			}
		}
		// The same selector often finds the address field of the sign-in form.
		if !hasPassword(page, field.Form) {
			return &form
		}
	}
	return nil
}

func (p *Progress) isNamed(el *snapshot.Element) bool {
	return p.Named != "" && slices.Contains(el.Matches, snapshot.ByCSS)
}

// firstOfTwoPages returns a sign-in form that asks for the identity alone, and
// shows its password field and its "forgot" link only after that.
func (p *Progress) firstOfTwoPages(page *snapshot.Snapshot) *forms.Form {
	for _, form := range forms.All(page, p.Hints) {
		if form.Purpose != forms.SignIn || len(form.Identity) == 0 || form.Submit == nil || hasPassword(page, form.Number) {
			continue
		}
		// This one would mail a sign-in link, which nobody asked for.
		button, intro := lexicon.Concepts(form.Submit.Label()), lexicon.Concepts(page.Forms[form.Number-1].Intro)
		if !button.Any(lexicon.Link|lexicon.Code) && !button.Has(lexicon.Send|lexicon.Email) && !intro.Any(lexicon.Link|lexicon.Code) {
			return &form
		}
	}
	return nil
}

func hasPassword(page *snapshot.Snapshot, form int) bool {
	return len(PasswordFields(page, form)) > 0
}
