package record

import (
	"slices"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/flow/script"
)

func (t *entry) isVisit() bool { return t.el == nil }

// sends reports whether an entry sends the form that its element is in.
func (t *entry) sends() bool {
	return t.presses() && (t.step.Method == script.Press || t.el.Submits || t.el == forms.Read(t.page, t.el.Form, forms.Hints{}).Submit)
}

// foldRetry makes one attempt of two at the same form, since a replay sends no form twice.
// The steps keep the page of the first attempt, which has no complaint on it, and the values of the second.
func (r *recording) foldRetry(t *entry) {
	if !t.sends() {
		return
	}
	i := slices.IndexFunc(r.entries, func(earlier *entry) bool { return earlier.sends() && sameForm(earlier, t) })
	if i < 0 {
		return
	}
	first, between := r.entries[i], r.entries[i+1:]
	// The first page of a sign-in can look just like the form that its "forgot" link leads to.
	led := func(later *entry) bool {
		return later.presses() && r.progress.LeadOf(later.page, later.el) == plan.Forgot && !later.sends()
	}
	if slices.ContainsFunc(between, led) && first.page.URL() != t.page.URL() {
		return
	}
	if sameControl(first, t) {
		t.page, t.el = first.page, first.el
	}
	// The way back to the form is dropped with the first attempt.
	var since []*entry
	for _, later := range between {
		if later.isVisit() || later.presses() && !later.step.Optional {
			since = nil
		} else if !later.presses() {
			since = append(since, later)
		}
	}
	r.entries, t.confirmed = r.entries[:i], first.confirmed
	tell := r.run.Log.OnEvent
	r.run.Log.OnEvent = nil // they have been told once
	for _, later := range since {
		r.correct(later)
	}
	r.typing, r.run.Log.OnEvent = nil, tell
	r.remark("The form was sent more than once. The script sends it once, with what it held last.")
}

// sameForm reports whether the second entry sends all the fields of the first again, by the same button.
func sameForm(a, b *entry) bool {
	button := func(t *entry) string {
		if submit := forms.Read(t.page, t.el.Form, forms.Hints{}).Submit; t.step.Method == script.Press && submit != nil {
			return submit.Label()
		}
		return t.el.Label()
	}
	fields := func(t *entry) (names []string) {
		for _, el := range t.page.Members(t.el.Form) {
			if t.el.Form != 0 && el.IsField() {
				names = append(names, el.NameAttr+"="+el.Placeholder+"="+el.Role)
			}
		}
		return names
	}
	before, now := fields(a), fields(b)
	if len(before) == 0 || button(a) != button(b) || a.el.Heading != b.el.Heading {
		return false
	}
	// A second page that shows the first one's field again, and asks for more, is a further step.
	return slices.Equal(before, now)
}

// notePrefilled adds a fill for an identity that the page or the browser put into the form.
func (r *recording) notePrefilled(t *entry) {
	if !t.sends() || r.endsInCode || t.el.Form == 0 {
		return
	}
	for _, field := range t.page.Members(t.el.Form) {
		filled := &entry{page: t.page, el: field, at: t.at, requests: t.requests, late: t.late}
		filled.step = script.Step{ActionType: script.ActElement, Method: script.Fill, Arguments: []string{field.Value}}
		typed := slices.ContainsFunc(r.entries, func(earlier *entry) bool { return earlier.step.Method == script.Fill && sameControl(earlier, filled) })
		if field.TakesText() && !field.ReadOnly && !field.Disabled && !field.Shunned && !typed && r.identities().isIdentity(filled) {
			r.add(filled)
			r.announce()
		}
	}
}
