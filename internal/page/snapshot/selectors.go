package snapshot

import (
	"cmp"
	"fmt"
)

// A SelectorKind names one of the seven ways to find a stored element.
type SelectorKind string

// The kinds, which are also the JSON keys of Selectors.
const (
	ByXPath       SelectorKind = "xpath"
	ByCSS         SelectorKind = "cssSelector"
	ByText        SelectorKind = "textContent"
	ByAriaLabel   SelectorKind = "ariaLabel"
	ByName        SelectorKind = "name"
	ByPlaceholder SelectorKind = "placeholder"
	ByTestID      SelectorKind = "dataTestId"
)

// SelectorOrder is the order in which the gate tries the kinds.
var SelectorOrder = []SelectorKind{ByXPath, ByCSS, ByText, ByAriaLabel, ByName, ByPlaceholder, ByTestID}

// Selectors are the stored guesses at where an element is.
type Selectors struct {
	XPath       string `json:"xpath,omitempty"`
	CSS         string `json:"cssSelector,omitempty"`
	Text        string `json:"textContent,omitempty"`
	AriaLabel   string `json:"ariaLabel,omitempty"`
	Name        string `json:"name,omitempty"`
	Placeholder string `json:"placeholder,omitempty"`
	TestID      string `json:"dataTestId,omitempty"`
}

// Selectors returns every selector that the element offers. Only what is
// clicked is found by its text.
func (e *Element) Selectors() Selectors {
	s := Selectors{
		XPath: e.XPath, CSS: e.CSS, AriaLabel: e.AriaLabel,
		Name: e.NameAttr, Placeholder: e.Placeholder, TestID: e.TestID,
	}
	if e.IsPressable() {
		s.Text = e.Text
	}
	return s
}

// A Fingerprint is what the gate compares: the role, accessible name and
// content hash of an element.
type Fingerprint struct {
	Role string `json:"role"`
	Name string `json:"name"`
	// FirstName is the name as first learned, once small edits have changed it.
	// The band is measured from here, so that edits cannot add up.
	FirstName   string `json:"firstName,omitempty"`
	ContentHash string `json:"contentHash"`
	// Content is the masked text behind the hash.
	Content string `json:"content,omitempty"`
	// Twins counts the other elements that had the same fingerprint.
	Twins int `json:"twins,omitempty"`
}

// String names the element for people, as in: button "Send reset link".
func (f Fingerprint) String() string {
	return fmt.Sprintf("%s %q", f.Role, cmp.Or(WithoutIcons(f.Name), f.Name))
}
