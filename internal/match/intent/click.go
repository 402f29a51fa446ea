package intent

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// ToClick finds a control by its words, without case: exactly, else by their start, else anywhere in them.
// The instruction chooses among equals. A target that no control reads may be an intent, as for Resolve.
func ToClick(page *snapshot.Snapshot, target, instruction string) Pick {
	r := ClickRule(target, instruction)
	var all, named []*snapshot.Element
	for i := range page.Elements {
		el := &page.Elements[i]
		if all = append(all, el); (el.IsPressable() || el.IsChoice() || isDropdown(el)) && r.naming(el) != none {
			named = append(named, el)
		}
	}
	var pick Pick
	switch {
	case len(named) > 0:
		// Only the best-named are candidates: if Save is in the wrong row, "Save draft" is not taken instead.
		pick = r.place(page, best(named, func(el *snapshot.Element) []int { return []int{-int(r.naming(el))} }), instruction)
	case mayDescribe(tokenize(target)):
		pick = ToFind(page, slices.DeleteFunc(all, func(el *snapshot.Element) bool { return el.Role == "iframe" || el.Part == 0 }), target, instruction, "")
	}
	if len(named) == 0 && pick.Element == nil && pick.Miss != report.Ambiguous {
		return Pick{Miss: report.NotFound, Why: fmt.Sprintf("nothing on the page reads %q", target)}
	}
	// A run's message is one line.
	pick.Why = strings.NewReplacer(":\n  - ", ": ", "\n  - ", "; ").Replace(pick.Why)
	return pick
}

// place chooses among the controls with the target's words. It goes by their rows and headings, as a remote page
// does. Where there is a layout, that can overrule a row, and is asked when rows and headings do not settle it.
func (r Rule) place(page *snapshot.Snapshot, controls []*snapshot.Element, instruction string) Pick {
	s, name := newScene(controls, false), asName(r.text)
	before, after := s.placeWords(name, instruction)
	var fits []fit
	for _, c := range s.candidates {
		// "Pro" is the card of that very name, not "Pro Max".
		titled := len(r.Words) > 0 && (slices.Equal(compare.Words(c.Heading), r.Words) || slices.Equal(compare.Words(c.Row), r.Words))
		t, scores := r.naming(c.Element), []int{r.shared(contextOf(c.Element)), oneIf(titled)}
		lacks := r.missing(page, c.Element, len(controls) == 1)
		fits = append(fits, fit{el: c.Element, tier: t, exact: t == whole, scores: scores, lacks: cmp.Or(lacks, s.misplaces(c, after))})
	}
	pick, words := chooseAmong(fits), slices.Concat(before, after)
	if layoutNeed(words) == "" && (pick.Element != nil || len(words) == 0 || len(s.trees) == 0) {
		return pick
	}
	read := s.withWordsBefore(reading{name: name}, before)
	clauses, _ := s.clausesOf(after)
	q, rest := &query{reading: read}, r.without(words)
	q.clauses = append(q.clauses, clauses...)
	for i, c := range s.candidates {
		closeness, lacks := s.place(q, c)
		fits[i].candidate, fits[i].reading, fits[i].exact = c, &q.reading, fits[i].exact && !q.namesPosition()
		fits[i].scores, fits[i].lacks = []int{closeness}, cmp.Or(lacks, rest.missing(page, c.Element, len(controls) == 1))
	}
	if closer := chooseAmong(fits); closer.Element != nil || layoutNeed(words) != "" {
		return closer
	}
	return pick
}

// naming returns how the step's target names el.
func (r Rule) naming(el *snapshot.Element) tier {
	t := min(r.tierOf(el.Text), r.tierOf(el.Label()))
	switch {
	case !isDropdown(el):
		return t
	// An option of that very name comes first, as the list is then open already.
	case r.tierOf(el.Choice()) == whole:
		return min(t, byText)
	// A search field is often named like its button.
	case el.TakesText() && t == whole:
		return byAttribute
	case el.TakesText():
		return none
	}
	return t
}

// isDropdown reports whether a click on el may open a list that is part of the page.
func isDropdown(el *snapshot.Element) bool {
	return el.Tag != "select" && (el.Role == "combobox" || el.TakesText() && el.ReadOnly)
}

// BareTarget returns the XPath of the one plain text that reads as a click's target does, or "".
func BareTarget(page *snapshot.Snapshot, target string) (xpath string) {
	for _, text := range page.BareTexts {
		if !text.Heading && compare.Fold(text.Text) == compare.Fold(target) {
			if xpath != "" {
				return ""
			}
			xpath = text.XPath
		}
	}
	return xpath
}

func (r Rule) tierOf(label string) tier {
	words := compare.Words(label)
	switch from, to := r.find(words, compare.Words(r.text)); {
	case compare.Fold(label) == compare.Fold(r.text), from == 0 && to == len(words):
		return whole
	// The words of a name and its badge may have been written as one.
	case len(words) > 1 && strings.Join(words, "") == compare.Fold(r.text) && strings.ContainsFunc(r.text, unicode.IsLetter):
		return byID
	case from < 0, !r.Negated && lexicon.Concepts(label).Has(lexicon.Not):
		return none
	case from == 0:
		return prefix
	}
	return part
}
