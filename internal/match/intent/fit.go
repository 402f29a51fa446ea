package intent

import (
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/language/compare"
)

// A query is a reading with what is worked out once for all candidates.
type query struct {
	reading
	// text is the name with single spaces, joined is the name without any, and wanted are its words that must be found.
	text, joined string
	wanted       []string
	// loose is whether an element counts that is only loosely of the kind.
	loose bool
	// changed is set when the words around the name make it another: "Delete all" is not Delete, even where the page says "all".
	changed bool
	// around are the words right by the name that say no more than that, as "shipping" does in "the shipping city".
	around bool
	// suffix are the words between the name and the nouns.
	suffix []string
	// wholeOnly is set when the name is too doubtful to go by a part or a synonym.
	wholeOnly bool
}

func (s *scene) prepare(ts tokens) (queries []query) {
	present := map[*kind]bool{}
	for _, r := range s.read(ts) {
		words, k := r.name.words(), r.kind()
		q := query{reading: r, text: strings.Join(words, " "), joined: strings.Join(words, ""), wanted: significant(words)}
		if _, known := present[k]; !known && k.is("strict") {
			present[k] = slices.ContainsFunc(s.candidates, func(c *candidate) bool { return k.likeness(c) >= nearly })
		}
		q.loose = !present[k] && len(r.name) > 0
		longer := q.text
		for _, c := range r.clauses {
			if c.pointer == afterName {
				q.suffix = c.words.words()
				longer += " " + strings.Join(q.suffix, " ")
			} else if c.pointer == beforeName && !c.namesBox() {
				longer, q.around = strings.Join(c.words.words(), " ")+" "+longer, true
			}
		}
		if k.is("unknown") {
			longer += " " + k.noun
		}
		// A few nouns are a weighty word of another language, as "todo" is.
		longer = strings.Join(slices.DeleteFunc(strings.Fields(longer), func(w string) bool { return is("english nouns", w) && !slices.Contains(words, w) }), " ")
		if len(r.name) > 0 && longer != q.text {
			change := compare.Compare(q.text, longer)
			q.changed = change.Weighty || change.Clash != ""
		}
		startsWith, _ := r.name.pointerAt(0)
		counted := r.ordinal != 0 && kinds[r.name.wordAt(0)].is("listed")
		unfinished := len(words) > 0 && r.name[len(words)-1].is("articles")
		q.wholeOnly = len(q.suffix) > 0 || len(q.wanted) == 0 || startsWith != "" || q.around && r.name.points() || counted || unfinished
		queries = append(queries, q)
	}
	return queries
}

// namesBox reports whether words before a name plainly say where it is: "Ann's", "the first row", "the Tea card".
func (c clause) namesBox() bool {
	k, before := c.words.lastKind()
	return c.words[len(c.words)-1].possessive || c.words[0].ordinal != 0 || k.is("holds") && (len(before) > 0 || k.is("proven"))
}

// fit returns the best fit of the candidate to any reading.
func (s *scene) fit(queries []query, c *candidate) fit {
	found := fit{el: c.Element, candidate: c, tier: none}
	for i := range queries {
		f := s.fitOne(&queries[i], c)
		if placed, was := f.lacks == "", found.lacks == ""; f.tier != none && (found.tier == none || placed && !was || placed == was && slices.Compare(f.rank(), found.rank()) > 0) {
			found = f
		}
	}
	return found
}

func (s *scene) fitOne(q *query, c *candidate) fit {
	f := fit{el: c.Element, candidate: c, reading: &q.reading, tier: none}
	if q.changed || q.selected && !c.Checked {
		return f
	}
	t := onlyKind
	if len(q.name) > 0 {
		t = c.naming(q)
	}
	if t == none {
		return f
	}
	like := q.likeness(c)
	if !q.allows(c, t, like) || s.wholeNames && t > prefix && t < onlyKind {
		return f
	}
	// Without a noun, "Tea" is that text before it is the tick beside it.
	if t == byCaption && len(q.kinds) == 0 && !c.IsRead() {
		t = prefix
	}
	// In "the error message", a field called Message is a poor guess.
	if k, before := q.name.lastKind(); q.around && k != nil && len(before) == 0 {
		t = max(t, excerpt)
	}
	closeness, lacks := s.place(q, c)
	f.tier, f.lacks, f.exact = t, lacks, t == whole && like == surely && !q.namesPosition()
	// The more of the intent is the element's name, the better.
	named := onlyIf(t < onlyKind, len(q.wanted)+onlyIf(q.implied, -len(q.wanted)))
	f.scores = []int{onlyIf(t <= synonym || t == part, named), int(like), closeness, oneIf(s.modal && c.Landmark == "dialog"), oneIf(!c.IsRead() && (t < onlyKind || q.ordinal == 0))}
	return f
}

