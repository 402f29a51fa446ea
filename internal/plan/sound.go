package plan

import (
	"fmt"

	"github.com/surefoot/surefoot/internal/forms"
	"github.com/surefoot/surefoot/internal/snapshot"
)

// Objection returns why a reset must not act on an element that no fingerprint
// vouches for, because it was healed or its script came from elsewhere. It
// returns "" if nothing speaks against it.
func (p *Progress) Objection(page *snapshot.Snapshot, el *snapshot.Element) string {
	if el.IsPressable() && harmful(el) && p.LeadOf(page, el) == NoLead {
		return fmt.Sprintf("%s does not ask for a reset", el)
	}
	if el.Form == 0 || !el.TakesText() && !p.typed {
		return ""
	}
	switch form := forms.Read(page, el.Form, p.Hints); form.Purpose {
	case forms.Unknown, forms.Recovery:
		return ""
	case forms.SignIn:
		if !hasPassword(page, el.Form) || p.LeadOf(page, el) == Forgot || el.TakesText() && p.hasForgotButton(page, el.Form) {
			return ""
		}
		return fmt.Sprintf("%s belongs to the sign-in form", el)
	default:
		return fmt.Sprintf("%s belongs to a form of another purpose (%s)", el, form.Purpose)
	}
}

// hasForgotButton reports whether a sign-in form can itself ask for the reset.
func (p *Progress) hasForgotButton(page *snapshot.Snapshot, form int) bool {
	for _, el := range page.Members(form) {
		if !leavesPage(page, el) && p.LeadOf(page, el) == Forgot {
			return true
		}
	}
	return false
}
