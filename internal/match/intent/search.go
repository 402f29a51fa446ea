package intent

import (
	"slices"
	"strings"
)

// A search looks for a clause's words around one element.
type search struct {
	*candidate
	// within is the farthest text that counts. Boxes is how many boxes around the element count with their markup; with -1, not even its own does.
	within distance
	boxes  int
	// side is -1 for a text before the element, 1 for one after it, and 0 for either.
	side int
	// needsText is set where markup alone will not do, and wholly where a part of a text will not.
	needsText, wholly bool
}

// How the words stand in a text, the best last.
const (
	scattered = iota
	inOrder
	atEnd
	wholly // "Pro" is the card of that very name, and not "Pro Max"
)

func quality(text, wanted []string) int {
	text = significant(text)
	switch from, to := intents.find(text, wanted); {
	case from < 0 && len(text) == 1 && len(wanted) == 1 && intents.has(text, wanted[0]):
		return atEnd
	case from < 0:
		return scattered
	case to-from == len(text):
		return wholly
	case to == len(text) || intents.isKey(text[to]):
		return atEnd
	}
	return inOrder
}

// closenessOf puts quality before distance, and leaves room for a point from a noun.
func closenessOf(quality int, d distance) int {
	return 2 * ((wholly+quality)*2*int(farthest) + int(farthest-d))
}

// find returns how closely the words fit, or the first that is not there.
func (s search) find(ts tokens) (closeness int, lacks string) {
	wanted := significant(ts.words())
	if len(wanted) == 0 {
		wanted = ts.words()
	}
	mentions := slices.DeleteFunc(slices.Clone(s.surroundings()), func(m mention) bool {
		wrongSide := s.side != 0 && (m.leaf == nil && (s.side > 0 || m.distance == ownText) || m.leaf != nil && (m.leaf.from-s.node.from)*s.side <= 0)
		// The words on another button are no place, unless the intent says "next to".
		otherControl := m.distance == beside && m.leaf != nil && !m.leaf.isProse() && !m.leaf.control.holds(s.node) && s.boxes >= 0
		return m.distance > s.within || wrongSide || otherControl
	})
	if s.within >= inItem && s.isRowText(ts) {
		return closenessOf(atEnd, inItem), ""
	}
	if holds, applies := s.hasInCell(wanted); applies && s.within >= inItem {
		return closenessOf(wholly, inItem), onlyIf(!holds, strings.Join(wanted, " "))
	}
	var texts, item []string
	for _, m := range mentions {
		if texts = append(texts, m.words...); m.distance == inItem {
			item = append(item, m.words...)
		}
	}
	found, core := bestMention(mentions, wanted)
	together := max(quality(found.words, wanted), min(quality(item, wanted), atEnd))
	if lacks = s.missing(ts, wanted, texts); lacks != "" && (together == scattered || slices.ContainsFunc(wanted, intents.isKey)) {
		return 0, lacks
	}
	landmark := slices.ContainsFunc(wanted, func(w string) bool { return slices.Contains(grammar["landmark "+s.Landmark], w) })
	isName := !slices.ContainsFunc(ts, func(t token) bool { return t.quote == 0 && !t.capital })
	switch onlyMarkup := len(core) == 0 && together == scattered && !slices.ContainsFunc(wanted, intents.isKey); {
	case onlyMarkup && !landmark && (s.needsText || ts[0].quote > 0),
		// "Ann Smith" is not in a row that has Ann Jones and Bob Smith.
		!onlyMarkup && together == scattered && isName && s.node != nil && len(core) > 0 && len(core) < len(wanted),
		!onlyMarkup && s.wholly && together < wholly && !slices.ContainsFunc(wanted, hasDigit),
		s.node.isShadowed(wanted, &found),
		together == scattered && len(core) > 0 && found.distance <= inItem && s.node.isShadowed(core, &found):
		return 0, strings.Join(wanted, " ")
	case together == scattered:
		// In "the Pro plan", only Pro may be in the card.
		return closenessOf(quality(found.words, core)-wholly, found.distance) + oneIf(landmark), ""
	}
	return closenessOf(together, found.distance) + oneIf(landmark), ""
}

