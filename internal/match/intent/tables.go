package intent

import (
	"cmp"
	"slices"
)

// A table is the heads and rows of one. Columns are found by where the cells are drawn, which
// also serves for spans, pinned columns, and heads that are a table of their own.
type table struct {
	heads, rows []*node
	headRows    map[*node]bool
}

func (n *node) isTable() bool { return n.hasRole("table", "grid", "treegrid") }
func (n *node) isRow() bool   { return n.hasRole("tr", "row") }

func (n *node) isCell() bool {
	return n.hasRole("td", "th", "cell", "gridcell", "columnheader", "rowheader") ||
		n.Width > 0 && n.parent != nil && !n.parent.isTable() && slices.Contains(n.markup().nouns, "cell") && n.parent.cell() == nil
}

// cell returns the one that the node is or is in, or nil. It accepts nil.
func (n *node) cell() *node {
	if at := n.closest(func(at *node) bool { return at.isTable() || at.isCell() }); at != nil && at.isCell() && at.parent != nil {
		return at
	}
	return nil
}

// row returns that of a cell.
func (n *node) row() *node { return cmp.Or(n.parent.closest((*node).isRow), n.parent) }

func (n *node) isHead() bool {
	return n.hasRole("columnheader") || n.row().isHeadRow() && n.firstText() != nil
}

func (n *node) isHeadRow() bool { return n.table().headRows[n] }

// table returns the one around the node. Cells that are in none count as one table.
func (n *node) table() *table {
	if n.tree.tables == nil {
		n.tree.readTables()
	}
	return cmp.Or(n.tree.tables[n.closest((*node).isTable)], &table{})
}

func (t *tree) readTables() {
	t.tables = map[*node]*table{}
	cells := map[*node][]*node{}
	var rows []*node
	for i := range t.nodes {
		if n := &t.nodes[i]; n.parent != nil && n.isCell() {
			if cells[n.row()] == nil {
				rows = append(rows, n.row())
			}
			cells[n.row()] = append(cells[n.row()], n)
		}
	}
	slices.SortStableFunc(rows, func(a, b *node) int { return cmp.Compare(a.from, b.from) })
	var last *table
	for _, row := range rows {
		// The probe numbers the parts as it meets them, controls first.
		slices.SortStableFunc(cells[row], func(a, b *node) int { return cmp.Compare(a.from, b.from) })
		box := row.closest((*node).isTable)
		own := t.tables[box]
		if own == nil {
			own = &table{headRows: map[*node]bool{}}
			// Heads that stay in sight are often a table with no rows, before the one that scrolls.
			if last != nil && len(last.rows) == 0 && !isHeadRow(row, cells[row], true) {
				own.heads = last.heads
			}
			t.tables[box], last = own, own
		}
		switch {
		case isHeadRow(row, cells[row], len(own.rows)+len(own.heads) == 0):
			own.headRows[row], own.heads = true, append(own.heads, cells[row]...)
		case row.closest(func(n *node) bool { return n.hasRole("tfoot") }) == nil:
			own.rows = append(own.rows, row)
		}
	}
}

func isHeadRow(row *node, cells []*node, isFirst bool) bool {
	all := func(roles ...string) bool {
		return !slices.ContainsFunc(cells, func(cell *node) bool { return !cell.hasRole(roles...) && cell.firstText() != nil })
	}
	marked := func(n *node) bool {
		return n.hasRole("thead") || intents.count(n.markup().words, []string{"head", "header"}) > 0
	}
	return slices.ContainsFunc(cells, func(cell *node) bool { return cell.hasRole("columnheader") }) ||
		marked(row) || row.parent != nil && row.parent.hasRole("thead") ||
		isFirst && len(cells) > 1 && row.size() > 1 && all("th", "b", "strong") && !slices.ContainsFunc(row.leaves(), (*node).isField)
}

// heads returns those over a cell that have words, the highest first. A head is over itself. It accepts nil.
func (n *node) heads() (heads []*node) {
	if n == nil || n.row().Short {
		return nil
	}
	middle := n.X + n.Width/2
	for _, head := range n.table().heads {
		// A cell that spans several columns is in none of them.
		if head.X <= middle && middle < head.X+head.Width && 2*n.Width < 3*head.Width && head.firstText() != nil {
			heads = append(heads, head)
		}
	}
	return heads
}

// title returns the words of a head.
func (n *node) title() []string { return n.firstText().words() }

// column returns the number of a cell's column, and how many there are. Only heads with words count.
func (n *node) column() (number, count int) {
	var lefts []int
	for _, head := range n.table().heads {
		if head.firstText() != nil {
			lefts = append(lefts, head.X)
		}
	}
	slices.Sort(lefts)
	lefts = slices.Compact(lefts)
	if heads := n.heads(); len(heads) > 0 {
		number = slices.Index(lefts, heads[len(heads)-1].X) + 1
	}
	return number, len(lefts)
}

// isAt reports whether the number, of so many, is the one that an ordinal names.
func isAt(ordinal, number, count int) bool {
	return number > 0 && (number == ordinal || number-count-1 == ordinal)
}

// isInColumn reports whether an ordinal names the cell's column, whether or not one counts a column of ticks.
func (n *node) isInColumn(ordinal int) bool {
	number, count := n.column()
	return isAt(ordinal, n.index+1, len(n.parent.children)) && (count == 0 || isAt(ordinal, number, count))
}

// isCounted reports whether an ordinal names the cell's row or its column.
func (n *node) isCounted(ordinal int) bool {
	number, count := kinds["row"].position(n.row())
	return isAt(ordinal, number, count) || n.isInColumn(ordinal)
}
