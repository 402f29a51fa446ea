// Package forms tells what each form on a page is for, and which of its
// controls take the identity and send it. In doubt it names no recovery form.
//
// It is pure, and imports only the snapshot and the lexicon.
package forms

import (
	"slices"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A Purpose is what a form is for.
type Purpose int

// The purposes.
const (
	Unknown Purpose = iota
	Recovery
	SignIn
	SignUp
	Search
	Newsletter
	Contact
	// Other is positively something else, such as deleting the account,
	// resending an activation mail or reminding of the user name.
	Other
)

var purposeNames = [...]string{"unknown", "recovery", "sign-in", "sign-up", "search", "newsletter", "contact", "other"}

func (p Purpose) String() string {
	if p < 0 || int(p) >= len(purposeNames) {
		p = Unknown
	}
	return purposeNames[p]
}

// A Form is the reading of one form. Its elements point into the snapshot.
type Form struct {
	// Number is its position in Snapshot.Forms, counted from 1.
	Number  int
	Purpose Purpose
	// Identity is the field for the identity, then any twin that must repeat it.
	Identity []*snapshot.Element
	// Submit is the control that sends the form, or nil if only Enter can.
	Submit *snapshot.Element
	// Wanted are the other fields that a person evidently must fill.
	Wanted []*snapshot.Element
	// Captcha is the text field of a picture or question captcha.
	Captcha *snapshot.Element
	// Code is the field for an emailed or texted code, or the first of its boxes.
	Code *snapshot.Element

	// name and address are the fields for each, in a form that has both.
	name, address *snapshot.Element
}

// The names of the values that a form may want beside the identity, whatever it calls their fields.
const (
	UsernameValue = "USERNAME"
	EmailValue    = "EMAIL"
)

// ValueName returns UsernameValue or EmailValue for those fields of a form that has both, or else "".
func (f *Form) ValueName(el *snapshot.Element) string {
	switch el {
	case f.name:
		return UsernameValue
	case f.address:
		return EmailValue
	}
	return ""
}

// Hints are what the run knows and the page does not say.
type Hints struct {
	// Led is set when the run came by a "forgot password" link. A bare form
	// with no word against it is then the recovery form.
	Led bool
	// Address is set when the identity is an email address, not a user name.
	Address bool
	// Magic is set when the site has no passwords. The form that asks for a
	// sign-in link then counts as the recovery form.
	Magic bool
}

// Read returns the form with the given number, or the zero Form if there is
// none. Where one form element holds several things to fill in, it returns the
// one closest to a reset.
func Read(page *snapshot.Snapshot, number int, hints Hints) Form {
	if page == nil || number < 1 || number > len(page.Forms) {
		return Form{}
	}
	r := newReader(page, hints)
	if slices.ContainsFunc(r.parts(number), func(p *part) bool { return p.presumed }) {
		r.recoveries() // Another form may have the better claim.
	}
	return r.form(number)
}

// All returns every form of the page, in order.
func All(page *snapshot.Snapshot, hints Hints) []Form {
	if page == nil {
		return nil
	}
	r := newReader(page, hints)
	r.recoveries()
	all := make([]Form, len(page.Forms))
	for i := range all {
		all[i] = r.form(i + 1)
	}
	return all
}

// FindRecovery returns the form that asks for a password reset, or nil if there
// is none or two are as likely. Its Identity is not empty. It passes over an
// untitled reset inside a sign-in's form element unless Led is set; All reports that one.
func FindRecovery(page *snapshot.Snapshot, hints Hints) *Form {
	if page == nil {
		return nil
	}
	r := newReader(page, hints)
	rivals := slices.DeleteFunc(r.recoveries(), func(p *part) bool { return len(p.Identity) == 0 || r.incidental(p) })
	if best := r.clearWinner(rivals); best != nil {
		return &best.Form
	}
	return nil
}
