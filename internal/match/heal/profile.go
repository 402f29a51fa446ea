package heal

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A profile is an element taken apart once for all its comparisons.
type profile struct {
	*snapshot.Element
	link, action *target
	// The sorted words of the label, the attributes and the neighbours.
	said, ids, classes, near []string
	// sketch is set when the element is pieced together from selectors, so that
	// an empty field means "not known".
	sketch   bool
	concepts map[string]lexicon.Concept
}

func newProfile(el *snapshot.Element) *profile {
	return &profile{
		Element: el, link: linkTarget(el), action: parseTarget(el.Action),
		said: tokens(el.Label()), ids: tokens(el.ID), classes: tokens(el.Class), near: tokens(el.Near),
	}
}

func liveProfile(page *snapshot.Snapshot, el *snapshot.Element) *profile {
	p := newProfile(el)
	if p.action == nil && el.Form > 0 && el.Form <= len(page.Forms) {
		p.action = parseTarget(page.Forms[el.Form-1].Action)
	}
	return p
}

// learned returns the element that the step is after. For a step from another
// tool, that is as much as its selectors give away.
func learned(step *script.Step) *profile {
	if step.Element != nil {
		return newProfile(step.Element)
	}
	said := step.AllSelectors()
	el := fromCSS(said.CSS)
	el.XPath, el.Box, el.Text, el.AriaLabel = said.XPath, step.BoundingBox, said.Text, said.AriaLabel
	el.NameAttr = cmp.Or(said.Name, el.NameAttr)
	el.Placeholder = cmp.Or(said.Placeholder, el.Placeholder)
	el.TestID = cmp.Or(said.TestID, el.TestID)
	el.Name = cmp.Or(said.AriaLabel, said.Text, el.Placeholder)
	if tag := lastTag.FindStringSubmatch(said.XPath); tag != nil {
		el.Tag = strings.ToLower(tag[1])
	}
	if step.Fingerprint != nil {
		el.Role, el.Name = step.Fingerprint.Role, step.Fingerprint.Name
	}
	p := newProfile(el)
	p.sketch = true
	return p
}

var (
	lastTag = regexp.MustCompile(`/([\w-]+)(?:\[\d+\])?$`)
	// cssPart is an attribute, a tag, id or class, or the combinator before the next element.
	cssPart = regexp.MustCompile(`\[([\w-]+)=(?:"([^"]*)"|'([^']*)'|([^\]]*))\]|\[[^\]]*\]|:[\w-]+(?:\([^)]*\))?|([#.]?)([\w-]+)|([\s>+~]+)`)
)

// fromCSS returns what a CSS selector says of the element that it ends in.
func fromCSS(selector string) *snapshot.Element {
	el := &snapshot.Element{}
	for _, part := range cssPart.FindAllStringSubmatch(strings.TrimSpace(selector), -1) {
		attribute, value, prefix, word := part[1], part[2]+part[3]+part[4], part[5], part[6]
		fields := map[string]*string{
			"id": &el.ID, "name": &el.NameAttr, "type": &el.Type, "placeholder": &el.Placeholder,
			"data-testid": &el.TestID, "data-test": &el.TestID,
		}
		switch {
		case part[7] != "":
			el = &snapshot.Element{}
		case fields[attribute] != nil:
			*fields[attribute] = value
		case prefix == "#":
			el.ID = word
		case prefix == ".":
			el.Class += " " + word
		case word != "":
			el.Tag = strings.ToLower(word)
		}
	}
	return el
}

// conceptsOf returns what one of the element's texts names. The lexicon is
// asked once, and only for the few elements that get this far.
func (p *profile) conceptsOf(text string) lexicon.Concept {
	if text == "" {
		return 0
	}
	concepts, ok := p.concepts[text]
	if !ok {
		if p.concepts == nil {
			p.concepts = map[string]lexicon.Concept{}
		}
		concepts = lexicon.Concepts(text)
		p.concepts[text] = concepts
	}
	return concepts
}

// hints returns the words that the page's authors gave the element for
// themselves. They are all there is to read on a bare icon.
func (p *profile) hints() []string {
	words := slices.Concat(p.ids, p.classes, tokens(p.TestID+" "+p.NameAttr))
	if p.link != nil {
		words = append(words, p.link.words...)
	}
	slices.Sort(words)
	return slices.Compact(words)
}

// A census holds the facts about a page that every candidate is checked against.
type census struct {
	// typed and pressed count, by form, the text fields and the buttons that could send it.
	typed, pressed map[int]int
	// secret marks the forms that ask for a password.
	secret   map[int]bool
	headings map[string]bool
}

func takeCensus(page *snapshot.Snapshot) census {
	c := census{typed: map[int]int{}, pressed: map[int]int{}, secret: map[int]bool{}, headings: map[string]bool{}}
	for i := range page.Elements {
		switch el := &page.Elements[i]; {
		case el.Form == 0 || el.Shunned:
		case el.TakesText():
			c.typed[el.Form]++
			c.secret[el.Form] = c.secret[el.Form] || el.Type == "password"
		case el.Submits || el.Role == "button":
			c.pressed[el.Form]++
		}
	}
	for _, text := range page.Texts {
		if text.Heading {
			c.headings[text.Text] = true
		}
	}
	return c
}
