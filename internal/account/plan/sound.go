package plan

import (
	"fmt"
	"slices"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/match/overlay"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Objection returns why a reset must not act on an element that no fingerprint
// vouches for, because it was healed or its script came from elsewhere. It
// returns "" if nothing speaks against it.
func (p *Progress) Objection(page *snapshot.Snapshot, el *snapshot.Element) string {
	if el.IsPressable() && harmful(el) && slices.Contains([]Lead{NoLead, SignUp}, p.LeadOf(page, el)) {
		return fmt.Sprintf("%s does not ask for a reset", el)
	}
	if el.Submits && gate.FormFingerprint(page, el.Form) != "" && p.sentBefore(page, el.Form) {
		return fmt.Sprintf("%s sends a form that was sent already", el)
	}
	if el.Form == 0 || !el.TakesText() && !p.typed {
		return ""
	}
	switch form := forms.Read(page, el.Form, p.Hints); {
	case form.Purpose == forms.Unknown, form.Purpose == forms.Recovery, form.Purpose == forms.Search && findsAccount(page, el.Form):
		return ""
	case form.Purpose == forms.SignIn:
		if !hasPassword(page, el.Form) || p.LeadOf(page, el) == Forgot || el.TakesText() && p.hasForgotButton(page, el.Form) {
			return ""
		}
		return fmt.Sprintf("%s belongs to the sign-in form", el)
	default:
		return fmt.Sprintf("%s belongs to a form of another purpose (%s)", el, form.Purpose)
	}
}

// findsAccount reports whether a search is for the user's own account, as the first page of some resets is.
func findsAccount(page *snapshot.Snapshot, form int) bool {
	return slices.ContainsFunc(page.Members(form), func(el *snapshot.Element) bool {
		return el.Role == "textbox" && names(lexicon.Email|lexicon.Username, el.Label()) && names(lexicon.Account|lexicon.Password, el.Heading)
	})
}

// Premature returns why a press comes too soon, or "". A button that once showed
// the form can have the very fingerprint of the one that now sends it.
func (p *Progress) Premature(page *snapshot.Snapshot, el *snapshot.Element) string {
	if el.Form == 0 || p.typed {
		return ""
	}
	if form := p.Recovery(page); form != nil && form.Submit == el && len(form.Identity) > 0 && form.Identity[0].Value == "" {
		return fmt.Sprintf("%s sends the form before the identity is typed", el)
	}
	return ""
}

// Unfinished returns what a form still wants before this control may send it, or "".
// A script cannot know of a choice or a field that was added since it was learned.
func (p *Progress) Unfinished(page *snapshot.Snapshot, el *snapshot.Element) string {
	form := forms.Read(page, el.Form, p.Hints)
	own := form.Submit == el || el.IsField()
	if el.Form == 0 || !own && !el.Submits {
		return ""
	}
	move := p.clearBox(page.Members(el.Form))
	if own {
		move = p.beforeSending(page, el.Form, form.Submit)
	}
	switch {
	case move == nil && !own:
		return ""
	case move == nil:
	case move.Refusal != "":
		return move.Refusal
	case move.Method == script.Uncheck:
		return fmt.Sprintf("%s is ticked", move.Element)
	default:
		return fmt.Sprintf("%s is not chosen", move.Element)
	}
	for _, field := range slices.Concat(form.Identity, form.Wanted) {
		repeats := p.typed && slices.Index(form.Identity, field) > 0
		if (field.Required || repeats) && field.Choice() == "" && !field.IsChoice() {
			return fmt.Sprintf("%s is empty", field)
		}
	}
	return ""
}

// hasForgotButton reports whether a sign-in form can itself ask for the reset.
func (p *Progress) hasForgotButton(page *snapshot.Snapshot, form int) bool {
	for _, el := range page.Members(form) {
		if !overlay.LeavesPage(page, el) && p.LeadOf(page, el) == Forgot {
			return true
		}
	}
	return false
}
