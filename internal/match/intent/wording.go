package intent

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Words returns the shortest plain intent that Resolve maps to exactly that element of the page. It prefers the
// name alone, then the name with its row, heading or column, and counts only if nothing else tells the element apart.
// What is read is called by its own text only if it has no other name, as that text may differ in the next run.
func Words(page *snapshot.Snapshot, el *snapshot.Element) (string, bool) {
	var all []*snapshot.Element
	for i := range page.Elements {
		all = append(all, &page.Elements[i])
	}
	at := slices.Index(all, el)
	if at < 0 {
		return "", false
	}
	s := newScene(all, false)
	c := s.candidates[at]
	steady, shown := c.subjects()
	for _, subjects := range [][]string{steady, shown} {
		// Only those that go by the subject can be in the way, which keeps the many tries quick.
		rivals := make([]*scene, len(subjects))
		for i, subject := range subjects {
			rivals[i] = s.narrowedTo(subject, c)
		}
		for _, place := range c.places() {
			for i, subject := range subjects {
				if text := subject + place; rivals[i] != nil && rivals[i].resolve(text).Element == el && s.resolve(text).Element == el {
					return text, true
				}
			}
		}
	}
	for _, subject := range slices.Concat(steady, shown) {
		fits := asCounted(outermostOrInnermost(best(s.placed(subject), fit.rank)))
		n := 1 + slices.IndexFunc(fits, func(f fit) bool { return f.el == el })
		if text := "the " + ordinalWord(n) + " " + strings.TrimPrefix(subject, "the "); n > 0 && s.resolve(text).Element == el {
			return text, true
		}
	}
	return "", false
}

func (s *scene) placed(text string) []fit {
	return slices.DeleteFunc(s.fits(s.settleOrdinals(tokenize(text))), func(f fit) bool { return f.tier == none || f.lacks != "" })
}

// narrowedTo returns the scene with only the candidates that fit a subject, or nil if the given one does not.
func (s *scene) narrowedTo(subject string, wanted *candidate) *scene {
	if s.fit(s.prepare(s.settleOrdinals(tokenize(subject))), wanted).tier == none {
		return nil
	}
	narrow := &scene{trees: s.trees, texts: s.texts}
	for _, f := range s.placed(subject) {
		narrow.candidates = append(narrow.candidates, f.candidate)
	}
	return narrow
}

// subjects returns the ways to say what the element is, the shortest first: those that last, and those that quote what it shows now.
func (c *candidate) subjects() (steady, shown []string) {
	noun := c.noun()
	ways := func(name string) []string {
		if name = strings.TrimRight(name, ":* "); name == "" {
			return nil
		}
		return []string{name, quote(name), "the " + quote(name) + " " + noun}
	}
	for _, t := range c.titles() {
		if t.tier == byText && t.text != c.Placeholder && (c.IsRead() || c.isDropdown()) {
			shown = append(shown, ways(t.text)...)
		} else {
			steady = append(steady, ways(t.text)...)
		}
	}
	for _, attribute := range []string{c.TestID, c.ID, c.NameAttr} {
		// An id with a digit is likely made anew for each page.
		if words := splitAttributes(attribute); len(words) > 0 && !hasDigit(attribute) {
			steady = append(steady, "the "+strings.Join(words, " "), "the "+strings.Join(words, " ")+" "+noun)
		}
	}
	if nouns := readMarkup(c.Class).nouns; len(c.titles()) == 0 && len(nouns) > 0 {
		steady = append(steady, "the "+nouns[len(nouns)-1]+" "+noun)
	}
	if len(c.titles()) == 0 || c.Role == "region" || c.IsChoice() || noun == "alert" || noun == "status" || noun == "heading" {
		steady = append(steady, "the "+noun)
	}
	return steady, shown
}

// noun returns the word for the element's kind.
func (c *candidate) noun() string {
	role := c.Role
	if c.isPassive() && kinds[c.Type] != nil {
		role = c.Type
	}
	if role == "row" && c.node != nil && !c.node.isRow() {
		role = "item"
	}
	return cmp.Or(strings.Join(grammar["noun for "+role], " "), onlyIf(kinds[role] != nil, role), "element")
}

// places returns the ways to say where the element is, after the empty one: by what is nearest first.
func (c *candidate) places() []string {
	// Past the first few, the texts of a row are its details, and longer ones are sentences.
	const mostTexts, longest = 6, 80
	var rows, titles, columns []string
	add := func(list *[]string, pointer, text string) {
		if place := " " + pointer + " " + quote(text); text != "" && len(text) <= longest && len(*list) < mostTexts && !slices.Contains(*list, place) {
			*list = append(*list, place)
		}
	}
	for _, wanted := range []distance{ownText, inItem, beside, inTitle} {
		for _, m := range c.surroundings() {
			switch {
			case m.leaf == nil || m.box == nil || min(m.distance, inTitle) != wanted:
			case wanted == inItem, wanted == ownText && c.Role == "region":
				add(&rows, "for", m.leaf.Text)
			case wanted == inTitle:
				add(&titles, "under", m.leaf.Text)
			case wanted == beside && m.leaf.isProse() && m.leaf.control == nil:
				add(&rows, "next to", m.leaf.Text)
			}
		}
	}
	add(&rows, "for", c.Row)
	add(&titles, "under", c.Heading)
	if c.Landmark != "" {
		titles = append(titles, " in the "+c.Landmark)
	}
	for _, head := range c.node.cell().heads() {
		columns = append(columns, " in the "+quote(head.firstText().Text)+" column")
	}
	// A group's title says more than the link that happens to stand beside this one.
	places := slices.Concat([]string{""}, rows, titles, columns)
	titled := slices.ContainsFunc(c.surroundings(), func(m mention) bool {
		return m.distance == inItem && m.leaf != nil && m.box.holds(m.leaf.closest((*node).isTitle))
	})
	if !c.isInItem() || titled && c.node.closest((*node).isListItem) == nil {
		places = slices.Concat([]string{""}, titles, rows, columns)
	}
	for i, row := range rows {
		for _, other := range slices.Concat(columns, titles, rows[i+1:]) {
			places = append(places, row+other)
		}
	}
	return places
}

// quote sets a text in quotation marks. Its own would end the quotation, and count for nothing in a match.
func quote(text string) string {
	return `"` + strings.Join(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("\"“”«»` ", r) }), " ") + `"`
}

func ordinalWord(n int) string {
	if words := grammar["ordinals"]; n >= 1 && n <= len(words) {
		return words[n-1]
	}
	if n%100/10 != 1 && n%10 >= 1 && n%10 <= 3 {
		return fmt.Sprint(n, grammar["ordinal endings"][n%10-1])
	}
	return fmt.Sprint(n, "th")
}
