package intent

import (
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A tier is how the head of an intent names an element, the surest way first.
type tier int

const (
	whole    tier = iota // "the coupon field" for Coupon
	synonym              // "the log in button" for Sign in
	marked               // "the order total" for id="order-total"
	quoted               // "Order placed" for text that reads so
	part                 // "the coupon field" for Coupon code
	hinted               // "the email field" for name="user_email"
	excerpt              // "the thank you message" for a sentence that begins so
	onlyKind             // "the dialog"
	none
)

// A fit is how one element answers to an intent.
type fit struct {
	el   *snapshot.Element
	tier tier
	// named counts the intent's words that are the element's name.
	named   int
	ofKind  bool
	placed  int
	inFront bool
	// lacks is a word of the intent that is nowhere near the element.
	lacks string
}

func (p phrase) fit(el *snapshot.Element) fit {
	f := fit{el: el}
	var from, to int
	f.tier, from, to = p.naming(el)
	if f.tier == none {
		from, to = 0, p.head
	}
	f.named = to - from
	if f.tier > synonym {
		f.named = 0
	}
	outside := slices.Concat(p.words[:from], p.words[to:])
	f.ofKind = p.ofKind(el, slices.Concat(p.words[:from], p.words[to:max(to, p.head)]))
	if f.tier > synonym && f.tier != quoted {
		f.ofKind = p.ofKind(el, p.words[:p.head])
	}
	// Words alone make plain text no button. It takes a click only where nothing else is meant.
	if IsPlain(el) && f.tier != none {
		if f.tier = max(f.tier, quoted); f.tier > quoted || !f.ofKind {
			f.tier = none
		}
	}
	// What is left of "Total: $5" when the sum is missing is not the total.
	captions := el.Tag == "dt" || el.Tag == "th" || strings.HasSuffix(el.Text, ":")
	if el.Role == "text" && captions && f.tier >= quoted && !slices.Contains(p.words[:p.head], "label") {
		f.tier = none
	}
	f.placed, f.lacks = place(outside, el)
	return f
}

// IsPlain reports whether el is only text, which a test may still click or hover on.
func IsPlain(el *snapshot.Element) bool {
	return el.Role == "generic" && el.Type != ""
}

// naming returns how the phrase names el, and with which of its words.
func (p phrase) naming(el *snapshot.Element) (_ tier, from, to int) {
	label, head := split(el.Label()), telling(p.words[:p.head])
	if from, to = run(p.words, label); from >= 0 && from < p.head && p.takesHead(from, to, el) {
		return whole, from, to
	}
	if len(label) == 0 && el.Label() != "" && slices.Contains(p.fields[:min(len(p.fields), 2)], compare.Fold(el.Label())) {
		return whole, 0, 0 // a sign, such as + or ×
	}
	if len(head) == 0 {
		if slices.ContainsFunc(p.words[:p.head], func(w string) bool { return words().kinds[w] != nil }) && p.ofKind(el, p.words[:p.head]) {
			return onlyKind, 0, p.head
		}
		return none, 0, 0
	}
	// "Log in" ends in a word that would otherwise point.
	for to = min(p.head+1, len(p.words)); to >= p.head && len(label) > 0; to-- {
		if compare.Compare(strings.Join(withoutKinds(p.words[:to]), " "), el.Label()).None() {
			return synonym, 0, to
		}
	}
	within := func(list []string) bool {
		return !slices.ContainsFunc(head, func(w string) bool { return !among(list, w) })
	}
	// The attributes of a button that has a name may be left over from what it was before.
	unnamed := el.IsField() || el.IsRead() || len(label) == 0
	if unnamed && (slices.Equal(head, telling(hints(el.TestID))) || slices.Equal(head, telling(hints(el.ID)))) {
		return marked, 0, p.head
	}
	if text := split(el.Text); el.Role == "text" || el.Text != el.Label() && !el.IsRead() {
		if from, to = run(p.words, text); from >= 0 && from < p.head && p.takesHead(from, to, el) {
			return quoted, from, to
		}
	}
	switch {
	case within(label) && harmless(head, el.Label(), el):
		return part, 0, p.head
	case unnamed && within(attributes(el)):
		return hinted, 0, p.head
	case el.Role == "text" && within(split(el.Text)) && harmless(head, el.Text, el):
		return excerpt, 0, p.head
	}
	return none, 0, 0
}

// takesHead reports whether a name is what the head is about. In "the invoice
// 1002 archive button" that is Archive, and not a link that reads Invoice.
func (p phrase) takesHead(from, to int, el *snapshot.Element) bool {
	if len(telling(p.words[from:to])) == 0 && len(telling(p.words[:p.head])) > 0 {
		return false
	}
	before, after := telling(p.words[:from]), telling(p.words[to:max(to, p.head)])
	// "Delete all" is not Delete, even where the page says "all" close by.
	name := strings.Join(p.words[from:to], " ")
	change := compare.Compare(name, strings.Join(slices.Concat(before, []string{name}, after), " "))
	return !change.Weighty && change.Clash == "" && (len(after) == 0 || compare.NamesAction(name) || el.Row != "" && el.IsPressable() && !el.IsRead() && el.Role != "link")
}

// harmless reports whether the words that a name has beyond the intent leave its meaning alone.
func harmless(head []string, name string, el *snapshot.Element) bool {
	change := compare.Compare(strings.Join(head, " "), name)
	return change.Clash == "" && (!change.Weighty || el.TakesText() || el.IsRead())
}

func withoutKinds(list []string) []string {
	return slices.DeleteFunc(slices.Clone(list), func(w string) bool { return words().kinds[w] != nil || is("articles", w) })
}

// ofKind reports whether el is of the last sort that the words name, or they name none.
func (p phrase) ofKind(el *snapshot.Element, said []string) bool {
	for _, word := range slices.Backward(said) {
		if kinds := words().kinds[word]; kinds != nil {
			passive := el.IsRead() || IsPlain(el)
			if passive && len(telling(said)) == 0 && len(said) == p.head && len(kinds) > 1 && kinds[len(kinds)-1] == "text" {
				kinds = kinds[:len(kinds)-1] // "the message" is not any text
			}
			return slices.Contains(kinds, el.Role) && !IsPlain(el) || passive && slices.Contains(kinds, el.Type) || IsPlain(el) && slices.Contains(kinds, "text")
		}
	}
	return true
}

func attributes(el *snapshot.Element) []string {
	list := hints(el.ID, el.TestID, el.NameAttr, el.Placeholder, el.Type, el.Autocomplete)
	if !el.IsField() {
		list = append(list, hints(el.Class)...)
	}
	return list
}
