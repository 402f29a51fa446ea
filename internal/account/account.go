// Package account holds all that is particular to accounts, with the packages under it:
// what a form is for, the way to a reset, and its answer.
//
// It imports the driver and pure packages. Only kinds of flow, jobs and fronts import it.
package account

import (
	"maps"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A Policy tells a driver about the links and forms of a sign-in, which any flow may pass through. It serves one browser context.
type Policy struct {
	driver.DefaultPolicy
	Progress *plan.Progress
}

// NewPolicy returns the policy for a run with these values, at a site with these notes.
func NewPolicy(identity string, values map[string]string, notes annotation.Annotation) Policy {
	named := []string{notes.Selectors.IdentityField, notes.Selectors.Submit, notes.Selectors.ForgotLink}
	return Policy{Progress: &plan.Progress{
		Hints:  forms.Hints{Address: strings.Contains(identity, "@"), Magic: notes.LoginType == annotation.MagicLink},
		Values: slices.Sorted(maps.Keys(values)),
		Named:  strings.Join(slices.DeleteFunc(named, func(s string) bool { return s == "" }), ", "),
	}}
}

// Vouches reports whether the element is the site's own sign-in or "forgot" link.
func (p Policy) Vouches(page *snapshot.Snapshot, el *snapshot.Element) bool {
	return p.Progress.LeadOf(page, el).Vouches()
}

// Purpose tells the first page of a sign-in from a reset form that looks the same.
func (p Policy) Purpose(page *snapshot.Snapshot, el *snapshot.Element) string {
	if p.Progress.SignsIn(page, el) {
		return "sign-in"
	}
	return ""
}

// ChallengeField implements driver.Policy.
func (p Policy) ChallengeField(page *snapshot.Snapshot, form int) *snapshot.Element {
	return forms.Read(page, form, p.Progress.Hints).Captcha
}

// Did implements driver.Policy.
func (p Policy) Did(page *snapshot.Snapshot, a *driver.Action, submitted bool) {
	if p.Progress.Followed, _ = a.Lead.(plan.Lead); a.Element == nil {
		p.Progress.Opened(a.Step.Argument(), p.Progress.Followed)
	} else {
		p.Progress.Did(page, &a.Step, a.Element, submitted)
	}
}
