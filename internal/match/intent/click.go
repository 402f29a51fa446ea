package intent

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// ToClick finds a control by its words, without case: exactly, else by their
// start, else anywhere in them. The instruction chooses among equals.
func ToClick(page *snapshot.Snapshot, target, instruction string) Pick {
	r := ClickRule(target, instruction)
	var controls []*snapshot.Element
	for i := range page.Elements {
		if el := &page.Elements[i]; (el.IsPressable() || el.IsChoice() || isDropdown(el)) && r.naming(el) != none {
			controls = append(controls, el)
		}
	}
	if len(controls) == 0 {
		return Pick{Miss: report.NotFound, Why: fmt.Sprintf("nothing on the page reads %q", target)}
	}
	// Only the best-named are candidates: if Save is in the wrong row, "Save draft" is not taken instead.
	controls = best(controls, func(el *snapshot.Element) []int { return []int{-int(r.naming(el))} })
	pick := choose(func(el *snapshot.Element) fit {
		// "Pro" is the card of that very name, not "Pro Max".
		titled := len(r.Words) > 0 && (slices.Equal(compare.Words(el.Heading), r.Words) || slices.Equal(compare.Words(el.Row), r.Words))
		t, scores := r.naming(el), []int{r.shared(contextOf(el)), oneIf(titled)}
		return fit{el: el, tier: t, exact: t == whole, scores: scores, lacks: r.missing(page, el, len(controls) == 1)}
	}, controls)
	// A run's message is one line.
	pick.Why = strings.NewReplacer(":\n  - ", ": ", "\n  - ", "; ").Replace(pick.Why)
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
