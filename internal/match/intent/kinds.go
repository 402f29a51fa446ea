package intent

import (
	"slices"
	"strings"
)

// A kind is what a noun such as "tab" says of an element. kinds.txt explains the lists.
type kind struct {
	noun                           string
	roles, classes, loosely, notes []string
}

func readKinds(file string) map[string]*kind {
	all := map[string]*kind{}
	for nouns, words := range readLists(file) {
		var lists [4][]string
		for i, list := range strings.SplitN(strings.Join(words, " "), "|", len(lists)) {
			lists[i] = strings.Fields(list)
		}
		all[nouns] = &kind{nouns, lists[0], lists[1], lists[2], lists[3]}
	}
	return all
}

// pageKind is the kind of a noun that only the page can explain, such as "todo".
func pageKind(noun string) *kind {
	return &kind{noun: noun, classes: []string{noun}, notes: []string{"whole", "listed", "holds", "unknown"}}
}

func (k *kind) is(note string) bool { return k != nil && slices.Contains(k.notes, note) }

// A likeness is how surely an element is of a kind.
type likeness int

const (
	unlike likeness = iota
	loosely
	// nearly is for an element in a box that has the word, as a link in "nav-tabs" is.
	nearly
	surely
)

// Libraries put up to so many boxes between a widget's own class and its controls.
const mostWrappers = 4

func (k *kind) likeness(c *candidate) likeness {
	switch {
	case k.is("worded") && !c.has("worded"), k.is("figure") && !c.has("figure"), k.noun == "day" && c.isOutsideMonth():
		return unlike
	// Some steppers give their steps the role of tabs.
	case k.noun == "tab" && c.has("tab") && kinds["step"].isCloseAround(c):
		return loosely
	case c.has(k.roles...):
		return surely
	// A field in a header or a card is neither.
	case c.has("field") && k.is("holds") && !c.has(k.loosely...):
		return unlike
	case slices.ContainsFunc(c.standsFor(), k.describes):
		return surely
	case k.is("unknown"):
		return onlyIf(slices.ContainsFunc(c.standsFor(), func(n *node) bool { return slices.Contains(n.markup().nouns, k.noun) }), nearly)
	}
	// Text beside a switch is in the switch's box, and is no switch.
	if (k.is("holds") || k.is("figure") || c.has(k.loosely...) || !c.isPassive()) && !k.is("pressed") && k.isCloseAround(c) {
		return nearly
	}
	if c.has(k.loosely...) {
		return loosely
	}
	return unlike
}

// describes reports whether a box is of the kind.
func (k *kind) describes(n *node) bool {
	if k.is("unknown") {
		return n.Repeats && slices.Contains(n.markup().nouns, k.noun) || n.isListedAs(k.noun)
	}
	// A layout's "row" is no row of data, and the list of tabs is no tab.
	role := n.hasRole(k.roles...) && !n.hasRole("tablist") && !n.isHeadRow()
	return role || slices.ContainsFunc(k.classes, func(class string) bool { return slices.Contains(n.markup().nouns, class) })
}

// marks reports whether a box has the kind's word anywhere in its markup.
func (k *kind) marks(n *node) bool {
	return n.hasRole(k.roles...) && !n.isCell() || intents.count(n.markup().words, k.classes) > 0
}

// isCloseAround reports whether the element or one of its wrappers has the kind's word.
func (k *kind) isCloseAround(c *candidate) bool {
	box := c.node.closest(k.marks)
	return box != nil && c.node.depth-box.depth < mostWrappers
}

// surrounds reports whether the element is in a box of the kind.
func (k *kind) surrounds(c *candidate) bool {
	switch {
	case slices.Contains(grammar["landmark "+c.Landmark], k.noun), k.noun == "form" && c.Form > 0:
		return true
	// Where the probe saw no more than a row, that may be part of any list.
	case c.Row != "" && (slices.Contains(k.loosely, "item") || k.noun == "list" || k.noun == "table" && c.node == nil):
		return true
	}
	for n := range c.node.upwards() {
		if (k.is("holds") || k.is("vague") || n != c.node) && (n.hasRole(k.roles...) || k.marks(n)) {
			return true
		}
	}
	return false
}
