package intent

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A candidate is an element with what has been worked out about it so far.
type candidate struct {
	*snapshot.Element
	// node is nil if the look gave no layout.
	node *node

	traits     []string
	stands     []*node
	names      []title
	mentions   []mention
	attributed *attributeWords
}

// IsPlain reports whether el is only text, which a test may still click or hover on.
func IsPlain(el *snapshot.Element) bool { return el.IsPlain() }

// isPassive reports whether the element is text or a region. A plain box without text is an icon inside a control.
func (c *candidate) isPassive() bool {
	return c.IsRead() || c.IsPlain() && (c.Text != "" || c.Name != "")
}

// has reports whether the element has one of the roles or traits that kinds.txt speaks of.
func (c *candidate) has(traits ...string) bool {
	if c.traits == nil {
		c.traits = c.readTraits()
	}
	return slices.ContainsFunc(traits, func(trait string) bool { return slices.Contains(c.traits, trait) })
}

var ratio = regexp.MustCompile(`(?i)^\d+ ?/ ?\d+$|\d.*\bchar(acter)?s?\b`)

func (c *candidate) readTraits() []string {
	passive, label := c.isPassive(), split(c.Label())
	text := passive && c.Role != "region"
	pressable := c.IsPressable() && !passive && c.Role != "combobox" && c.Role != "listbox"
	cell := c.node.cell()
	traits := []string{c.Role, onlyIf(!passive || c.node == nil, c.Tag)}
	// The probe calls the items of a list rows too, and every cell of a table that announces its changes a status.
	// The layout knows better. A field of the type text is no text.
	if passive && (c.node == nil || c.Type != "row" && (cell == nil || c.Type != "status")) || c.Tag == "input" && c.TakesText() && c.Type != "text" {
		traits = append(traits, c.Type)
	}
	for _, t := range []struct {
		name  string
		holds bool
	}{
		{"text", text},
		{"value", text && (c.IsRead() && c.Name != "" || cell != nil && !cell.isHead() || hasDigit(c.Text))},
		{"pressable", pressable},
		{"entry", pressable && (c.node == nil || slices.ContainsFunc(c.standsFor(), (*node).hasLikeSibling))},
		{"field", c.IsField() || c.Role == "combobox" || c.Role == "listbox"},
		{"choice", c.IsChoice()},
		{"dropdown", c.isDropdown()},
		{"expander", pressable && (c.Expands || c.Tag == "summary")},
		{"picture", pressable && c.isPicture()},
		{"worded", !c.isPicture() || c.IsField() || c.Role == "region" || c.Role == "tab"},
		{"figure", hasDigit(c.Text) || c.TakesText()},
		{"ratio", text && ratio.MatchString(c.Text)},
		{"submit", c.Submits && !slices.ContainsFunc(label, func(w string) bool { return is("declines", w) }) && !c.isPicture()},
		{"affirms", pressable && c.Landmark == "dialog" && c.affirms(label)},
		{"filters", cell != nil && c.TakesText() && cell.row().isHeadRow()},
		{"columnheader", cell != nil && cell.isHead() && c.node.holds(cell.firstText())},
		{"cell", cell != nil && !cell.isHead() && c.node.holds(cell.firstText()) && c.Role != "region"},
		{"item", slices.ContainsFunc(c.standsFor(), func(n *node) bool { return n.isItem() && n.cell() == nil && (n.isListItem() || n.size() > 1) })},
	} {
		if t.holds {
			traits = append(traits, t.name)
		}
	}
	return traits
}

func hasDigit(text string) bool { return strings.ContainsAny(text, digits) }

func hasWords(text string) bool {
	return text != "x" && text != "X" && strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

func (c *candidate) isDropdown() bool {
	return c.Role == "combobox" || c.Role == "listbox" || isDropdown(c.Element) || c.IsPressable() && c.Expands
}

// isPicture reports whether the element shows no words. An icon font may draw its picture for a word.
func (c *candidate) isPicture() bool {
	if c.node == nil {
		return !hasWords(c.Text) && (c.Text != "" || !hasWords(c.Name) || c.AriaLabel != "")
	}
	return !hasWords(c.Text) || strings.Contains(c.node.Icon, "material-") && c.Text == strings.ToLower(c.Text) && !strings.Contains(c.Text, " ")
}

// affirms reports whether a dialog's button is the one that says yes.
func (c *candidate) affirms(label []string) bool {
	if slices.ContainsFunc(label, func(w string) bool { return is("declines", w) }) {
		return false
	}
	return len(label) > 0 && is("affirms", label[0]) || slices.ContainsFunc(readMarkup(c.Class).nouns, func(w string) bool { return is("affirms", w) })
}

// isOutsideMonth reports whether a calendar shows the day only to fill up a week.
func (c *candidate) isOutsideMonth() bool {
	for n := range c.node.upwards() {
		if n.size() > 1 {
			break
		}
		if slices.ContainsFunc(n.markup().words, func(w string) bool { return is("other months", w) }) {
			return true
		}
	}
	return false
}

// standsFor returns the element's own box, and those around it that a person would point to by pointing to the element.
func (c *candidate) standsFor() []*node {
	if c.stands != nil || c.node == nil {
		return c.stands
	}
	c.stands = []*node{c.node}
	for n := c.node.parent; n != nil && len(c.stands) <= mostWrappers && c.isMainPartOf(n); n = n.parent {
		if c.stands = append(c.stands, n); n.isListItem() {
			break
		}
	}
	return c.stands
}

func (c *candidate) isMainPartOf(n *node) bool {
	if n.size() > mostInItem || n.hasRole(grammar["wide boxes"]...) {
		return false
	}
	others := slices.DeleteFunc(slices.Clone(n.leaves()), c.node.holds)
	if c.IsField() || c.Role == "combobox" {
		return !n.isCell() && !n.isListItem() && !slices.ContainsFunc(others, (*node).isField)
	}
	if !slices.ContainsFunc(others, func(leaf *node) bool { return leaf.isProse() || leaf.isField() && !n.isItem() }) {
		return hasWords(c.Text) && !slices.ContainsFunc(others, func(leaf *node) bool { return hasWords(leaf.Text) && !n.isItem() })
	}
	// A row takes a click on its first text. What is read must be the row itself.
	return (c.IsPlain() || c.Role == "link" || c.Role == "generic") && c.node.holds(n.firstProse())
}
