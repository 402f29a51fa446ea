package prompt

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// These keep a question near 6,000 tokens, however large the page.
const (
	mostCandidates = 60
	mostTexts      = 30
	longestText    = 160
)

// A candidate is an element as a model is told of it.
type candidate struct {
	Number  int    `json:"number"`
	Role    string `json:"role"`
	Name    string `json:"name,omitempty"`
	Type    string `json:"type,omitempty"`
	Hints   string `json:"hints,omitempty"`
	Row     string `json:"row,omitempty"`
	Heading string `json:"heading,omitempty"`
	Link    string `json:"link,omitempty"`
	Form    int    `json:"form,omitempty"`
	Filled  bool   `json:"filled,omitempty"`
}

func candidates(elements []*snapshot.Element) []candidate {
	list := make([]candidate, len(elements))
	for i, el := range elements {
		list[i] = candidate{
			Number: i + 1, Role: el.Role, Name: short(el.Label()), Type: short(el.Type), Row: short(el.Row), Heading: short(el.Heading),
			Hints: short(strings.Join(strings.Fields(el.Placeholder+" "+el.NameAttr+" "+el.ID), " ")),
			Link:  place(el.Href), Form: el.Form, Filled: el.Value != "",
		}
	}
	return list
}

// A summary is a page as a model is told of it.
type summary struct {
	URL      string      `json:"url"`
	Title    string      `json:"title,omitempty"`
	Texts    []string    `json:"texts"`
	Elements []candidate `json:"elements"`
}

// summarise returns the page in short, and the elements behind its numbers.
func summarise(page *snapshot.Snapshot) (summary, []*snapshot.Element) {
	var elements []*snapshot.Element
	for i := range page.Elements {
		// What is on a canvas is named by its point, so that its look is checked.
		if el := &page.Elements[i]; !el.Shunned && el.Role != "iframe" && el.Tag != "canvas" {
			elements = append(elements, el)
		}
	}
	if len(elements) > mostCandidates {
		slices.SortStableFunc(elements, func(a, b *snapshot.Element) int { return rank(a) - rank(b) })
		elements = elements[:mostCandidates]
	}
	s := summary{URL: place(page.URL()), Title: short(page.Frames[0].Title), Elements: candidates(elements)}
	for _, text := range page.Texts {
		if !text.Control && len(s.Texts) < mostTexts {
			s.Texts = append(s.Texts, short(text.Text))
		}
	}
	return s, elements
}

// rank is low for the parts of a crowded page in which the way to an account usually is.
func rank(el *snapshot.Element) int {
	switch {
	case el.Form != 0 || el.Layer != 0:
		return 0
	case el.Role != "link" || el.Landmark == "header":
		return 1
	case el.Landmark == "nav":
		return 2
	}
	return 3
}

// place returns a URL without its query, which may hold a token.
func place(address string) string {
	address, _, _ = strings.Cut(site.Blur(address), "?")
	return short(address)
}

func short(text string) string { return fmt.Sprintf("%.*s", longestText, text) }
