package intent

import (
	"fmt"
	"slices"

	"github.com/surefoot/surefoot/internal/flow/report"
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
//
// A text other than the identity goes to the field that the instruction names, or to none.
func ToType(page *snapshot.Snapshot, text, instruction string, button *snapshot.Element, forms Forms) Pick {
	r := TypeRule(text, instruction, false)
	own, others := r.fields(page, button, forms)
	pick := r.byRule(page, own, others, button, forms)
	if r.Needs == "" && (pick.Element != nil || r.Field == nil) {
		return pick
	}
	if closer := r.byIntent(slices.Concat(own, others), instruction); closer.Element != nil || r.Needs != "" {
		return closer
	}
	return pick
}

// byIntent reads the instruction against the page's layout. The field's name must be whole.
func (r Rule) byIntent(fields []*snapshot.Element, instruction string) Pick {
	s := newScene(slices.DeleteFunc(fields, func(el *snapshot.Element) bool { return el.Part == 0 }), false)
	s.wholeNames = true
	for _, words := range s.fieldWords(instruction, r.text) {
		switch pick := s.resolveTokens(words); {
		case pick.Miss == report.Ambiguous:
			return Pick{Miss: pick.Miss, Why: "several fields fit as well; let the instruction give the whole label, or the row or heading"}
		case pick.Element == nil:
		case !isOpen(pick.Element) && !mayOpen(pick.Element), pick.Element.Type == "password" && (r.Identity || !r.Password):
			return Pick{Miss: report.NotFound, Why: fmt.Sprintf("the instruction names %s, which does not take this text", pick.Element)}
		default:
			return pick
		}
	}
	return Pick{Miss: report.NotFound, Why: "no field on the page is where the instruction says"}
}

// byRule picks as a remote page does.
func (r Rule) byRule(page *snapshot.Snapshot, own, others []*snapshot.Element, button *snapshot.Element, forms Forms) Pick {
	if r.Field != nil {
		if pick, found := r.byName(page, own, others); found {
			return pick
		} else if r.Field.Named {
			// The instruction's words are not repeated, as they may hold a password.
			return Pick{Miss: report.NotFound, Why: "no field on the page has the name that the instruction gives; use the words of its label"}
		}
	}
	usable := isOpen
	if !slices.ContainsFunc(own, isOpen) && slices.ContainsFunc(own, mayOpen) {
		usable = mayOpen
	}
	if slices.ContainsFunc(own, usable) {
		others = own
	}
	fields := r.likeliest(page, slices.DeleteFunc(slices.Clone(others), func(el *snapshot.Element) bool { return !usable(el) }))
	if len(fields) == 0 {
		return Pick{Miss: report.NotFound, Why: "the flow's form has no field for this text"}
	}
	if inSeveralForms(fields) {
		if field := forms.IdentityField(page); field != nil && r.Identity {
			return Pick{Element: field}
		}
		return Pick{Miss: report.Ambiguous, Why: "several forms have a field that fits; let the instruction name it"}
	}
	fields = best(fields, func(el *snapshot.Element) []int { return []int{r.lacksText(el)} })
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

func isOpen(el *snapshot.Element) bool { return el.TakesText() && !el.Disabled && !el.ReadOnly }

// mayOpen reports whether a read-only field is empty, as one is that opens on focus to fend off autofill.
func mayOpen(el *snapshot.Element) bool {
	return el.Role == "textbox" && el.ReadOnly && !el.Disabled && el.Value == ""
}

// lacksText scores two fields for one text, as where an address is repeated: the empty one is meant.
func (r Rule) lacksText(el *snapshot.Element) int {
	return oneIf((r.text == "" || el.Value != r.text) && el.Value != "•")
}

// fields returns those of the button's form, and those of all other forms but the searches and newsletters that
// the step does not name. Dropdowns are among them, so that one that is named is not passed over for a lesser fit.
func (r Rule) fields(page *snapshot.Snapshot, button *snapshot.Element, forms Forms) (own, others []*snapshot.Element) {
	asides := forms.Asides(page)
	for i := range page.Elements {
		switch el := &page.Elements[i]; {
		case el.Shunned, !el.TakesText() && !slices.Contains([]string{"combobox", "listbox", "slider"}, el.Role):
		case button != nil && el.Form == button.Form:
			own = append(own, el)
		case asides[el.Form]&^r.meant == 0:
			others = append(others, el)
		}
	}
	return own, others
}

// byName picks among the fields that fit the first name that any fits.
func (r Rule) byName(page *snapshot.Snapshot, own, others []*snapshot.Element) (_ Pick, found bool) {
	f := r.Field
	for _, n := range f.Names {
		fit := func(el *snapshot.Element) int { return f.fit(n, el, around(page, el)) }
		fields := slices.DeleteFunc(slices.Concat(own, others), func(el *snapshot.Element) bool { return fit(el) == unfit || !r.isPlaced(page, el, n.Words) })
		fields = best(fields, func(el *snapshot.Element) []int {
			return []int{
				fit(el), r.count(f.Said, f.bare(wordsOf(el.Label()))), r.count(wordsOf(el.Row, el.Heading), f.Near), oneIf(slices.Contains(own, el)),
				oneIf(isOpen(el)), r.lacksText(el), oneIf(f.Again == f.repeats(el)),
			}
		})
		switch {
		case len(fields) == 0:
			continue
		case !isOpen(fields[0]) && !mayOpen(fields[0]):
			return Pick{Miss: report.NotFound, Why: fmt.Sprintf("the instruction names %s, which takes no text", fields[0])}, true
		case len(fields) > 1:
			return Pick{Miss: report.Ambiguous, Why: fmt.Sprintf("%d fields fit as well; let the instruction give the whole label, or the row or heading", len(fields))}, true
		}
		return Pick{Element: fields[0], Exact: fit(fields[0]) == wholeLabel}, true
	}
	return Pick{}, false
}

// isPlaced reports whether all that the instruction puts with the field is there, apart from the words of its name.
func (r Rule) isPlaced(page *snapshot.Snapshot, el *snapshot.Element, name []string) bool {
	return r.Field.hasAll(slices.Concat(around(page, el), name), r.Field.Near) &&
		(el.Row == "" || !slices.ContainsFunc(r.Keys, func(k key) bool { return !r.hasKey(tokensOf(contextOf(el)), k) }))
}

// likeliest narrows the fields for the identity, or for a text whose field has no name.
func (r Rule) likeliest(page *snapshot.Snapshot, fields []*snapshot.Element) []*snapshot.Element {
	// The identity never goes into a password field, and other text only if the instruction says so.
	fields = slices.DeleteFunc(fields, func(el *snapshot.Element) bool {
		return el.Type == "password" && (r.Identity || !r.Password) || r.Field != nil && !r.isPlaced(page, el, nil)
	})
	if r.Identity && !inSeveralForms(fields) {
		return fields
	}
	return best(fields, func(el *snapshot.Element) []int {
		return []int{2*r.shared(el.Label(), el.NameAttr, el.Placeholder) + r.shared(el.Row, el.Heading)}
	})
}

func inSeveralForms(fields []*snapshot.Element) bool {
	return slices.ContainsFunc(fields, func(el *snapshot.Element) bool { return el.Form != fields[0].Form })
}
