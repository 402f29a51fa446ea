package intent

import (
	"cmp"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/language/compare"
)

// A title is one thing that an element may be called by.
type title struct {
	text, joined string
	words        []string
	// tier is that of a name which is just this.
	tier tier
	// partly is the tier of a name that is a part of this, or none.
	partly tier
}

func (c *candidate) titles() []title {
	if c.names != nil {
		return c.names
	}
	c.names = []title{}
	add := func(text string, whole, partly tier) {
		if words := split(text); text != "" {
			c.names = append(c.names, title{text, cmp.Or(strings.Join(words, ""), compare.Fold(text)), words, whole, partly})
		}
	}
	switch {
	case c.IsPlain() && c.isPassive():
		// Plain text counts only by its whole text.
		add(c.Label(), byText, none)
	case c.IsRead():
		add(c.Name, whole, part)
		if c.Role == "text" {
			add(c.Text, byText, excerpt)
		} else if c.node != nil && c.node.size() <= mostInItem {
			// An item with one text goes by that, whatever buttons it has.
			if texts := slices.DeleteFunc(slices.Clone(c.node.leaves()), func(leaf *node) bool { return !leaf.isProse() }); len(texts) == 1 {
				add(texts[0].Text, byText, none)
			}
		}
		add(c.valueCaption(), byCaption, none)
	default:
		add(c.label(), whole, part)
		add(onlyIf(c.Text != c.label(), c.Text), byText, none)
		add(c.Placeholder, byText, byAttribute)
		add(onlyIf(c.isDropdown(), cmp.Or(c.Value, c.Shown)), byText, none)
	}
	if c.has("field") {
		if caption := c.caption(); caption != nil {
			add(caption.Text, byCaption, part)
		}
	}
	if cell := c.node.cell(); cell != nil && c.IsChoice() && cell.row().isHeadRow() && !c.showsName() {
		add(strings.Join(grammar["tick over a column"], " "), byCaption, none)
	}
	// A cell goes by its column, and so does the one link or field in it.
	if cell := c.node.cell(); cell != nil && !cell.row().isHeadRow() && (c.has("field") || c.has("cell") && c.Role != "button") {
		for _, head := range cell.heads() {
			add(head.firstText().Text, onlyIf(!c.IsRead(), byCaption), none)
		}
	}
	return c.names
}

// valueCaption returns the words that share a box with a figure, as in a tile that shows 128 over "Users".
func (c *candidate) valueCaption() string {
	if n := c.node; n != nil && n.index > 0 && n.parent.children[n.index-1].isTerm() {
		return n.parent.children[n.index-1].firstText().text()
	}
	if c.node == nil || c.node.parent == nil || c.Name != "" || !c.has("figure") || c.node.cell() != nil || c.node.parent.size() != c.node.size()+1 {
		return ""
	}
	other := first(c.node.parent.leaves(), func(leaf *node) bool { return !c.node.holds(leaf) })
	return onlyIf(!hasDigit(other.Text) && len(split(c.Text)) <= 2, other.Text)
}

// naming returns how the query's name names the element.
func (c *candidate) naming(q *query) tier {
	t := none
	for _, title := range c.titles() {
		if title.joined == q.joined && (len(title.words) == len(q.name) || !hasDigit(q.joined)) {
			t = min(t, title.tier)
		}
	}
	if q.stated && c.TakesText() && c.Type != "password" && slices.Equal(split(c.Value), q.name.words()) {
		t = min(t, byText)
	}
	if t == whole || q.wholeOnly {
		return t
	}
	// The attributes of a button that has a name may be left over from what it was before.
	unnamed := c.IsField() || c.IsRead() || !c.isPassive() && !hasWords(c.Label())
	switch {
	case c.isSynonym(q):
		return synonym
	case unnamed && (slices.Equal(q.wanted, c.attributes().testID) || slices.Equal(q.wanted, c.attributes().id)):
		return byID
	case t != none:
		return t
	}
	for _, title := range c.titles() {
		if title.partly < t && q.isPartOf(title, c) {
			t = title.partly
		}
	}
	switch {
	case q.name.points() && !c.IsField():
	case t > byAttribute && unnamed && !q.kind().is("whole") && intents.count(c.attributes().all, q.wanted) == len(q.wanted):
		t = byAttribute
	case t > byPicture && c.has("picture") && c.pictures(q):
		t = byPicture
	}
	if t != none && c.node.isShadowed(q.wanted, nil) {
		return none
	}
	return t
}

