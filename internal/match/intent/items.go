package intent

import (
	"cmp"
	"slices"
)

// A box with more texts and controls than this is part of the page's frame, and no row or card.
const mostInItem = 60

// isItem reports whether the node is a row, a card, a tag or the like.
func (n *node) isItem() bool {
	return n.Repeats && n.size() <= mostInItem && !n.isCell() && !n.isHeadRow()
}

// isListItem reports whether the markup itself says that the node is an item.
func (n *node) isListItem() bool {
	return n.hasRole("tr", "row", "li", "listitem", "article", "treeitem", "option")
}

func (n *node) hasLikeSibling() bool {
	return n.Repeats || n.parent != nil && slices.ContainsFunc(n.parent.children[max(n.index-1, 0):min(n.index+2, len(n.parent.children))], func(other *node) bool {
		return other != n && other.Tag == n.Tag
	})
}

// isListedAs reports whether the node is an item that the page calls by the noun: in its own
// markup or first words, or in the markup, title or first column of its list.
func (n *node) isListedAs(noun string) bool {
	if !n.isItem() || n.parent == nil || n.cell() != nil || !n.isListItem() && n.size() < 2 {
		return false
	}
	if text := n.firstProse(); text != nil && len(text.words()) > 1 && intents.has(text.words()[:1], noun) && intents.isKey(text.words()[1]) {
		return true
	}
	// A further column is about the rows, and is not what they are.
	heads := slices.DeleteFunc(slices.Clone(n.table().heads), func(head *node) bool { return !n.isRow() || head.firstText() == nil })
	if i := slices.IndexFunc(heads, func(head *node) bool { return intents.has(head.title(), noun) }); i >= 0 {
		return i == 0
	}
	list := cmp.Or(n.closest((*node).isTable), n.parent)
	for _, box := range []*node{n, n.parent, list} {
		if intents.has(box.markup().words, noun) || box != n && intents.has(box.words(), noun) {
			return true
		}
	}
	// The entries of a menu are not what the heading over them speaks of.
	if n.size() == 1 && n.leaves()[0].control != nil {
		return false
	}
	for at, steps := n, 0; at.parent != nil && steps < mostWrappers; at, steps = at.parent, steps+1 {
		if title := at.titleBefore(); title != nil {
			return intents.has(title.words(), noun)
		}
	}
	return false
}

// itemOf returns the closest box of the kind around the element, or nil.
func (k *kind) itemOf(n *node) *node {
	if item := n.closest(k.describes); item != nil || !slices.Contains(k.loosely, "item") {
		return item
	}
	if n == nil || k.is("strict") && n.tree.has(k) {
		return nil
	}
	return n.closest(func(at *node) bool { return at.isItem() && at.cell() == nil && (at.isListItem() || at.size() > 1) })
}

// A peerGroup is the boxes that are counted together: those of a kind, within one list or else the whole page.
type peerGroup struct {
	noun, tag string
	list      *node
}

func (t *tree) has(k *kind) bool { return len(t.all(k)) > 0 }

// all returns the outermost boxes of the kind.
func (t *tree) all(k *kind) []*node {
	group := peerGroup{noun: k.noun}
	if _, done := t.peers[group]; !done {
		var all []*node
		for i := range t.nodes {
			if n := &t.nodes[i]; k.describes(n) && n.size() > 0 && n.parent.closest(k.describes) == nil {
				all = append(all, n)
			}
		}
		t.peers[group] = inShownOrder(all)
	}
	return t.peers[group]
}

// position returns the item's number among its peers, and how many they are.
func (k *kind) position(item *node) (number, count int) {
	t := item.tree
	// One widget may have the class on several of its boxes.
	for item.parent != nil && !item.Repeats && k.describes(item.parent) {
		item = item.parent
	}
	peers := t.all(k)
	if group := (peerGroup{k.noun, item.Tag, item.list()}); group.list != nil && (k.is("listed") || !k.describes(item)) {
		if t.peers[group] == nil {
			t.peers[group] = inShownOrder(item.siblings())
		}
		peers = t.peers[group]
	}
	return slices.IndexFunc(peers, func(peer *node) bool { return peer.holds(item) }) + 1, len(peers)
}

// list returns the table or other box in which an item is counted.
func (n *node) list() *node {
	if n.isRow() {
		return cmp.Or(n.closest((*node).isTable), n.parent)
	}
	return n.parent
}

func (n *node) siblings() []*node {
	if rows := n.table().rows; n.isRow() && len(rows) > 0 {
		return slices.Clone(rows)
	}
	return slices.DeleteFunc(slices.Clone(n.parent.children), func(other *node) bool {
		return other != n && (other.Tag != n.Tag || !other.Repeats || other.size() == 0)
	})
}

func inShownOrder(nodes []*node) []*node {
	slices.SortStableFunc(nodes, func(a, b *node) int { return cmp.Compare(a.from, b.from) })
	sortAsShown(nodes, func(n *node) (x, y int) { return n.X, n.Y })
	return nodes
}

// sortAsShown sorts what stands in one column or on one line by its place on the screen. Anything else keeps its order.
// A line is left as it is if it runs leftwards throughout, as it does in Arabic.
func sortAsShown[T any](all []T, corner func(T) (x, y int)) {
	by := func(axis int) func(a, b T) int {
		return func(a, b T) int {
			ax, ay := corner(a)
			bx, by := corner(b)
			return [2]int{ax - bx, ay - by}[axis]
		}
	}
	level := func(axis int) bool {
		return !slices.ContainsFunc(all, func(one T) bool { return by(axis)(one, all[0]) != 0 })
	}
	switch {
	case level(0):
		slices.SortStableFunc(all, by(1))
	case level(1) && !slices.IsSortedFunc(all, func(a, b T) int { return by(0)(b, a) }):
		slices.SortStableFunc(all, by(0))
	}
}