// bestMention returns the text that has the words best, and those of them that it has. Unless a text has them
// all in order, it is one from the element's own row or card if there is any.
func bestMention(mentions []mention, wanted []string) (found mention, core []string) {
	found.distance = farthest
	var highest []int
	for _, m := range mentions {
		has := slices.DeleteFunc(slices.Clone(wanted), func(w string) bool { return !intents.has(m.words, w) })
		together := quality(m.words, wanted)
		if together > scattered {
			has = wanted
		}
		scores := []int{together, oneIf(m.distance <= inItem), len(has), quality(m.words, has), -int(m.distance), oneIf(m.leaf != nil)}
		if len(has) > 0 && slices.Compare(scores, highest) > 0 {
			found, core, highest = m, has, scores
		}
	}
	return found, core
}

// isRowText reports whether a quotation is the element's row as Describe gives it, in several texts.
func (s search) isRowText(ts tokens) bool {
	return s.node != nil && len(ts) > 1 && ts[0].quote > 0 && slices.Equal(ts.words(), tokenize(quote(rowText(s.Element))).words()) &&
		!slices.ContainsFunc(s.surroundings(), func(m mention) bool { return m.leaf != nil && slices.Equal(m.words, ts.words()) })
}

// missing returns the first of the words that is in neither the texts nor the markup.
func (s search) missing(ts tokens, wanted, texts []string) string {
	if s.boxes >= 0 {
		texts = slices.Concat(texts, s.hints(s.boxes), onlyIf(s.within == farthest, grammar["landmark "+s.Landmark]))
	}
	for i, word := range wanted {
		switch {
		case intents.isKey(word):
			if !s.hasKey(keyAt(wanted, i), s.within) {
				return keyAt(wanted, i).String()
			}
		// A table of invoices need not say "invoice" in each row, but one of orders says "order".
		case i+1 < len(wanted) && s.startsWithKey(wanted[i+1]):
		// "Next to user Ann" needs only Ann to be near.
		case (i == 0 || i+1 == len(wanted)) && len(wanted) > 1 && slices.Contains(ts, token{word: word}) && pageKind(word).itemOf(s.node) != nil:
		case !intents.has(texts, word):
			return word
		}
	}
	return ""
}

// keyAt returns the word at i as a key, with the word before it as its noun.
func keyAt(words []string, i int) key {
	return key{Noun: strings.Join(words[max(i-1, 0):i], ""), Token: words[i]}
}

// itemWords returns those of the row or card around the element, in order.
func (c *candidate) itemWords() (words []string) {
	for _, m := range c.surroundings() {
		if m.distance == inItem || m.distance == inTitle && m.leaf == nil && c.node.cell() == nil {
			words = append(words, m.words...)
		}
	}
	return words
}

// startsWithKey reports whether the element's row begins with the key, so that no other noun stands before it.
func (c *candidate) startsWithKey(word string) bool {
	row := c.itemWords()
	return intents.isKey(word) && len(row) > 0 && intents.hasKey(row[:1], key{Token: word})
}

// hasKey reports whether a number or a code stands with the element. In a table, invoice 7 is not the row whose quantity is 7.
func (c *candidate) hasKey(k key, within distance) bool {
	var all []string
	row := c.node.closest((*node).isRow)
	for _, m := range c.surroundings() {
		from, _ := steps.find(m.words, []string{k.Noun, k.Token})
		cell := m.leaf.cell()
		switch paired := from >= 0 || slices.Contains(m.words, k.Noun); {
		case m.distance > within:
		// A title that counts "7 invoices" is over every row.
		case row != nil && m.distance >= inTitle && (from < 0 || !intents.hasKey(append(c.itemWords(), k.Token), k)):
		case cell != nil && !paired && (k.Noun != "" || isCount(k.Token) && isCount(cell.row().firstProse().text())) && isSmallNumber(k.Token) && !cell.identifiesRow(k.Noun):
			all = append(all, slices.DeleteFunc(slices.Clone(m.words), func(w string) bool { return w == k.Token && !c.hasInRow(k.Noun) })...)
		default:
			all = append(all, m.words...)
		}
	}
	return intents.hasKey(all, k)
}

