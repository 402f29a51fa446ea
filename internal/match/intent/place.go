package intent

import (
	"cmp"
	"slices"
	"strings"
)

// place checks the clauses of a reading. It returns how closely they fit, or the first words that do not hold.
func (s *scene) place(q *query, c *candidate) (closeness int, lacks string) {
	for _, cl := range q.clauses {
		more, lacks := s.check(cl, q, c)
		if lacks != "" {
			return 0, lacks
		}
		closeness += more
	}
	return closeness, ""
}

func (s *scene) check(cl clause, q *query, c *candidate) (closeness int, lacks string) {
	words := cl.words
	if bare := words.withoutArticles(); len(bare) > 0 {
		words = bare
	}
	// "The first row's Price cell" has the same parts as "in the Price cell of the first row".
	if i := slices.IndexFunc(words, func(t token) bool { return t.possessive }); i >= 0 && i+1 < len(words) {
		if closeness, lacks = s.check(clause{"of", words[:i+1]}, q, c); lacks != "" {
			return 0, lacks
		}
		more, lacks := s.check(clause{cl.pointer, words[i+1:]}, q, c)
		return closeness + more, lacks
	}
	// "Row 2, column 3"
	if i := slices.IndexFunc(words[1:], func(t token) bool { return t.ordinal != 0 }); i >= 0 && words[0].ordinal != 0 {
		_, lacks = s.check(clause{cl.pointer, words[:i+1]}, q, c)
		_, more := s.check(clause{cl.pointer, words[i+1:]}, q, c)
		return 0, cmp.Or(lacks, more)
	}
	whole := strings.Join(words.words(), " ")
	if words[0].ordinal != 0 {
		return 0, onlyIf(!c.isInPosition(words[0].ordinal, words[1:]), whole)
	}
	search := q.searchFor(cl, c)
	k, name := words.lastKind()
	if first := kinds[words.wordAt(0)]; k == nil && first.is("holds") || k == nil && words.wordAt(0) == "column" {
		k, name = kinds[words.wordAt(0)], words[1:]
	}
	switch {
	case k != nil && k.noun == "column" && len(name) > 0 && c.node.cell() != nil:
		return c.inColumn(name.words()), onlyIf(c.inColumn(name.words()) == 0, whole)
	case k != nil && len(name) == 0 && k.surrounds(c):
		return 1, ""
	case k != nil && len(name) == 0 && k.is("vague") && (cl.pointer != beforeName || c.isPassive()), is("vague places", whole):
		return 0, ""
	case k.is("proven") && !k.surrounds(c):
		return 0, k.noun
	}
	// The noun may be part of a name, as in "Gift card".
	if closeness, lacks = search.find(words); lacks == "" && closeness >= closenessOf(inOrder, farthest) || k == nil || len(name) == 0 {
		return closeness, lacks
	}
	for k != nil && len(name) > 0 && (cl.pointer != beforeName || k.is("holds") || k.noun == "column") {
		if closeness, lacks = search.find(name); lacks == "" {
			return closeness + oneIf(k.surrounds(c)), ""
		}
		// "The header row", "the dialog box"
		if k, name = name.lastKind(); k.is("holds") && len(name) == 0 && !words[0].capital && k.surrounds(c) {
			return 1, ""
		}
	}
	return closeness, lacks
}

// searchFor says how near the element a clause's words must be.
func (q *query) searchFor(cl clause, c *candidate) search {
	s := search{candidate: c, within: farthest, boxes: int(farthest)}
	unnamed := len(q.name) == 0
	switch cl.pointer {
	case "beside":
		// A tick with a label of its own is not next to the label of another.
		s.within, s.boxes = inItem, -1
		if unnamed && c.has("field") && c.showsName() {
			s.within = ownText
		}
	case "above", "below":
		s.side, s.boxes = onlyIf(cl.pointer == "above", 2)-1, -1
	case "named":
		s.within, s.boxes = ownText, -1
	case "with":
		s.within = onlyIf(!unnamed || q.kind().is("holds") && q.kind().noun != "box", farthest)
		s.boxes = 1
	case "for", "of":
		s.needsText = cl.pointer == "for"
		if unnamed && c.has("field") && c.showsName() && c.node != nil {
			s.within = inItem
		}
	case beforeName:
		if unnamed && !cl.namesBox() && c.Role != "region" && !c.has("heading") {
			s.within, s.boxes, s.wholly = inTitle, 1+onlyIf(c.isPassive(), 1), c.has("field") && !c.IsChoice()
		}
	}
	return s
}

// isInPosition reports whether the element is in the item that an ordinal and a noun name.
func (c *candidate) isInPosition(ordinal int, words tokens) bool {
	k, before := words.itemKind()
	if k == nil || c.node == nil {
		return false
	}
	if len(before) > 0 {
		if _, lacks := (search{candidate: c, within: farthest, boxes: int(farthest)}).find(before); lacks != "" && !kinds[before.wordAt(0)].isAround(c) {
			return false
		}
	}
	// A replay's look lacks the other items.
	if cell := c.node.cell(); cell != nil && (k.noun == "column" || k.noun == "cell") {
		return !c.node.tree.whole || cell.isInColumn(ordinal)
	}
	item := k.itemOf(c.node)
	if item == nil || !c.node.tree.whole {
		return item != nil
	}
	number, count := k.position(item)
	return isAt(ordinal, number, count)
}

func (k *kind) isAround(c *candidate) bool { return k != nil && k.surrounds(c) }

// inColumn returns how closely the name fits the head of the element's column, or 0. A part of a head will do only if no head is the whole name.
func (c *candidate) inColumn(name []string) int {
	cell := c.node.cell()
	named := func(head *node) bool {
		return head.firstText() != nil && quality(head.title(), significant(name)) == wholly
	}
	switch heads := cell.heads(); {
	case slices.ContainsFunc(heads, named):
		return closenessOf(wholly, inItem)
	case !slices.ContainsFunc(cell.table().heads, named) && slices.ContainsFunc(heads, func(head *node) bool { return quality(head.title(), significant(name)) > scattered }):
		return closenessOf(inOrder, inItem)
	}
	return 0
}
