package plan

import (
	"slices"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/match/overlay"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// turnedAway reports whether a form is drawn but may be out of reach: it is inert, a panel was found over it, or typing has not got through.
func turnedAway(page *snapshot.Snapshot, form *forms.Form, patience match.Patience) bool {
	covered := slices.ContainsFunc(page.Layers, func(layer snapshot.Layer) bool { return layer.Covering })
	return form.Identity[0].Shunned || covered && patience > match.Early || patience == match.Spent
}

// opener returns the press of a "forgot" control that stays on the page, or nil. It brings such a form forward.
func (p *Progress) opener(page *snapshot.Snapshot) *Move {
	if p.typed {
		return nil
	}
	for _, move := range p.leads(page) {
		if el := move.Element; move.Lead == Forgot && el != nil && !el.Shunned && !overlay.LeavesPage(page, el) {
			return &move
		}
	}
	return nil
}

// needsIdentity returns the sign-in form whose identity a "forgot" control evidently
// needs, with that control as its button. It returns nil for any other control.
func (p *Progress) needsIdentity(page *snapshot.Snapshot, el *snapshot.Element) *forms.Form {
	// "Send me a new password" opens nothing.
	told := el.Role == "button" && lexicon.Concepts(el.Label()).Has(lexicon.Send)
	if !el.Submits && !el.Disabled && !told || el.Expands || overlay.LeavesPage(page, el) || p.LeadOf(page, el) != Forgot {
		return nil
	}
	for _, form := range forms.All(page, p.Hints) {
		own := form.Number == el.Form || el.Form == 0 && el.Disabled
		if own && len(form.Identity) > 0 && (form.Purpose == forms.SignIn || hasPassword(page, form.Number)) {
			form.Submit, form.Wanted = el, nil
			return &form
		}
	}
	return nil
}

// signInThatSends returns a sign-in form with a "forgot" control that needs the identity and has not been pressed.
func (p *Progress) signInThatSends(page *snapshot.Snapshot) *forms.Form {
	for i := range page.Elements {
		if el := &page.Elements[i]; el.IsPressable() && !p.tried[overlay.Key(page, el)] {
			if form := p.needsIdentity(page, el); form != nil {
				return form
			}
		}
	}
	return nil
}

// signInThatResets returns a sign-in form whose "forgot" control was pressed and
// only asked for the address. That control then sends the form.
func (p *Progress) signInThatResets(page *snapshot.Snapshot) *forms.Form {
	control := page.ByRef(p.forgot)
	if control == nil || control.Form == 0 || !hasPassword(page, control.Form) {
		return nil
	}
	form := forms.Read(page, control.Form, p.Hints)
	if len(form.Identity) == 0 {
		return nil
	}
	complains := slices.ContainsFunc(page.Texts, func(text snapshot.Text) bool {
		return !p.textsAtForgot[text.Text] && lexicon.Concepts(text.Text).Any(lexicon.Email|lexicon.Username|lexicon.Necessary)
	})
	if !complains && !form.Identity[0].Invalid && !p.typed && !p.Alerted {
		return nil
	}
	form.Submit, form.Wanted = control, nil
	return &form
}
