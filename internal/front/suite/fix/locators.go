// Package fix turns heals into changes of a suite's code. It proposes locators for an element,
// guesses the element that a broken locator was for, and writes the diff.
//
// It imports page/, flow/ and language/.
package fix

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A Call is one method of a Playwright locator, such as getByRole(Text, {name: Name}).
type Call struct {
	Method  string `json:"method"`
	Text    string `json:"text,omitempty"`
	Name    string `json:"name,omitempty"`
	HasText string `json:"hasText,omitempty"`
	Exact   bool   `json:"exact,omitempty"`
}

// A Locator is a chain of calls.
type Locator []Call

var landmarkRoles = map[string]string{
	"header": "banner", "nav": "navigation", "main": "main", "aside": "complementary", "footer": "contentinfo", "search": "search", "dialog": "dialog",
}

// Locators proposes locators for a masked element, the best first. The driver takes the first that finds
// exactly that element. None goes by position, or by a text for which keep is false or that changes between runs.
func Locators(el *snapshot.Element, keep func(text string) bool) (all []Locator) {
	steady := func(text string) bool {
		return text != "" && keep(text) && !script.Placeholder.MatchString(text) && compare.Steady(text) == compare.Fold(text)
	}
	var own, scopes []Call
	add := func(to *[]Call, text string, call Call) {
		if steady(text) {
			*to = append(*to, call)
		}
	}
	role := el.Role != "generic" && el.Role != "iframe" && !el.IsRead()
	// A style may add a mark to a name, such as the star of a required field, which Playwright reads otherwise or not at all.
	bare := strings.TrimFunc(el.Name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for _, exact := range []bool{true, false} {
		for _, name := range slices.Compact([]string{bare, el.Name}) {
			if el.IsField() && steady(el.Name) {
				add(&own, name, Call{Method: "getByLabel", Text: name, Exact: exact})
			}
			if role && steady(el.Name) {
				add(&own, name, Call{Method: "getByRole", Text: el.Role, Name: name, Exact: exact})
			}
		}
	}
	if el.IsRead() && el.Type == "heading" {
		add(&own, el.Text, Call{Method: "getByRole", Text: "heading", Name: el.Text, Exact: true})
	}
	add(&own, el.TestID, Call{Method: "getByTestId", Text: el.TestID})
	add(&own, el.AriaLabel, Call{Method: "getByLabel", Text: el.AriaLabel, Exact: true})
	add(&own, el.Placeholder, Call{Method: "getByPlaceholder", Text: el.Placeholder, Exact: true})
	hasID := identifier.MatchString(el.ID)
	// What a test reads is not to be found by the text that it checks.
	if hasID && el.IsRead() {
		add(&own, el.ID, Call{Method: "locator", Text: "#" + el.ID})
	}
	if !el.IsField() {
		add(&own, el.Text, Call{Method: "getByText", Text: el.Text, Exact: true})
		add(&own, el.Text, Call{Method: "getByText", Text: el.Text})
	}

	for _, words := range rowWords(el.Row, steady) {
		for _, row := range []string{"row", "listitem", "article"} {
			scopes = append(scopes, Call{Method: "getByRole", Text: row, HasText: words})
		}
	}
	for _, part := range []string{"dialog", "group", "form", "region"} {
		add(&scopes, el.Heading, Call{Method: "getByRole", Text: part, Name: el.Heading})
	}
	if landmark := landmarkRoles[el.Landmark]; landmark != "" {
		scopes = append(scopes, Call{Method: "getByRole", Text: landmark})
	}

	for _, call := range own {
		all = append(all, Locator{call})
	}
	// What has no steady name may yet be the only one of its role in its row.
	if role && !steady(el.Name) {
		own = append(own, Call{Method: "getByRole", Text: el.Role})
	}
	for _, scope := range scopes {
		for _, call := range own {
			all = append(all, Locator{scope, call})
		}
	}
	if hasID && steady(el.ID) {
		all = append(all, Locator{{Method: "locator", Text: "#" + el.ID}})
	}
	if identifier.MatchString(el.NameAttr) && steady(el.NameAttr) {
		all = append(all, Locator{{Method: "locator", Text: "[name=" + el.NameAttr + "]"}})
	}
	return all
}

// identifier matches what needs no escape in CSS. Digits are left out, as frameworks make up ids with them.
var identifier = regexp.MustCompile(`^[A-Za-z][A-Za-z_-]*$`)

// rowWords returns the beginnings of a row, the longest first. The text of two cells has no space between
// them, so it takes a shorter one to stay within the first. None ends before the number that names the row.
func rowWords(row string, steady func(string) bool) (beginnings []string) {
	const most = 4
	words := strings.Fields(row)
	for n := 1; n <= min(len(words), most); n++ {
		numbered := n == 1 && len(words) > 1 && strings.ContainsFunc(words[1], unicode.IsDigit) && steady(words[1])
		if text := strings.Join(words[:n], " "); steady(text) && !numbered {
			beginnings = append(beginnings, text)
		}
	}
	slices.Reverse(beginnings)
	return beginnings
}
