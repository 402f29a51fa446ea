package intent

import (
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// How a name fits a field, the surest last. web/bql/field.ts does the same in a remote page.
const (
	unfit       = iota
	byKind      // "the password" for type=password
	byMarkup    // "the name" for name="product[name]"
	longerLabel // "the name" for Team name
	shortLabel  // "the team name" for Name, under "New team"
	wholeLabel
)

func (f *fieldName) in(list, word string) bool { return slices.Contains(f.Lists[list], word) }

// bare returns the words that can name a field.
func (f *fieldName) bare(words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(w string) bool { return f.in("unnamed", w) || f.in("pointers", w) || f.in("repeats", w) })
}

// ofLabel is bare, except for a label such as "To" that has no other words.
func (f *fieldName) ofLabel(words []string) []string {
	if bare := f.bare(words); len(bare) > 0 {
		return bare
	}
	return words
}

// has allows for a plural, and in another language for any ending of two letters.
func (f *fieldName) has(list []string, word string) bool {
	return steps.has(list, word) || f.Foreign && slices.ContainsFunc(list, func(other string) bool {
		a, b, stem := []rune(word), []rune(other), 0
		for stem < min(len(a), len(b)) && a[stem] == b[stem] {
			stem++
		}
		return stem >= 4 && max(len(a), len(b))-stem <= 2 && !steps.isKey(word)
	})
}

func (f *fieldName) hasAll(list, words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !f.has(list, word) })
}

// around returns the words that stand with a field.
func around(page *snapshot.Snapshot, el *snapshot.Element) []string {
	texts := []string{contextOf(el), el.Placeholder, el.NameAttr, el.Type, page.Frames[0].Title}
	if i := slices.IndexFunc(page.Texts, func(text snapshot.Text) bool { return text.Heading }); i >= 0 {
		texts = append(texts, page.Texts[i].Text)
	}
	return wordsOf(texts...)
}

// fit returns how the name fits the field.
func (f *fieldName) fit(n name, el *snapshot.Element, around []string) int {
	// A hint within a labelled field counts for less than any label.
	fit := max(f.labelFit(n, el.Label(), around), min(f.labelFit(n, el.Placeholder, around), byMarkup))
	markup := compare.Words(camelCase.ReplaceAllString(el.NameAttr, "$1 $2"))
	if f.hasAll(markup, n.Words) && f.has(markup[len(markup)-1:], n.Words[len(n.Words)-1]) {
		fit = max(fit, byMarkup)
	}
	if slices.ContainsFunc(n.Kinds, func(kind filter) bool { return kind.matches(el) }) {
		fit = max(fit, byKind)
	}
	// "The confirmation code" is no postal code.
	if f.Again && !f.repeats(el) && fit < shortLabel {
		return unfit
	}
	return fit
}

func (f *fieldName) labelFit(n name, text string, around []string) int {
	// A remark in brackets may be left out.
	short, _, _ := strings.Cut(text, "(")
	all := compare.Words(short)
	label, full := f.ofLabel(all), f.ofLabel(compare.Words(text))
	if joined := strings.Join(n.Words, ""); joined == strings.Join(label, "") || joined == strings.Join(full, "") {
		return wholeLabel
	}
	// What a label is about comes last, or before its first pointer: "Priority note" is no priority.
	subject := label
	if i := slices.IndexFunc(all, func(w string) bool { return f.in("pointers", w) }); i > 0 {
		subject = f.bare(all[:i])
	}
	if !f.Foreign && !slices.ContainsFunc(f.heads(n.Words), func(head string) bool { return f.has(f.heads(subject), head) }) {
		return unfit
	}
	needed := slices.DeleteFunc(slices.Clone(n.Words), func(w string) bool { return f.in("qualifiers", w) || f.in("endings", w) })
	switch named, explained := f.hasAll(full, n.Words), len(label) > 0 && f.hasAll(f.Said, label); {
	case named && explained:
		return wholeLabel
	case named:
		return longerLabel
	case explained && f.hasAll(n.Words, label) && f.hasAll(around, needed):
		return shortLabel
	}
	return unfit
}

// heads returns the last word, and the one before it where the last only ends a name, as in "phone number".
func (f *fieldName) heads(words []string) []string {
	if len(words) > 1 && f.in("endings", words[len(words)-1]) {
		return words[len(words)-2:]
	}
	return words[max(len(words)-1, 0):]
}

func (f *fieldName) repeats(el *snapshot.Element) bool {
	return slices.ContainsFunc(compare.Words(el.Label()), func(w string) bool { return f.in("repeats", w) })
}
