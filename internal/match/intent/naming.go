package intent

import (
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

func (p phrase) fit(el *snapshot.Element) fit {
	t, from, to := p.naming(el)
	if t == none {
		from, to = 0, p.head
	}
	// The more of the intent is the element's name, the better.
	named := oneIf(t <= synonym) * (to - from)
	ofKind := p.ofKind(el, slices.Concat(p.words[:from], p.words[to:max(to, p.head)]))
	if t > synonym && t != byText {
		ofKind = p.ofKind(el, p.words[:p.head])
	}
	// Plain text counts only by its whole text, and only if the intent asks for no other kind.
	if IsPlain(el) && t != none {
		if t = max(t, byText); t > byText || !ofKind {
			t = none
		}
	}
	// A caption is not its value: "Total:" without a sum is not the total.
	caption := el.Tag == "dt" || el.Tag == "th" || strings.HasSuffix(el.Text, ":")
	if el.Role == "text" && caption && t >= byText && !slices.Contains(p.words[:p.head], "label") {
		t = none
	}
	closeness, lacks := place(slices.Concat(p.words[:from], p.words[to:]), el)
	scores := []int{named, oneIf(ofKind), closeness, oneIf(p.modal && el.Landmark == "dialog"), oneIf(!el.IsRead())}
	return fit{el: el, tier: t, exact: t == whole && ofKind, scores: scores, lacks: lacks}
}

// IsPlain reports whether el is only text, which a test may still click or hover on.
func IsPlain(el *snapshot.Element) bool {
	return el.Role == "generic" && el.Type != ""
}

// naming returns how the phrase names el, and with which of its words.
func (p phrase) naming(el *snapshot.Element) (_ tier, from, to int) {
	label, head := split(el.Label()), significant(p.words[:p.head])
	if from, to = intents.find(p.words, label); from >= 0 && from < p.head && p.isSubject(from, to, el) {
		return whole, from, to
	}
	if len(label) == 0 && el.Label() != "" && slices.Contains(p.typed[:min(len(p.typed), 2)], compare.Fold(el.Label())) {
		return whole, 0, 0 // a sign, such as + or ×
	}
	if len(head) == 0 {
		if slices.ContainsFunc(p.words[:p.head], isKind) && p.ofKind(el, p.words[:p.head]) {
			return onlyKind, 0, p.head
		}
		return none, 0, 0
	}
	// The head may be one word short, as the "in" of "Log in" was read as a pointer.
	for to = min(p.head+1, len(p.words)); to >= p.head && len(label) > 0; to-- {
		if compare.Compare(strings.Join(withoutKinds(p.words[:to]), " "), el.Label()).None() {
			return synonym, 0, to
		}
	}
	within := func(list []string) bool { return intents.count(list, head) == len(head) }
	// The attributes of a button that has a name may be left over from what it was before.
	unnamed := el.IsField() || el.IsRead() || len(label) == 0
	if unnamed && (slices.Equal(head, significant(splitAttributes(el.TestID))) || slices.Equal(head, significant(splitAttributes(el.ID)))) {
		return byID, 0, p.head
	}
	if text := split(el.Text); el.Role == "text" || el.Text != el.Label() && !el.IsRead() {
		if from, to = intents.find(p.words, text); from >= 0 && from < p.head && p.isSubject(from, to, el) {
			return byText, from, to
		}
	}
	switch {
	case within(label) && keepsMeaning(head, el.Label(), el):
		return part, 0, p.head
	case unnamed && within(attributes(el)):
		return byAttribute, 0, p.head
	case el.Role == "text" && within(split(el.Text)) && keepsMeaning(head, el.Text, el):
		return excerpt, 0, p.head
	}
	return none, 0, 0
}

// isSubject reports whether a name is what the head is about. In "the invoice
// 1002 archive button" that is Archive, and not a link that reads Invoice.
func (p phrase) isSubject(from, to int, el *snapshot.Element) bool {
	if len(significant(p.words[from:to])) == 0 && len(significant(p.words[:p.head])) > 0 {
		return false
	}
	before, after := significant(p.words[:from]), significant(p.words[to:max(to, p.head)])
	// "Delete all" is not Delete, even where the page says "all" close by.
	name := strings.Join(p.words[from:to], " ")
	change := compare.Compare(name, strings.Join(slices.Concat(before, []string{name}, after), " "))
	return !change.Weighty && change.Clash == "" && (len(after) == 0 || compare.NamesAction(name) || el.Row != "" && el.IsPressable() && !el.IsRead() && el.Role != "link")
}

// keepsMeaning reports whether the words that a name has beyond the intent leave its meaning alone.
func keepsMeaning(head []string, name string, el *snapshot.Element) bool {
	change := compare.Compare(strings.Join(head, " "), name)
	return change.Clash == "" && (!change.Weighty || el.TakesText() || el.IsRead())
}

func withoutKinds(list []string) []string {
	return slices.DeleteFunc(slices.Clone(list), func(w string) bool { return isKind(w) || is("articles", w) })
}

// ofKind reports whether el is of the last kind that the words name, or they name none.
func (p phrase) ofKind(el *snapshot.Element, said []string) bool {
	for _, word := range slices.Backward(said) {
		if roles := kinds[word]; roles != nil {
			passive := el.IsRead() || IsPlain(el)
			if passive && len(significant(said)) == 0 && len(said) == p.head && len(roles) > 1 && roles[len(roles)-1] == "text" {
				roles = roles[:len(roles)-1] // "the message" is not any text
			}
			return slices.Contains(roles, el.Role) && !IsPlain(el) || passive && slices.Contains(roles, el.Type) || IsPlain(el) && slices.Contains(roles, "text")
		}
	}
	return true
}

func attributes(el *snapshot.Element) []string {
	list := splitAttributes(el.ID, el.TestID, el.NameAttr, el.Placeholder, el.Type, el.Autocomplete)
	if !el.IsField() {
		list = append(list, splitAttributes(el.Class)...)
	}
	return list
}
