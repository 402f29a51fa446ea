package interchange

import (
	"cmp"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/surefoot/surefoot/internal/flow/script"
)

// A chain is one of Chrome Recorder's ways to an element: a selector for each
// ancestor or shadow host on the way, then one for the element.
type chain []string

func (c *chain) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if dec.PeekKind() == '"' {
		*c = make(chain, 1)
		return json.UnmarshalDecode(dec, &(*c)[0])
	}
	return json.UnmarshalDecode(dec, (*[]string)(c))
}

// Chrome Recorder cuts a longer text to its shortest unique start, which the
// gate would take for another name.
const wholeText = 11

var (
	ariaRole  = regexp.MustCompile(`\[role=["']?\w*["']?\]$`)
	selectTag = regexp.MustCompile(`(^|[/\s>])select(\[[^\]]*\]|[#.:][^\s>/]*)*$`)
)

// element returns a step that has the first selector of each kind, and whether
// they show the element to be a <select>.
func (r *recorderStep) element() (step script.Step, isSelect bool) {
	step.ActionType = script.ActElement
	step.Frame = r.framePath()
	found := &step.Selectors
	var text string
	for _, c := range r.Selectors {
		if len(c) == 0 {
			continue
		}
		// Our CSS is matched inside shadow roots, so the hosts need no naming.
		last := c[len(c)-1]
		switch kind, rest, _ := strings.Cut(last, "/"); kind {
		case "aria":
			found.AriaLabel = cmp.Or(found.AriaLabel, c.name())
		case "text":
			text = cmp.Or(text, rest)
		case "xpath":
			if len(c) == 1 {
				step.XPath = cmp.Or(step.XPath, rest)
			}
		case "pierce":
			found.CSS = cmp.Or(found.CSS, rest)
		default:
			found.CSS = cmp.Or(found.CSS, last)
		}
	}
	// The text of a field is what was typed into it.
	alone := found.CSS == "" && step.XPath == ""
	if r.Type != "change" && found.AriaLabel == "" && (alone || utf8.RuneCountInString(text) <= wholeText) {
		found.Text = text
	}
	return step, selectTag.MatchString(found.CSS) || selectTag.MatchString(step.XPath)
}

// name returns the accessible name in a chain of aria selectors. A click on the
// icon in a button ends in a bare role, and the name is the button's.
func (c chain) name() string {
	for i := len(c) - 1; i >= 0 && i >= len(c)-2; i-- {
		selector, ok := strings.CutPrefix(c[i], "aria/")
		if name := strings.TrimSpace(ariaRole.ReplaceAllString(selector, "")); ok && name != "" {
			return name
		}
		if !innerRoles[ariaRole.FindString(selector)] {
			break
		}
	}
	return ""
}

var innerRoles = map[string]bool{`[role="generic"]`: true, `[role="image"]`: true, `[role="img"]`: true, `[role="paragraph"]`: true}