func (c *candidate) isSynonym(q *query) bool {
	// No phrase in the list of synonyms is longer, even with a filler or two.
	const longest = 6
	titles := c.titles()
	return len(titles) > 0 && titles[0].tier == whole && len(titles[0].words) > 0 && len(titles[0].words) <= longest &&
		len(q.name) <= longest && !q.name[0].is("articles") && compare.Compare(q.text, titles[0].text).None()
}

// isPartOf reports whether the name is in a title whose other words leave its meaning alone.
func (q *query) isPartOf(t title, c *candidate) bool {
	for i, word := range q.wanted {
		if !intents.has(t.words, word) || intents.isKey(word) && !intents.hasKey(t.words, keyAt(q.wanted, i)) {
			return false
		}
	}
	// A box that takes clicks may hold a whole calendar. "Next page" is not "Next 5 pages".
	const longestName = 20
	from, to := slices.IndexFunc(t.words, func(w string) bool { return intents.has(q.wanted[:1], w) }), slices.IndexFunc(t.words, func(w string) bool { return intents.has(q.wanted[len(q.wanted)-1:], w) })
	if c.has("pressable") && (c.Role == "generic" && len(t.words) > longestName || from < to && slices.ContainsFunc(t.words[from:to], func(w string) bool { return hasDigit(w) && !slices.Contains(q.wanted, w) })) {
		return false
	}
	// "Add to cart" is not "Add to wishlist" in the cart.
	if len(q.clauses) > 0 && q.clauses[0].pointer == "to" && slices.Contains(t.words, "to") {
		return false
	}
	if k := q.kind(); k.is("whole") && !slices.Contains(k.roles, "heading") {
		// A tab may show a count beside its name, and a label may spell out the kind: "Go to page 3".
		named := slices.ContainsFunc(q.wanted, hasDigit) || k.noun == "page"
		return !slices.ContainsFunc(significant(t.words), func(w string) bool {
			return !intents.has(q.wanted, w) && (named || !hasDigit(w)) && w != k.noun && !is("label fillers", w)
		})
	}
	// A capital quotes a label. The button Next is not an arrow called "Next month", though Delete is a bin called "Delete Ann" in her row.
	if slices.ContainsFunc(q.name, func(t token) bool { return t.capital }) && c.has("picture") && slices.ContainsFunc(significant(t.words), func(w string) bool {
		return !intents.has(q.wanted, w) && !kinds[w].is("holds") && !kinds[w].is("general")
	}) && !c.isInItem() {
		return false
	}
	change := compare.Compare(strings.Join(q.wanted, " "), t.text)
	return change.Clash == "" && (!change.Weighty || c.TakesText() || c.IsRead() || c.IsChoice() && !compare.NamesAction(q.text) && compare.NamesAction(t.text))
}

// attributeWords are those of an element's id, of its test id, and of all its attributes.
type attributeWords struct{ id, testID, all []string }

func (c *candidate) attributes() *attributeWords {
	if c.attributed == nil {
		all := splitAttributes(c.ID, c.TestID, c.NameAttr, c.Placeholder, onlyIf(c.IsField() || c.has(c.Type), c.Type), c.Autocomplete)
		if !c.IsField() {
			all = append(all, readMarkup(c.Class).words...)
		}
		c.attributed = &attributeWords{significant(splitAttributes(c.ID)), significant(splitAttributes(c.TestID)), all}
	}
	return c.attributed
}

// pictures reports whether each word of the name says what a control without words shows or does.
func (c *candidate) pictures(q *query) bool {
	label := split(c.Label())
	shown := append(slices.Clone(label), compare.Fold(c.Text), compare.Fold(c.Label()))
	// What a labelled control does is in its label. Its markup only says what it looks like.
	if k := q.kinds; !hasWords(c.Label()) || len(k) > 0 && slices.Contains(k[len(k)-1].roles, "picture") || is("shapes", q.text) {
		shown = append(shown, splitAttributes(c.Class, c.TestID, c.Text)...)
		if c.node != nil {
			shown = append(shown, splitAttributes(c.node.Icon)...)
		}
	} else if compare.Compare(label[0], c.Label()).Weighty || intents.count(label, q.wanted) == len(q.wanted) {
		// If the label has the very words, isPartOf has turned it down.
		return false
	}
	inTag := c.node.closest(func(n *node) bool { return kinds["tag"].describes(n) || kinds["tab"].describes(n) }) != nil
	return !slices.ContainsFunc(q.wanted, func(word string) bool {
		others := slices.Concat([]string{word}, grammar["picture "+word])
		// A cross closes a dialog, and removes a row. On a tag or a tab the two are one.
		if inTag || c.isInItem() && c.Landmark != "dialog" && !hasWords(c.Label()) {
			others = append(others, grammar["item picture "+word]...)
		}
		return intents.count(shown, others) == 0
	})
}
