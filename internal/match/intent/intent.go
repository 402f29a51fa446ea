// Package intent finds the element that plain words mean. The words are a test's
// intent, as in "Archive for invoice 1002" (Resolve), or a playbook's step (ToClick,
// ToType and ToFind). A click or a typing is first read into a Rule, which a remote page can apply too.
// Words that need more than a Rule are read against the page's layout: phrase.go takes them apart,
// and fit.go matches each reading by name (naming.go), kind (kinds.go) and place (place.go).
//
// It is pure, and imports only page, flow, language and the gate.
package intent

import (
	"fmt"
	"slices"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A Pick is the element that the words mean, or the reason for which none was taken.
type Pick struct {
	Element *snapshot.Element
	// Exact is set when no element that is still to come could fit better.
	Exact bool
	Miss  report.Miss
	Why   string
	// Tied are the picks that an ambiguous one could have been.
	Tied []Pick
}

// A tier is how a query names an element, the surest way first.
type tier int

const (
	whole       tier = iota // "the coupon field" for Coupon
	synonym                 // "the log in button" for Sign in
	byID                    // "the order total" for id="order-total"
	byCaption               // "the city field" for one with no label that follows the text City
	byText                  // "Order placed" for text that reads so
	prefix                  // a playbook's "Save" for Save draft
	part                    // "the coupon field" for Coupon code
	byAttribute             // "the email field" for name="user_email"
	byPicture               // "the close button" for ×
	excerpt                 // "the thank you message" for a sentence that begins so
	onlyKind                // "the dialog"
	none
)

// A fit is how well one element matches a query.
type fit struct {
	el    *snapshot.Element
	tier  tier
	exact bool
	// scores rank the fits of one tier. An earlier score outweighs all later ones.
	scores []int
	// lacks is a word of the query that is nowhere near the element, which rules it out.
	lacks string

	// These are nil for a playbook's Rule.
	*candidate
	reading *reading
}

func (f fit) rank() []int { return append([]int{-int(f.tier)}, f.scores...) }

// chooseAmong picks the best fit. A tie is ambiguous, unless an ordinal settles it or it is among links to one address.
func chooseAmong(all []fit) Pick {
	var placed, misplaced []fit
	for _, f := range all {
		if f.tier != none && f.lacks == "" {
			placed = append(placed, f)
		} else if f.tier != none {
			misplaced = append(misplaced, f)
		}
	}
	fits := outermostOrInnermost(best(placed, fit.rank))
	switch {
	case len(fits) == 0 && len(misplaced) == 0:
		return Pick{Miss: report.NotFound, Why: "nothing on the page goes by those words"}
	case len(fits) == 0:
		near := slices.MinFunc(misplaced, func(a, b fit) int { return int(a.tier - b.tier) })
		return Pick{Miss: report.NotFound, Why: fmt.Sprintf("there is %s, but nothing near it says %q", Describe(near.el), near.lacks)}
	case fits[0].reading != nil && fits[0].reading.ordinal != 0:
		return count(fits, placed)
	case slices.ContainsFunc(fits[1:], func(f fit) bool { return f.el.Href != fits[0].el.Href || leadsNowhere.matches(f.el) }):
		pick := Pick{Miss: report.Ambiguous, Why: describeTie(fits)}
		for _, f := range fits {
			pick.Tied = append(pick.Tied, Pick{Element: f.el, Exact: f.exact})
		}
		return pick
	}
	return Pick{Element: fits[0].el, Exact: fits[0].exact}
}

// best returns all that share the highest scores, in their order.
func best[T any](all []T, scoresOf func(T) []int) (top []T) {
	var highest []int
	for _, one := range all {
		scores := scoresOf(one)
		if order := slices.Compare(scores, highest); order > 0 {
			top, highest = []T{one}, scores
		} else if order == 0 {
			top = append(top, one)
		}
	}
	return top
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
