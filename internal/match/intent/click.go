package intent

import (
	"fmt"
	"slices"
	"strings"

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
		if el := &page.Elements[i]; (el.IsPressable() || el.IsChoice()) && r.naming(el) != none {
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
func (r Rule) naming(el *snapshot.Element) tier { return min(r.tierOf(el.Text), r.tierOf(el.Label())) }

func (r Rule) tierOf(label string) tier {
	words := compare.Words(label)
	switch from, to := r.find(words, compare.Words(r.text)); {
	case compare.Fold(label) == compare.Fold(r.text), from == 0 && to == len(words):
		return whole
	case from < 0, !r.Negated && lexicon.Concepts(label).Has(lexicon.Not):
		return none
	case from == 0:
		return prefix
	}
	return part
}
