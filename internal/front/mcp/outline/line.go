package outline

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

const (
	longestText = 200
	// A dropdown shows so many of its options. A look with words finds the others.
	mostOptions = 12
)

func quote(text string, limit int) string {
	text = snapshot.WithoutIcons(text)
	if runes := []rune(text); len(runes) > limit {
		text = string(runes[:limit]) + "…"
	}
	return strconv.Quote(text)
}

// show writes the line, and has ref name each control. Options that pass first are shown first.
func (l line) show(ref func(*snapshot.Element) string, first func(option string) bool) string {
	// Many items share the room of a few.
	limit, words := max(40, longestText*3/max(3, len(l.items))), []string{}
	for _, one := range l.items {
		if one.kind != "" {
			words = append(words, one.kind)
		}
		if one.el == nil {
			words = append(words, quote(one.text, limit))
		} else {
			words = append(append(words, ref(one.el)), describe(one.el, limit, first)...)
		}
	}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}

// key is the same for two lines that an agent would read alike, but for their refs.
func (l line) key() string { return l.show(func(*snapshot.Element) string { return "" }, nil) }

func describe(el *snapshot.Element, limit int, first func(string) bool) []string {
	words := []string{roleOf(el)}
	if label := snapshot.WithoutIcons(el.Label()); label != "" {
		words = append(words, quote(label, limit))
	} else if hint := hintOf(el); hint != "" && (el.Choice() == "" || el.IsField() || !el.HasValue()) {
		words = append(words, "like", quote(hint, 40))
	}
	if el.Name != "" && snapshot.WithoutIcons(el.Text) != "" && !strings.Contains(el.Name, el.Text) {
		words = append(words, "shows", quote(el.Text, limit))
	}
	if el.HasValue() && !el.IsChoice() && el.Choice() != "" {
		words = append(words, "=", quote(el.Choice(), limit))
	}
	for _, state := range []struct {
		holds bool
		word  string
	}{
		{el.Checked && el.IsChoice(), "checked"}, {el.Checked && !el.IsChoice(), "selected"}, {el.Required, "required"},
		{el.Invalid, "invalid"}, {el.Disabled, "disabled"}, {el.ReadOnly, "readonly"}, {el.Expands, "collapsed"},
	} {
		if state.holds {
			words = append(words, state.word)
		}
	}
	if options := slices.Clone(el.Options); len(options) > 0 {
		if first != nil {
			options = slices.Concat(slices.DeleteFunc(slices.Clone(options), func(o string) bool { return !first(o) }), slices.DeleteFunc(options, first))
		}
		words = append(words, "of")
		for _, option := range options[:min(len(options), mostOptions)] {
			words = append(words, quote(option, 40))
		}
		if len(options) > mostOptions {
			words = append(words, fmt.Sprintf("and %d more", len(options)-mostOptions))
		}
	}
	return words
}

// roleOf returns one of a fixed set of words.
func roleOf(el *snapshot.Element) string {
	switch {
	case el.Tag == "input" && slices.Contains([]string{"password", "file", "date", "time", "datetime-local"}, el.Type):
		return el.Type
	case el.Tag == "select":
		return "select"
	case el.Role == "generic":
		return "clickable"
	}
	return el.Role
}

// hintOf returns what the markup says of a control that has no words.
func hintOf(el *snapshot.Element) string {
	path, icon := "", ""
	if u, err := url.Parse(el.Href); err == nil {
		path = u.Path
	}
	if el.Layout != nil {
		icon = el.Layout.Parts[el.Part-1].Icon
	}
	return cmp.Or(el.Placeholder, el.NameAttr, el.TestID, path, icon, el.ID, el.Class)
}
