package settings

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"

	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A Search remembers the ways that it has seen and not taken. The zero value is ready.
type Search struct {
	// ClicksFirst leaves the well-known address until last, as opening it loads a page.
	ClicksFirst bool
	open        []way
	// seen holds the keys of all ways so far, and the pages that were on show.
	seen map[string]bool
	// Last is the rank of the way that was last taken.
	Last  Rank
	taken int
}

// A way is a link, or a control on the page at from.
type way struct {
	rank      Rank
	key, href string
	from      string
	// reopened is set once its page was opened again for it.
	reopened bool
}

// Settings are two or three clicks deep, and a search has dead ends. More is a tour of the site.
const mostWays = 20

// Note adds the ways on a page. Allows says which URLs are on the site.
func (s *Search) Note(page *snapshot.Snapshot, allows func(url string) bool) {
	if s.seen == nil {
		s.seen = map[string]bool{}
		if u, err := url.Parse(page.URL()); err == nil && isAddress(page.URL()) {
			address := u.Scheme + "://" + u.Host + "/.well-known/change-password"
			s.open = append(s.open, way{rank: wellKnown, key: address, href: address})
		}
	}
	s.seen[page.URL()] = true
	var found []way
	add := func(w way) {
		if w.rank != None && !s.seen[w.key] && (w.href == "" || allows(w.href)) {
			s.seen[w.key], found = true, append(found, w)
		}
	}
	for i := range page.Elements {
		el := &page.Elements[i]
		w := way{rank: RankOf(el), key: keyOf(el), from: page.URL()}
		if w.key == el.Href {
			w.href = el.Href
		}
		add(w)
	}
	for _, link := range page.HiddenLinks {
		if isAddress(link.Href) {
			add(way{rank: rankOfLink(link.Text, link.Href), key: link.Href, href: link.Href})
		}
	}
	// Among equals, those of the latest page come first.
	s.open = append(found, s.open...)
	slices.SortStableFunc(s.open, func(a, b way) int { return cmp.Compare(s.order(a), s.order(b)) })
}

func (s *Search) order(w way) Rank {
	if w.rank == wellKnown && s.ClicksFirst {
		return Menu + 1
	}
	return w.rank
}

// keyOf is the same for a control on every page that has it.
func keyOf(el *snapshot.Element) string {
	if isAddress(el.Href) && !el.Expands {
		return el.Href
	}
	return el.Role + " " + el.Label() + " " + el.Row
}

// Best returns the rank of the next way, or None.
func (s *Search) Best() Rank {
	if len(s.open) == 0 || s.taken >= mostWays {
		return None
	}
	return s.open[0].rank
}

// Next returns the move along the best way, or nil. Call Taken once it is made. The page may be empty.
func (s *Search) Next(page *snapshot.Snapshot) *plan.Move {
	for ; s.Best() != None; s.open = s.open[1:] {
		w := s.open[0]
		for i := range page.Elements {
			if el := &page.Elements[i]; keyOf(el) == w.key && RankOf(el) != None {
				return &plan.Move{Method: script.Click, Element: el, Instruction: fmt.Sprintf("Click %q", el.Label())}
			}
		}
		// A link that only this account can follow is clicked if it can be, so that the script serves others too.
		if !IsStable(w.href) && !w.reopened && w.from != "" && !site.OneTime(w.from) {
			return &plan.Move{URL: w.from}
		} else if w.href != "" {
			return &plan.Move{URL: w.href}
		}
	}
	return nil
}

// Taken notes that the move from Next was made, or cannot be.
func (s *Search) Taken(move *plan.Move) {
	if s.taken++; move.Element == nil && move.URL != s.open[0].href {
		s.open[0].reopened = true
		return
	}
	s.Last, s.open = s.open[0].rank, s.open[1:]
}
