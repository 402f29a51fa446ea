package cachefile

import (
	"bytes"
	"cmp"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// An object is JSON whose members are not decoded. The stored form is made
// from these, so that it carries fields that this release does not know.
type object map[string]jsontext.Value

// objectOf returns nil for any other kind of value.
func objectOf(value jsontext.Value) (o object) {
	if json.Unmarshal(value, &o) != nil {
		return nil
	}
	return o
}

// text returns a member that is a string, or "".
func (o object) text(name string) (text string) {
	_ = json.Unmarshal(o[name], &text)
	return text
}

// take is text, and removes the member.
func (o object) take(name string) string {
	defer delete(o, name)
	return o.text(name)
}

// omit leaves out a member that has its usual value. If it is absent though, it becomes null.
func (o object) omit(name string, usual jsontext.Value) {
	switch value, has := o[name]; {
	case bytes.Equal(value, usual):
		delete(o, name)
	case !has:
		o[name] = jsontext.Value("null")
	}
}

// assume undoes omit.
func (o object) assume(name string, usual jsontext.Value) {
	if _, has := o[name]; !has && usual != nil {
		o[name] = usual
	} else if usual != nil && o[name].Kind() == 'n' {
		delete(o, name)
	}
}

// firstMembers are what a reader looks for. The others follow in the order of their names.
var firstMembers = []string{"intent", "occurrence", "element", "heading", "row"}

func (o object) value() jsontext.Value {
	rank := func(name string) uint { return uint(slices.Index(firstMembers, name)) }
	var members []jsontext.Value
	for _, name := range slices.SortedFunc(maps.Keys(o), func(a, b string) int { return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a, b)) }) {
		members = append(members, slices.Concat(quote(name), []byte(":"), o[name]))
	}
	return enclose("{", members, ",", "}")
}

func enclose(opening string, items []jsontext.Value, between, closing string) jsontext.Value {
	all := []byte(opening)
	for i, item := range items {
		if i > 0 {
			all = append(all, between...)
		}
		all = append(all, item...)
	}
	return append(all, closing...)
}

func quote(text string) jsontext.Value {
	quoted, _ := jsontext.AppendQuote(nil, text) // a bad byte becomes U+FFFD, as in all our files
	return quoted
}

// quoteAny returns nil for no text, which stands for a member that is absent.
func quoteAny(text string) jsontext.Value {
	if text == "" {
		return nil
	}
	return quote(text)
}