// likeness tells how surely the element is what all the nouns say.
func (q *query) likeness(c *candidate) likeness {
	main := q.kind()
	if main == nil {
		return surely
	}
	like := main.likeness(c)
	for i, k := range q.kinds {
		switch after := i > slices.Index(q.kinds, main); {
		case k == main:
		// "The radio button" need be no button, but "the search button" is not the search field.
		case after && k.is("pressed") && k.likeness(c) == unlike && !c.IsChoice(), after && k.likeness(c) == unlike && like < surely:
			return unlike
		// "The title field" is no heading.
		case after && !k.is("vague") && slices.Contains(k.roles, "textbox") && c.isPassive():
			return unlike
		case !after && k.likeness(c) < nearly && !k.surrounds(c):
			return unlike
		}
	}
	// In "the tag input" the first noun only says what the field is for.
	if last := q.kinds[len(q.kinds)-1]; like < nearly && last != main && main.surrounds(c) {
		return max(like, min(last.likeness(c), nearly))
	}
	return like
}

// allows weighs the name against the kind: the less sure the one, the surer the other must be.
func (q *query) allows(c *candidate, t tier, like likeness) bool {
	k := q.kind()
	switch {
	case like == unlike, like == loosely && !q.loose:
		return false
	case q.ordinal != 0 && len(q.kinds) > 1 && k != q.kinds[0] && q.kinds[0].is("listed") && q.kinds[0].is("holds"):
		// "The first row checkbox" counts rows.
		return false
	case t == byCaption && !c.IsRead() && !c.has("field") && len(q.clauses) == 0 && q.ordinal == 0:
		// "Status" alone is the head of the column, and not a link under it.
		return false
	case t == onlyKind:
		return q.allowsUnnamed(c, like)
	case len(q.suffix) > 0 && !q.allowsSuffix(c, t):
		return false
	case q.implied && like < surely && (!k.is("figure") || t == byText):
		return false
	case t == byText && c.Role == "region" && k == nil:
		return false
	case (t == byText || t == excerpt) && c.isPassive() && (like == loosely && !slices.Contains(k.loosely, "text") || k != nil && k.noun == "value" || c.isCaption() && k == nil):
		return false
	case t > byText && t != byPicture && like == loosely && !k.is("general") && (!slices.Contains(k.loosely, "field") || !c.TakesText() && !c.isDropdown()):
		return false
	case t != whole && t != byText && like == loosely && k.is("pressed") && (slices.Contains(k.roles, "picture") || c.Role == "tab" || c.has("field")):
		// A link may pass for a button under a synonym or a part of its name. A tab, a tick or a word is no icon on so little.
		return false
	case q.ordinal != 0 && k == nil && t != whole && t != byText && (c.isPassive() || c.IsField()):
		// "The last todo" is an item, and not a field or a heading that speaks of todos.
		return false
	case t > byText && like == loosely && k.is("whole") && c.isPassive(), t > byText && q.around && c.has("pressable"):
		return false
	}
	return true
}

// allowsSuffix is for words after the name. They say what an action is done to, or more of what the element is.
// In "the invoice 1002 archive button" the subject is Archive, and not a link that reads Invoice.
func (q *query) allowsSuffix(c *candidate, t tier) bool {
	acts := compare.NamesAction(q.text) || c.Row != "" && c.has("pressable") && c.Role != "link"
	return t == whole && (acts || len(q.kinds) > 0 && intents.count(c.hints(1), q.suffix) == len(q.suffix))
}

// allowsUnnamed is for words that give only a kind and a place.
func (q *query) allowsUnnamed(c *candidate, like likeness) bool {
	k := q.kind()
	// "The row" of a list that is made of plain boxes is any item.
	listed := slices.Contains(k.loosely, "item") && c.has("item") && k.itemOf(c.node) != nil
	switch {
	case like < surely && !listed && (!q.around || !k.is("figure") || !c.isPassive()):
		return false
	// "The number of users" is read, and is no field for a number.
	case k.is("figure") && c.IsField():
		return false
	// The numbers of a pagination are in a list too, but nobody calls them its items.
	case slices.Contains(k.loosely, "item") && kinds["pagination"].isCloseAround(c):
		return false
	// The class of a button that has a name may be left over from what it was before.
	case k.is("unknown") && q.ordinal == 0 && (c.IsPlain() || !c.isPassive() && c.Label() != ""):
		return false
	case q.around && (k.is("pressed") || k.is("whole") && q.ordinal == 0 && !slices.Contains(k.roles, "heading") || !c.isPassive() && c.showsName()):
		return false
	}
	return true
}

// isCaption reports whether a text only announces another: "Total:" without a sum is not the total.
func (c *candidate) isCaption() bool {
	return c.Role == "text" && (c.Tag == "dt" || c.Tag == "th" || strings.HasSuffix(c.Text, ":") || c.node != nil && c.node.hasRole("dt", "th") || c.node.isTerm())
}

// isTerm reports whether the markup calls a text the label of a description, as libraries do in the place of a dt. It accepts nil.
func (n *node) isTerm() bool {
	return n != nil && slices.Contains(n.markup().nouns, "label") && slices.ContainsFunc(n.markup().words, func(w string) bool { return is("term classes", w) })
}
