package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A Pick is the element that a step in plain words means, or the reason for which none was taken.
type Pick struct {
	Element *snapshot.Element
	// Exact is set when no element that is still to come could fit better.
	Exact bool
	Miss  report.Miss
	Why   string
}

// ToClick finds a control by its words, without case: exactly, else by their
// start, else anywhere in them. The instruction chooses among equals.
func ToClick(page *snapshot.Snapshot, target, instruction string) Pick {
	want := compare.Words(target)
	var tiers [3][]*snapshot.Element
	for i := range page.Elements {
		el := &page.Elements[i]
		if !el.IsPressable() && !el.IsChoice() {
			continue
		}
		if tier := min(tierOf(el.Text, target, want), tierOf(el.Label(), target, want)); tier < len(tiers) {
			tiers[tier] = append(tiers[tier], el)
		}
	}
	for tier, found := range tiers {
		if len(found) > 0 {
			pick := choose(page, found, readInstruction(instruction, want))
			pick.Exact = tier == 0
			return pick
		}
	}
	return Pick{Miss: report.NotFound, Why: fmt.Sprintf("nothing on the page reads %q", target)}
}

func tierOf(label, target string, want []string) int {
	const none = 3
	if compare.Fold(label) == compare.Fold(target) {
		return 0
	}
	words := compare.Words(label)
	at := indexOf(words, want)
	switch {
	case at < 0:
		return none
	case len(words) == len(want):
		return 0
	case lexicon.Concepts(label).Has(lexicon.Not) && !lexicon.Concepts(target).Has(lexicon.Not):
		return none
	case at == 0:
		return 1
	}
	return 2
}

func indexOf(words, part []string) int {
	for at := 0; len(part) > 0 && at+len(part) <= len(words); at++ {
		if slices.Equal(words[at:at+len(part)], part) {
			return at
		}
	}
	return -1
}

// choose returns the one candidate that is where the instruction says.
func choose(page *snapshot.Snapshot, found []*snapshot.Element, said instruction) Pick {
	var best []*snapshot.Element
	var lacking string
	top := -1
	for _, el := range found {
		if missing := said.missing(page, el, len(found) == 1); missing != "" {
			lacking = missing
			continue
		}
		score := 2 * said.score(compare.Words(contextOf(el)))
		// "Pro" is the card of that very name, not "Pro Max".
		for _, title := range []string{el.Heading, el.Row} {
			if words := compare.Words(title); len(words) > 0 && slices.Equal(words, said.words) {
				score |= 1
			}
		}
		if score > top {
			best, top = []*snapshot.Element{el}, score
		} else if score == top {
			best = append(best, el)
		}
	}
	if len(best) == 0 {
		return Pick{Miss: report.NotFound, Why: fmt.Sprintf("the instruction names %q, and no %s stands with that", lacking, found[0])}
	}
	if slices.ContainsFunc(best[1:], func(el *snapshot.Element) bool { return el.Href != best[0].Href || !gate.LeadsSomewhere(el) }) {
		var names []string
		for _, el := range best[:min(len(best), 4)] {
			names = append(names, strings.TrimSpace(fmt.Sprintf("%s %.40s", el, el.Row+" "+el.Heading)))
		}
		return Pick{Miss: report.Ambiguous, Why: fmt.Sprintf("%d elements fit as well (%s); let the instruction say which", len(best), strings.Join(names, "; "))}
	}
	return Pick{Element: best[0]}
}
