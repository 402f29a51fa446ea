package intent

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A tree is a layout with its parts linked.
type tree struct {
	whole bool
	nodes []node
	// leaves are the texts, and the controls that hold none, in reading order.
	leaves []*node

	byText map[string][]*node
	tables map[*node]*table
	peers  map[peerGroup][]*node
}

// A node is a part of a tree. Where it says so, a method accepts nil.
type node struct {
	*snapshot.Part
	tree     *tree
	parent   *node
	children []*node
	// index is its place among the children, and depth the number of its ancestors.
	index, depth int
	// from and to are the range of its leaves.
	from, to int
	// control is the closest control that it is or is in.
	control *node

	roles, said []string
	marked      *markup
}

func newTree(layout *snapshot.Layout) *tree {
	t := &tree{whole: layout.Whole, nodes: make([]node, len(layout.Parts)), peers: map[peerGroup][]*node{}}
	var roots []*node
	for i := range t.nodes {
		n := &t.nodes[i]
		n.Part, n.tree, n.roles = &layout.Parts[i], t, strings.Fields(layout.Parts[i].Roles)
		if n.Parent > 0 && n.Parent <= i {
			n.parent = &t.nodes[n.Parent-1]
			n.parent.children, n.depth, n.control = append(n.parent.children, n), n.parent.depth+1, n.parent.control
		} else {
			roots = append(roots, n)
		}
		if n.Control != "" {
			n.control = n
		}
	}
	for _, root := range roots {
		t.number(root)
	}
	return t
}

func (t *tree) number(n *node) {
	slices.SortStableFunc(n.children, func(a, b *node) int { return cmp.Compare(a.Start, b.Start) })
	n.from = len(t.leaves)
	for i, child := range n.children {
		child.index = i
		t.number(child)
	}
	if n.Text != "" || n.Control != "" && n.from == len(t.leaves) {
		t.leaves = append(t.leaves, n)
	}
	n.to = len(t.leaves)
}

// reading returns the texts that consist of just these words.
func (t *tree) reading(words []string) []*node {
	if t.byText == nil {
		t.byText = map[string][]*node{}
		for _, leaf := range t.leaves {
			if text := strings.Join(significant(leaf.words()), " "); leaf.Text != "" {
				t.byText[text] = append(t.byText[text], leaf)
			}
		}
	}
	return t.byText[strings.Join(words, " ")]
}

// upwards yields the node and its ancestors. It accepts nil.
func (n *node) upwards() iter.Seq[*node] {
	return func(yield func(*node) bool) {
		at := n
		for at != nil && yield(at) {
			at = at.parent
		}
	}
}

// closest returns the first of upwards that passes the test, or nil.
func (n *node) closest(test func(*node) bool) *node {
	for at := range n.upwards() {
		if test(at) {
			return at
		}
	}
	return nil
}

// holds reports whether the other is the node or inside it. Either may be nil.
func (n *node) holds(other *node) bool {
	for n != nil && other != nil && other.depth > n.depth {
		other = other.parent
	}
	return n != nil && n == other
}

func (n *node) leaves() []*node { return n.tree.leaves[n.from:n.to] }
func (n *node) size() int       { return n.to - n.from }

// text accepts nil.
func (n *node) text() string {
	if n == nil {
		return ""
	}
	return n.Text
}

// words are those of a text, or of a label.
func (n *node) words() []string {
	if n.said == nil {
		n.said = append([]string{}, split(cmp.Or(n.Text, n.Label))...)
	}
	return n.said
}

func (n *node) hasRole(roles ...string) bool {
	return slices.ContainsFunc(n.roles, func(role string) bool { return slices.Contains(roles, role) })
}

func (n *node) markup() *markup {
	if n.marked == nil {
		n.marked = readMarkup(n.Hints)
	}
	return n.marked
}

func (n *node) isField() bool {
	return n.control != nil && is("field roles", n.control.Control)
}

// isProse reports whether a leaf is words that tell one row from another, which those of a button do not.
func (n *node) isProse() bool {
	return hasWords(n.Text) && (n.control == nil || n.control.Control != "button")
}

// isLabel reports whether a leaf is the text of a label element.
func (n *node) isLabel() bool {
	return n.Text != "" && n.parent != nil && (n.parent.hasRole("label") || n.parent.parent != nil && n.parent.parent.hasRole("label"))
}

func (n *node) firstText() *node {
	return first(n.leaves(), func(leaf *node) bool { return hasWords(leaf.Text) })
}
func (n *node) firstProse() *node { return first(n.leaves(), (*node).isProse) }

func first(nodes []*node, test func(*node) bool) *node {
	if i := slices.IndexFunc(nodes, test); i >= 0 {
		return nodes[i]
	}
	return nil
}

// parting returns the ancestors of two nodes that are siblings, or nil if one holds the other.
func parting(a, b *node) (_, _ *node) {
	for a != nil && b != nil && a.parent != b.parent {
		if a.depth >= b.depth {
			a = a.parent
		} else {
			b = b.parent
		}
	}
	if a == b || a == nil || b == nil {
		return nil, nil
	}
	return a, b
}
