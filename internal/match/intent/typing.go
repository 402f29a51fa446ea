package intent

import (
	"slices"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Forms is what the caller knows of a page's forms.
type Forms interface {
	// Asides returns lexicon.Search or lexicon.Newsletter for each form that is one, by its number.
	Asides(page *snapshot.Snapshot) map[int]lexicon.Concept
	// IdentityField returns the field that takes the identity when several forms have one that fits, or nil.
	IdentityField(page *snapshot.Snapshot) *snapshot.Element
}

// ToType finds the field for a text. The button is the one that the flow presses next, or nil.
func ToType(page *snapshot.Snapshot, text, instruction string, button *snapshot.Element, forms Forms) Pick {
	r := TypeRule(text, instruction, false)
	fields := r.namedFields(r.usableFields(page, button, forms))
	if len(fields) == 0 {
		return Pick{Miss: report.NotFound, Why: "the flow's form has no field for this text"}
	}
	if inSeveralForms(fields) {
		if field := forms.IdentityField(page); field != nil && r.Identity {
			return Pick{Element: field}
		}
		return Pick{Miss: report.Ambiguous, Why: "several forms have a field that fits; let the instruction name it"}
	}
	// Of two fields for one text, as where an address is repeated, the empty one is meant.
	if empty := slices.DeleteFunc(slices.Clone(fields), func(el *snapshot.Element) bool { return r.text != "" && el.Value == r.text || el.Value == "•" }); len(empty) > 0 {
		fields = empty
	}
	for _, preferred := range r.Prefers {
		if i := slices.IndexFunc(fields, preferred.matches); i >= 0 {
			fields = fields[i : i+1]
		}
	}
	if len(fields) > 1 {
		return Pick{Miss: report.Ambiguous, Why: "no field of the form is empty; let the instruction name one"}
	}
	return Pick{Element: fields[0], Exact: button != nil && button.Form == fields[0].Form}
}

// usableFields returns the fields of the button's form, or else of all forms but the searches and newsletters that the step does not name.
func (r Rule) usableFields(page *snapshot.Snapshot, button *snapshot.Element, forms Forms) []*snapshot.Element {
	var own, others []*snapshot.Element
	asides := forms.Asides(page)
	for i := range page.Elements {
		switch el := &page.Elements[i]; {
		case !el.TakesText() || el.Disabled || el.ReadOnly || el.Shunned:
		case button != nil && el.Form == button.Form:
			own = append(own, el)
		case asides[el.Form]&^r.meant == 0:
			others = append(others, el)
		}
	}
	if len(own) > 0 {
		return own
	}
	return others
}

// namedFields narrows the fields to those that the instruction names best.
func (r Rule) namedFields(fields []*snapshot.Element) []*snapshot.Element {
	named := func(el *snapshot.Element) int { return r.shared(el.Label(), el.NameAttr, el.Placeholder) }
	// The identity never goes into a password field, and other text only if the instruction says so.
	fields = slices.DeleteFunc(fields, func(el *snapshot.Element) bool {
		return el.Type == "password" && (r.Identity || !r.Password && named(el) == 0)
	})
	if !r.Identity || inSeveralForms(fields) {
		fields = best(fields, func(el *snapshot.Element) []int { return []int{2*named(el) + r.shared(el.Row, el.Heading)} })
	}
	names := slices.Concat(r.Names, r.Place, r.Subject)
	return slices.DeleteFunc(fields, func(el *snapshot.Element) bool {
		return !r.Identity && len(names) > 0 && r.count(compare.Words(contextOf(el)+" "+el.NameAttr+" "+el.Placeholder+" "+el.Type), names) == 0
	})
}

func inSeveralForms(fields []*snapshot.Element) bool {
	return slices.ContainsFunc(fields, func(el *snapshot.Element) bool { return el.Form != fields[0].Form })
}