// hasInRow reports whether the word is one of the row's own, as "Fiat" is in "Fiat 500".
func (c *candidate) hasInRow(word string) bool { return slices.Contains(c.itemWords(), word) }

// isSmallNumber reports whether a key may as well be a count or a price.
func isSmallNumber(word string) bool { return strings.Trim(word, digits+".,") == "" }

// isCount reports whether a text is a whole number under a thousand.
func isCount(text string) bool {
	return text != "" && len(text) <= 3 && strings.Trim(text, digits) == ""
}

// identifiesRow reports whether a cell's number may be that of its row: it is the first, or is under a head such as ID or the noun.
func (n *node) identifiesRow(noun string) bool {
	start := n.row().firstProse()
	if len(n.heads()) == 0 {
		return start == nil || n.holds(start) || !isSmallNumber(start.Text)
	}
	return n.holds(start) || slices.ContainsFunc(n.heads(), func(head *node) bool {
		return intents.has(head.title(), noun) || slices.ContainsFunc(head.title(), func(w string) bool { return is("key columns", w) })
	})
}

// hasInCell is for words that begin with the head of a column, as "status Paid" does. The rest must then be in that column.
func (c *candidate) hasInCell(wanted []string) (holds, applies bool) {
	own := c.node.cell()
	if own == nil || own.row().isHeadRow() {
		return false, false
	}
	for _, head := range own.table().heads {
		if head.firstText() == nil {
			continue
		}
		title := slices.DeleteFunc(significant(head.title()), func(w string) bool {
			return is("key columns", w) && len(head.title()) > 1 && !slices.Contains(wanted, w)
		})
		if len(title) == 0 || len(title) >= len(wanted) || !slices.Equal(title, wanted[:len(title)]) {
			continue
		}
		value := wanted[len(title):]
		for _, leaf := range own.row().leaves() {
			// The words may also be a cell's own: "Status report".
			inColumn := slices.Contains(leaf.cell().heads(), head)
			switch found := quality(leaf.words(), value); {
			case quality(leaf.words(), wanted) > scattered && !intents.isKey(value[0]), !inColumn && quality(leaf.words(), wanted) == wholly:
				return false, false
			case !inColumn:
			case intents.isKey(value[0]) && len(value) > 1:
				return false, false
			case intents.isKey(value[0]):
				holds = holds || intents.hasKey(leaf.words(), key{title[len(title)-1], value[0]})
			default:
				holds = holds || found > scattered && !own.isShadowed(value, &mention{leaf.words(), inItem, leaf, own.row()})
			}
		}
		applies = true
	}
	return holds, applies
}

// isShadowed reports whether another item of the node's list has just these words, where this one has them only
// in part or only from afar. Then they mean that item, even if it lacks the element. Found is nil for a part of the
// element's own name. It accepts nil.
func (n *node) isShadowed(wanted []string, found *mention) bool {
	// Texts that recur more often than this tell no items apart.
	const mostCompared = 50
	if n == nil {
		return false
	}
	others := n.tree.reading(wanted)
	for _, leaf := range others[:min(len(others), mostCompared)] {
		own, other := parting(n, leaf)
		switch {
		case own == nil, found != nil && found.leaf == leaf:
		case found == nil:
			if leaf.isLabel() && (own.parent.size() > mostWrappers || arePeers(own, other)) || arePeers(own, other) && own.isListItem() {
				return true
			}
		case !arePeers(own, other) || own.size() == n.size():
		case found.leaf != nil && own.holds(found.leaf):
			// Only the same part of the other item counts: its name for a name, and not its note.
			alike := found.leaf.parent.Roles == leaf.parent.Roles && (found.leaf.depth == leaf.depth || own.isListItem())
			if quality(found.words, wanted) < wholly && (alike || other.firstProse() == leaf && own.firstProse() == found.leaf) {
				return true
			}
		case found.distance == ownText && found.words != nil && quality(found.words, wanted) == wholly:
		case own.isListItem() || other.firstText() == leaf:
			return true
		}
	}
	return false
}
