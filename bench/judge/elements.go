package main

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match/heal"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A captured element is one as the data set describes it. It has no role, type,
// row or heading, and any visible box counts, not only what can be used.
type captured struct {
	Tag, ID, Name, Class, Href, Alt, Text, Near, XPath string
	Button                                             bool
	Box                                                [4]float64
}

// judgeElement answers with the index of the candidate that the healer picks.
// The old page is not in the data, so the step has no rivals.
func judgeElement(question json.RawMessage) (any, error) {
	var asked struct {
		Old        captured
		Candidates []captured
	}
	if err := json.Unmarshal(question, &asked); err != nil {
		return nil, err
	}
	old, page := asked.Old.element(), &snapshot.Snapshot{}
	for i, c := range asked.Candidates {
		el := c.element()
		el.Ref.Node = i
		page.Elements = append(page.Elements, el)
	}
	lendTargets(page.Elements)
	verdict := heal.Find(&script.Step{Method: script.Click, Element: &old}, page, forms.ResetPurpose{})
	if verdict.Element == nil {
		return nil, nil
	}
	return verdict.Element.Ref.Node, nil
}

// element says what the probe would have said, as far as the data tells.
func (c captured) element() snapshot.Element {
	el := snapshot.Element{
		Tag: c.Tag, Role: cmp.Or(roles[c.Tag], "generic"), Name: c.Alt, Text: clip(c.Text), Near: clip(c.Near), ID: c.ID, Class: c.Class,
		NameAttr: c.Name, Href: c.Href, XPath: c.XPath, Landmark: landmark(c.XPath),
		Box: snapshot.Box{X: c.Box[0], Y: c.Box[1], Width: c.Box[2], Height: c.Box[3]},
	}
	switch {
	case c.Tag == "input" && c.Button:
		el.Role = "button"
	case c.Tag == "select":
		el.Role, el.Text = "combobox", "" // its text is that of the options
	case c.Tag == "input", c.Tag == "textarea":
		el.Role, el.Name, el.Placeholder, el.Text = "textbox", c.Text, c.Text, ""
	}
	return el
}

// clip cuts a text where the probe does.
func clip(text string) string {
	const longest = 200
	runes := []rune(text)
	return string(runes[:min(len(runes), longest)])
}

var roles = map[string]string{
	"a": "link", "button": "button", "li": "listitem", "p": "paragraph", "svg": "img", "td": "cell",
	"h1": "heading", "h2": "heading", "h3": "heading", "h4": "heading", "h5": "heading",
}

func landmark(xpath string) string {
	for _, step := range slices.Backward(strings.Split(xpath, "/")) {
		switch tag, _, _ := strings.Cut(step, "["); tag {
		case "header", "nav", "main", "aside", "footer":
			return tag
		}
	}
	return ""
}

// lendTargets gives a link's target to what lies inside it, and to a box that
// holds nothing else. The probe would report all of them as the one link.
func lendTargets(elements []snapshot.Element) {
	for _, link := range elements {
		if link.Tag != "a" {
			continue
		}
		for i := range elements {
			el := &elements[i]
			around := el.Text == link.Text && el.Text != "" && strings.HasPrefix(link.XPath, el.XPath)
			if el.Href == "" && (around || strings.HasPrefix(el.XPath, link.XPath)) {
				el.Href = link.Href
			}
		}
	}
}
