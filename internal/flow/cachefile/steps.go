package cachefile

import (
	"crypto/sha1"
	"encoding/hex"
	"errors"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/surefoot/surefoot/internal/flow/jsondoc"
)

// A step is the stored form of an entry: one line that refers to its elements, without what follows from them.

var (
	firstOccurrence = jsontext.Value("1")
	usualSource     = quote(string(ByLocator))

	errLostElement = errors.New("an element of the step is not in the table")
)

// stepOf adds the entry's elements to the table. It also returns the size of the entry written out.
func stepOf(e *Entry, table elementTable) (_ jsontext.Value, size int, err error) {
	text, err := jsondoc.Marshal(e)
	if err != nil {
		return nil, 0, err
	}
	text = compacted(text)
	step := objectOf(text)
	delete(step, "project")
	delete(step, "test")
	step.omit("occurrence", firstOccurrence)
	shorten(step, table)
	if heal := objectOf(step["heal"]); heal != nil {
		was := objectOf(heal["was"])
		shorten(was, table)
		heal["was"] = was.value()
		step["heal"] = heal.value()
	}
	return step.value(), len(text), nil
}

// shorten rewrites the members of a Learned.
func shorten(learned object, table elementTable) {
	el, fingerprint := objectOf(learned["element"]), objectOf(learned["fingerprint"])
	if el == nil || fingerprint == nil {
		return
	}
	learned.omit("by", usualSource)
	// A rival has no CSS, and is otherwise the same as when it is a step's own element.
	if css := el["css"]; css != nil && learned["css"] == nil {
		learned["css"] = css
		delete(el, "css")
	}
	// The words after the id are only for people.
	learned["element"] = quote(strings.TrimSpace(table.add(el) + " " + el.text("role") + " " + labelOf(el)))

	var rivals []object
	if json.Unmarshal(learned["rivals"], &rivals) == nil {
		var ids []string
		for _, rival := range rivals {
			ids = append(ids, table.add(rival))
		}
		learned["rivals"] = quote(strings.Join(ids, " "))
	}

	fingerprint.omit("contentHash", hashOf(fingerprint.text("content")))
	for name, usual := range usualFingerprint(el) {
		fingerprint.omit(name, usual)
	}
	if learned["fingerprint"] = fingerprint.value(); len(fingerprint) == 0 {
		delete(learned, "fingerprint")
	}
}

// writtenOut undoes stepOf, but for the project and the test. What it does not understand it leaves for the decoder to name.
func writtenOut(value jsontext.Value, table elementTable) (jsontext.Value, error) {
	step := objectOf(value)
	if step == nil {
		return value, nil
	}
	step.assume("occurrence", firstOccurrence)
	err := lengthen(step, table)
	heal := objectOf(step["heal"])
	if was := objectOf(heal["was"]); was != nil && err == nil {
		err = lengthen(was, table)
		heal["was"] = was.value()
		step["heal"] = heal.value()
	}
	if err != nil {
		for _, name := range []string{"element", "css", "fingerprint", "rivals", "heal"} {
			delete(step, name)
		}
	}
	return step.value(), err
}

func lengthen(learned object, table elementTable) error {
	if learned["element"].Kind() != '"' {
		return nil
	}
	id, _, _ := strings.Cut(learned.text("element"), " ")
	var elements []jsontext.Value
	size := 0
	for _, id := range append([]string{id}, strings.Fields(learned.text("rivals"))...) {
		if table[id] == nil {
			return errLostElement
		}
		elements = append(elements, table[id].value())
		if size += len(elements[len(elements)-1]); size > jsondoc.MaxSize {
			return jsondoc.ErrTooLarge
		}
	}
	el := objectOf(elements[0])
	if css := learned["css"]; css.Kind() == '"' && el["css"] == nil {
		el["css"] = css
		delete(learned, "css")
	}
	learned.assume("by", usualSource)
	if learned["element"] = el.value(); learned["rivals"].Kind() == '"' {
		learned["rivals"] = enclose("[", elements[1:], ",", "]")
	}

	learned.assume("fingerprint", jsontext.Value("{}"))
	if fingerprint := objectOf(learned["fingerprint"]); fingerprint != nil {
		for name, usual := range usualFingerprint(el) {
			fingerprint.assume(name, usual)
		}
		fingerprint.assume("contentHash", hashOf(fingerprint.text("content")))
		learned["fingerprint"] = fingerprint.value()
	}
	return nil
}

// usualFingerprint is part of the format, and must stay as it is even if the gate
// comes to make fingerprints otherwise. One that differs from it is written out.
func usualFingerprint(el object) object {
	parts := []string{el.text("heading"), el.text("row")}
	switch tag := el.text("tag"); {
	case isRead(el):
		parts = []string{el.text("text")}
	case tag == "input" || tag == "select" || tag == "textarea":
		if placeholder := el.text("placeholder"); placeholder != labelOf(el) {
			parts = append(parts, placeholder)
		}
		parts = append(parts, el.text("nameAttr"))
	}
	content := strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " | ")
	// Only ASCII, as the case of other letters depends on the version of Unicode.
	content = strings.Map(func(r rune) rune {
		if 'A' <= r && r <= 'Z' {
			return r - 'A' + 'a'
		}
		return r
	}, content)
	return object{"role": el["role"], "name": quote(labelOf(el)), "content": quoteAny(content)}
}

func isRead(el object) bool { return el.text("role") == "text" || el.text("role") == "region" }

func labelOf(el object) string {
	for _, name := range []string{"name", "text", "caption"} {
		if label := el.text(name); label != "" || isRead(el) {
			return label
		}
	}
	return ""
}

func hashOf(content string) jsontext.Value {
	sum := sha1.Sum([]byte(content))
	return quote(hex.EncodeToString(sum[:]))
}
