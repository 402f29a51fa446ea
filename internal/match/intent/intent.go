// Package intent finds the element that a few plain words mean, as in "Archive
// for invoice 1002". Every word has to be accounted for: by the element's name,
// by its kind, or by the row and heading around it.
//
// It is a decision: it imports only formats and other decisions.
package intent

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A Pick is the element that an intent means, or the reason for which none was taken.
type Pick struct {
	Element *snapshot.Element
	// Exact is set when the intent holds the element's whole name, so that nothing still to come could fit better.
	Exact bool
	Miss  report.Miss
	Why   string
}

// Resolve chooses among the candidates. With a modal dialog open, what is in a dialog comes first.
func Resolve(text string, candidates []*snapshot.Element, modal bool) Pick {
	said := parse(text)
	var best []fit
	var near fit
	for _, el := range candidates {
		f := said.fit(el)
		if f.tier == none {
			continue
		}
		if f.lacks != "" {
			if near.el == nil || f.tier < near.tier {
				near = f
			}
			continue
		}
		f.inFront = modal && el.Landmark == "dialog"
		if len(best) == 0 || f.compare(best[0]) > 0 {
			best = []fit{f}
		} else if f.compare(best[0]) == 0 {
			best = append(best, f)
		}
	}
	switch {
	case len(best) == 0 && near.el != nil:
		return Pick{Miss: report.NotFound, Why: fmt.Sprintf("there is %s, but nothing near it says %q", Describe(near.el), near.lacks)}
	case len(best) == 0:
		return Pick{Miss: report.NotFound, Why: "nothing on the page goes by those words"}
	case slices.ContainsFunc(best[1:], func(f fit) bool { return f.el.Href != best[0].el.Href || !gate.LeadsSomewhere(f.el) }):
		return Pick{Miss: report.Ambiguous, Why: list(best)}
	}
	return Pick{Element: best[0].el, Exact: best[0].tier == whole && best[0].ofKind}
}

// Holds reports whether an element still stands where the intent says. The
// fingerprint of a span of text is only its text, which another row may show too.
func Holds(text string, el *snapshot.Element) bool {
	f := parse(text).fit(el)
	return f.lacks == ""
}

// Admits reports whether every number and code of the intent stands with the
// element. It is the least that is asked of a pick that the rules did not make.
func Admits(text string, el *snapshot.Element) bool {
	said, around := split(text), split(el.Label()+" "+el.Row+" "+el.Heading+" "+el.Text)
	for i, word := range said {
		if isKey(word) && !hasKey(around, word, said[:i]) {
			return false
		}
	}
	return true
}

// Weaker reports whether el only mentions what the learned element was called.
func Weaker(text string, el, learned *snapshot.Element) bool {
	said := parse(text)
	was, is := said.fit(learned).tier, said.fit(el).tier
	return (el.IsRead() || IsPlain(el)) && is > was && (is == quoted || is >= excerpt)
}

// Sort puts first the candidates that share the most words with the intent.
func Sort(text string, candidates []*snapshot.Element) {
	said, shared := telling(split(text)), map[*snapshot.Element]int{}
	for _, el := range candidates {
		around := split(el.Label() + " " + el.Row + " " + el.Heading)
		for _, word := range said {
			shared[el] += count(among(around, word))
		}
	}
	slices.SortStableFunc(candidates, func(a, b *snapshot.Element) int { return shared[b] - shared[a] })
}

// compare ranks two fits. What the intent names comes before what it says of the sort.
func (f fit) compare(other fit) int {
	rank := func(f fit) []int {
		return []int{-int(f.tier), f.named, count(f.ofKind), f.placed, count(f.inFront), count(!f.el.IsRead())}
	}
	return slices.Compare(rank(f), rank(other))
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func list(fits []fit) string {
	const mostListed = 10
	text := fmt.Sprintf("%d elements fit; say which, by its row or heading:", len(fits))
	for _, f := range fits[:min(len(fits), mostListed)] {
		text += "\n  - " + Describe(f.el)
	}
	if len(fits) > mostListed {
		text += "\n  - …"
	}
	return text
}

// Describe names an element and its place for people, as in: button "Archive" in "Invoice 1002".
func Describe(el *snapshot.Element) string {
	text := el.String()
	if el.IsRead() {
		text = strings.TrimSuffix(text, ` ""`) + fmt.Sprintf(" reading %.80q", el.Text)
	}
	if row := strings.TrimSpace(strings.Replace(el.Row, el.Heading, "", 1)); row != "" && row != el.Text && row != el.Name {
		text += fmt.Sprintf(" in %.80q", row)
	}
	if el.Heading != "" {
		text += fmt.Sprintf(" under %.60q", el.Heading)
	}
	return text
}
