package intent

import (
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A mention is a text that stands with an element.
type mention struct {
	words    []string
	distance distance
	// leaf is the text, and box the closest that holds both it and the element. They are nil for a text from outside the layout.
	leaf, box *node
}

// A distance is how far a text is from an element. A title is farther by one for each box between them.
type distance int

const (
	ownText distance = iota
	beside
	inItem
	inTitle
	farthest distance = 100
)

// surroundings returns all that stands with the element, and nothing that belongs to another row or card.
func (c *candidate) surroundings() []mention {
	if c.mentions != nil {
		return c.mentions
	}
	add := func(text string, d distance) {
		c.mentions = append(c.mentions, mention{words: split(text), distance: d})
	}
	add(c.label(), ownText)
	add(c.Heading, farthest)
	if c.node == nil {
		add(c.Row, inItem)
		add(strings.Replace(c.Row, c.Heading, "", 1), inItem)
		return c.mentions
	}
	addLeaf := func(leaf, box *node, d distance) {
		if leaf != nil {
			c.mentions = append(c.mentions, mention{leaf.words(), d, leaf, box})
		}
	}
	if c.isPassive() && c.node.size() <= mostInItem {
		for _, leaf := range c.node.leaves() {
			addLeaf(leaf, c.node, ownText)
		}
	}
	cell, hasItem := c.node.cell(), false
	for _, head := range cell.heads() {
		addLeaf(head.firstText(), nil, inTitle)
	}
	inHeads := cell != nil && cell.row().isHeadRow()
	for _, leaf := range c.neighbours() {
		addLeaf(leaf, c.node.closest(func(n *node) bool { return n.holds(leaf) }), beside)
	}
	if field := c.ownField(); field != nil {
		c.mentions = append(c.mentions, mention{words: field.words(), distance: beside})
	}
	for inner := c.node; inner.parent != nil; inner = inner.parent {
		box, far := inner.parent, inTitle+distance(c.node.depth-inner.depth)
		if box.Label != "" {
			c.mentions = append(c.mentions, mention{words: box.words(), distance: onlyIf(box.Control == "", far-beside) + beside, box: box})
		}
		if !box.isRow() {
			addLeaf(inner.titleBefore(), box, far)
		}
		if !box.isItem() || inHeads {
			continue
		}
		texts := c.textsOf(box)
		for _, leaf := range texts {
			addLeaf(leaf, box, onlyIf(hasItem && !box.isRow(), far-inItem)+inItem)
		}
		hasItem = hasItem || len(texts) > 0
	}
	if !hasItem && !inHeads && !c.standsByList() {
		add(c.Row, inTitle)
	}
	return c.mentions
}

// standsByList reports whether the nearest words are those of a list's items. They are about those, and not about the element.
func (c *candidate) standsByList() bool {
	box := c.node.parent.closest(c.saysMore)
	return box != nil && slices.ContainsFunc(box.leaves(), func(leaf *node) bool {
		item := leaf.closest((*node).isListItem)
		return leaf.isProse() && box.holds(item) && !item.holds(c.node) && item.size() > 1
	})
}

// ownField returns the field that a button or a hint belongs to: the only one in a small box around it. It may be nil.
func (c *candidate) ownField() *node {
	const mostInWidget = 6
	for box := range c.node.upwards() {
		fields := slices.DeleteFunc(slices.Clone(box.leaves()[:min(box.size(), mostInWidget)]), func(leaf *node) bool { return !leaf.isField() })
		switch {
		case box.size() > mostInWidget, box.isRow(), len(fields) > 1, len(fields) == 1 && fields[0].control == c.node:
			return nil
		case len(fields) == 1:
			return fields[0].control
		case box != c.node && box.Repeats && c.saysMore(box):
			return nil
		}
	}
	return nil
}

// textsOf returns what an item around the element says, without what the items within it say.
func (c *candidate) textsOf(item *node) (texts []*node) {
	for _, leaf := range item.leaves() {
		own, other := parting(c.node, leaf)
		if own == nil || !leaf.isProse() && (!hasWords(leaf.Text) || !leaf.control.holds(c.node)) || arePeers(own, other) && c.saysMore(own) {
			continue
		}
		nested := leaf.closest(func(n *node) bool { return n.depth < other.depth || n.isListItem() })
		if nested.depth >= other.depth && (nested.isRow() || nested.size() > 1 || item.isListItem() && nested.Tag == item.Tag) {
			continue
		}
		// In a form, the other labels are about the other fields.
		if c.has("field") && !c.IsChoice() && !item.isRow() && slices.ContainsFunc(other.leaves(), (*node).isField) {
			continue
		}
		if !leaf.isLabel() || item.isListItem() || !slices.ContainsFunc(item.leaves(), func(l *node) bool { return l.isField() && !c.node.holds(l) }) {
			texts = append(texts, leaf)
		}
	}
	return texts
}

// arePeers reports whether two siblings are items of one list.
func arePeers(a, b *node) bool {
	return a.Tag == b.Tag && (a.Repeats || b.Repeats || a.Hints != "" && a.Hints == b.Hints) && !a.isCell()
}

// saysMore reports whether a box around the element has words beyond the element's own, or is marked as a row.
func (c *candidate) saysMore(box *node) bool {
	return box.isRow() || c.isPassive() && box.isListItem() ||
		slices.ContainsFunc(box.leaves(), func(leaf *node) bool { return leaf.isProse() && !c.node.holds(leaf) })
}

// isInItem reports whether the element is a part of a row, a card or a tag.
func (c *candidate) isInItem() bool {
	if c.node == nil {
		return c.Row != ""
	}
	return c.node.parent.closest(func(n *node) bool { return n.isItem() && c.saysMore(n) || kinds["tag"].describes(n) }) != nil
}

// neighbours returns the text beside the element: after a tick and before anything else, or else on the other
// side. Another control counts on either side. All are from the smallest box that has any.
func (c *candidate) neighbours() (found []*node) {
	for box := range c.node.parent.upwards() {
		before, after := c.nextLeaf(box, -1), c.nextLeaf(box, 1)
		if c.IsChoice() {
			before, after = after, before
		}
		// A text with a field after it is that field's caption, and so is one with a tick before it.
		if step := 1 - 2*oneIf(c.IsChoice()); after != nil && c.has("field") && after.control == nil {
			if i := after.from + step; i >= box.from && i < box.to && box.tree.leaves[i].isField() {
				after = nil
			}
		}
		for _, leaf := range []*node{before, after} {
			if leaf != nil && (leaf.control != nil && !leaf.control.holds(c.node) && leaf.control.Control != "link" || !slices.ContainsFunc(found, (*node).isProse)) {
				found = append(found, leaf)
			}
		}
		if slices.ContainsFunc(found, (*node).isProse) || box.isListItem() && c.saysMore(box) || box.isCell() && box.row().isHeadRow() || box.size() > mostInItem {
			break
		}
	}
	return found
}

// nextLeaf returns the closest leaf with words on one side of the element, within the box. It is nil if that belongs to another item.
func (c *candidate) nextLeaf(box *node, step int) *node {
	i := c.node.to
	if step < 0 {
		i = c.node.from - 1
	}
	for ; i >= box.from && i < box.to; i += step {
		leaf := box.tree.leaves[i]
		if len(leaf.words()) == 0 && !leaf.isField() || c.showsAsChoice(leaf) {
			continue
		}
		own, other := parting(c.node, leaf)
		if row := leaf.closest((*node).isListItem); own == nil || arePeers(own, other) && c.saysMore(own) || other.holds(row) && (row.size() > 1 || row != other) {
			return nil
		}
		return leaf
	}
	return nil
}

// showsAsChoice reports whether a text is what a dropdown or a field for tags draws as its value.
func (c *candidate) showsAsChoice(leaf *node) bool {
	if !c.TakesText() && c.Role != "combobox" {
		return false
	}
	box := leaf.parent.closest(func(n *node) bool { return n.holds(c.node) || kinds["tag"].describes(n) })
	return leaf.Text != "" && strings.Contains(c.Shown, leaf.Text) || box != nil && !box.holds(c.node)
}

// titleBefore returns the text that titles the node within its parent, or nil: the closest heading
// or bold text before it, or else the parent's first few words.
func (n *node) titleBefore() *node {
	// More siblings than this between a title and what it titles make a list, which has a box of its own.
	const mostBetween, mostInTitle = 30, 6
	siblings := n.parent.children
	for i := n.index - 1; i >= 0; i-- {
		if n.index-i > mostBetween {
			i = 0
		}
		box := siblings[i]
		text := box.firstText()
		if text == nil || box.size() > mostInTitle || arePeers(n, box) || box.isRow() || slices.ContainsFunc(box.leaves(), (*node).isField) {
			continue
		}
		marked := box.holds(text.closest((*node).isTitle))
		opens := box.from == n.parent.from && (marked || text.control == nil && !text.isLabel() || n.hasRole("ul", "ol", "list", "group", "menu", "region"))
		if opens || marked && box.size() <= 2 && (text.control == nil || text.control.Control != "link") {
			return text
		}
	}
	return nil
}

func (n *node) isTitle() bool {
	return n.hasRole(grammar["title roles"]...) || slices.ContainsFunc(n.markup().nouns, func(w string) bool { return is("title classes", w) })
}

// label is Element.Label, but for a field with no name, whose caption the layout knows better.
func (c *candidate) label() string {
	if c.Name != "" || c.node == nil || c.Caption == "" {
		return c.Label()
	}
	var before *node
	for i := c.node.from - 1; i >= 0 && !c.IsChoice() && (before == nil || c.showsAsChoice(before)); i-- {
		before = c.node.tree.leaves[i]
	}
	if caption := c.caption(); caption != nil && !strings.Contains(c.Caption, caption.Text) || c.Caption == c.Shown || c.isInOtherWidget(before) {
		return ""
	}
	return c.Caption
}

// caption returns the text that a person takes for a field's label, or nil if it shows its own name or has none.
func (c *candidate) caption() *node {
	if c.node == nil || c.showsName() {
		return nil
	}
	for _, leaf := range c.neighbours() {
		if leaf.isProse() && !leaf.isField() && (c.IsChoice() || leaf.from < c.node.from) && !c.isInOtherWidget(leaf) {
			return leaf
		}
	}
	return nil
}

// isInOtherWidget reports whether a text shares a box with another field, or with more controls than a button for help. It accepts nil.
func (c *candidate) isInOtherWidget(leaf *node) bool {
	_, box := parting(c.node, leaf)
	if box == nil {
		return false
	}
	controls := slices.DeleteFunc(slices.Clone(box.leaves()), func(other *node) bool { return other.control == nil || other.control == leaf.control })
	return len(controls) > 1 || slices.ContainsFunc(controls, (*node).isField)
}

// showsName reports whether a control's name is drawn in or beside it.
func (c *candidate) showsName() bool {
	if c.node == nil {
		return c.Name != "" && c.Name != c.AriaLabel && c.Name != c.Placeholder
	}
	name := split(c.Name)
	for box := range c.node.upwards() {
		if box.size() > 2*mostWrappers {
			break
		}
		if slices.ContainsFunc(box.leaves(), func(leaf *node) bool { return hasWords(leaf.Text) && slices.Equal(leaf.words(), name) }) {
			return true
		}
	}
	return c.Name != "" && c.AriaLabel == "" && c.Name != c.Placeholder && c.node.closest((*node).isRow) == nil
}

// hints returns the words of the element's own markup, and of so many boxes around it.
func (c *candidate) hints(boxes int) []string {
	words := splitAttributes(c.ID, c.TestID, c.NameAttr)
	for n := range c.node.upwards() {
		if c.node.depth-n.depth > boxes {
			break
		}
		words = append(words, n.markup().words...)
	}
	return words
}

func onlyIf[T any](holds bool, value T) (result T) {
	if holds {
		return value
	}
	return result
}

// A scene is the candidates for one intent, with their layouts.
type scene struct {
	candidates []*candidate
	trees      map[*snapshot.Layout]*tree
	modal      bool
	// wholeNames rules out a fit by a part of a name, or by markup.
	wholeNames bool
	texts      [][]string
}

func newScene(elements []*snapshot.Element, modal bool) *scene {
	s := &scene{trees: map[*snapshot.Layout]*tree{}, modal: modal}
	for _, el := range elements {
		c := &candidate{Element: el}
		if el.Layout != nil && el.Part > 0 && el.Part <= len(el.Layout.Parts) {
			if s.trees[el.Layout] == nil {
				s.trees[el.Layout] = newTree(el.Layout)
			}
			c.node = &s.trees[el.Layout].nodes[el.Part-1]
		}
		s.candidates = append(s.candidates, c)
	}
	return s
}

// says reports whether any text of the page passes the test.
func (s *scene) says(test func(words []string) bool) bool {
	if s.texts == nil {
		for _, t := range s.trees {
			for _, leaf := range t.leaves {
				s.texts = append(s.texts, leaf.words())
			}
		}
		for _, c := range s.candidates {
			if s.texts = append(s.texts, split(c.Label())); c.node == nil {
				s.texts = append(s.texts, split(c.Text), split(c.Row), split(c.Heading))
			}
		}
	}
	return slices.ContainsFunc(s.texts, test)
}

// saysInOrder reports whether the words stand together in a text of the page.
func (s *scene) saysInOrder(words ...string) bool {
	return s.says(func(text []string) bool { from, _ := steps.find(text, words); return from >= 0 })
}

// anyTree reports whether the layout of any frame passes the test.
func (s *scene) anyTree(test func(*tree) bool) bool {
	for _, t := range s.trees {
		if test(t) {
			return true
		}
	}
	return false
}
