package cachefile

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// An elementTable has the elements of one file of tests by their ids, each once however many steps saw it.
// A table for the whole suite would be a little smaller, but branches that touch different files would collide in it.
type elementTable map[string]object

// add returns the element's id, which depends on its content alone, so that all branches agree on it.
func (t elementTable) add(el object) string {
	// Of a thousand elements, two share so short an id in one file of seventy. The later gets a longer one.
	const shortest = 5
	digest := digestOf(el)
	id := digest[:shortest]
	for t[id] != nil && digestOf(t[id]) != digest {
		id = digest[:len(id)+1]
	}
	t[id] = el
	return id
}

func digestOf(el object) string {
	sum := sha256.Sum256(el.value())
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:]))
}

// A row is an element as the table has it: a list of these, in this order.
type row struct {
	id, role, name, path, box string
	rest                      object
}

// asAbove follows the box in a row that has only what differs from the row above.
var asAbove = quote("^")

// rows are in an order that puts the neighbours on a page next to each other.
func (t elementTable) rows() (rows []jsontext.Value) {
	order := map[string]string{}
	for id, el := range t {
		order[id] = strings.Join([]string{el.text("heading"), el.text("xpath"), el.text("name"), id}, "\x00")
	}
	above := row{}
	for _, id := range slices.SortedFunc(maps.Keys(t), func(a, b string) int { return cmp.Compare(order[a], order[b]) }) {
		r := rowOf(id, t[id])
		line := r.line(above, false)
		if other := r.line(above, true); len(other) < len(line) {
			line = other
		}
		rows, above = append(rows, line), r
	}
	return rows
}

func (r row) line(above row, alike bool) jsontext.Value {
	cells := []jsontext.Value{quote(r.id), quote(r.role), quote(r.name), quote(relative(r.path, above.path)), quote(r.box)}
	if alike {
		cells = append(cells, asAbove)
	}
	rest := maps.Clone(r.rest)
	for _, name := range above.handsDown(alike) {
		// A null of its own would be taken for a member that it lacks.
		if alike && rest[name].Kind() == 'n' {
			return r.line(above, false)
		}
		rest.omit(name, above.rest[name])
	}
	if len(rest) > 0 {
		cells = append(cells, rest.value())
	}
	return enclose("[", cells, ",", "]")
}

// handsDown returns the members that the row below leaves out if it has the same.
func (r row) handsDown(alike bool) []string {
	if alike {
		return slices.Collect(maps.Keys(r.rest))
	}
	return []string{"heading", "landmark", "action"}
}

// readTable leaves out a row that no longer fits its id, as when a conflict was resolved by hand and it has another row above it.
func readTable(rows []jsontext.Value) (_ elementTable, damaged int, err error) {
	t, above := elementTable{}, row{}
	for i, value := range rows {
		var cells []jsontext.Value
		r := row{rest: object{}}
		targets := []any{&r.id, &r.role, &r.name, &r.path, &r.box, &r.rest}
		wrong, afterBox := json.Unmarshal(value, &cells) != nil, len(targets)-1
		alike := len(cells) > afterBox && bytes.Equal(cells[afterBox], asAbove)
		if alike {
			cells = slices.Delete(cells, afterBox, afterBox+1)
		}
		wrong = wrong || len(cells) < afterBox || len(cells) > len(targets)
		for j := 0; j < len(cells) && !wrong; j++ {
			wrong = json.Unmarshal(cells[j], targets[j]) != nil || r.rest == nil
		}
		if wrong {
			return nil, i, errors.New("an element is a list of its id, role, name, path and box, and then an object")
		}
		for name, member := range r.rest {
			r.rest[name] = compacted(member)
		}
		r.path = absolute(r.path, above.path)
		for _, name := range above.handsDown(alike) {
			r.rest.assume(name, above.rest[name])
		}
		if el := r.element(); r.id != "" && strings.HasPrefix(digestOf(el), r.id) {
			t[r.id] = el
		}
		above = r
	}
	return t, 0, nil
}

// compacted undoes what a formatter may have done to a value.
func compacted(value jsontext.Value) jsontext.Value {
	value = value.Clone()
	_ = value.Format() // it was read as valid
	return value
}

var boxMembers = []string{"x", "y", "width", "height"}

// rowOf moves into the row's cells only what element puts back exactly.
func rowOf(id string, el object) row {
	r := row{id: id, rest: maps.Clone(el)}
	r.role, r.name = r.rest.take("role"), r.rest.take("name")
	xpath := el.text("xpath")
	if short := strings.ReplaceAll(xpath, "[1]", ""); strings.HasPrefix(short, "/") && numbered(short) == xpath {
		r.path = short
		delete(r.rest, "xpath")
	}
	var numbers []string
	box := objectOf(el["box"])
	for _, name := range boxMembers {
		numbers = append(numbers, string(box[name]))
	}
	if text := strings.Join(numbers, " "); box != nil && bytes.Equal(boxOf(text), el["box"]) {
		r.box = text
		delete(r.rest, "box")
	}
	tag, text := r.usual()
	r.rest.omit("tag", tag)
	// Null is taken, for what the row above has and this one lacks.
	if r.rest.omit("text", text); r.rest["text"].Kind() == 'n' {
		r.rest["text"] = quote("")
	}
	return r
}

func (r row) element() object {
	el := maps.Clone(r.rest)
	tag, text := r.usual()
	el.assume("tag", tag)
	if el.assume("text", text); el.text("text") == "" {
		delete(el, "text")
	}
	for name, value := range map[string]jsontext.Value{"role": quote(r.role), "name": quoteAny(r.name), "xpath": quoteAny(numbered(r.path)), "box": boxOf(r.box)} {
		if value != nil {
			el[name] = value
		}
	}
	return el
}

// usual returns the tag that the path ends in, and the name as the text of all but a field.
func (r row) usual() (tag, text jsontext.Value) {
	last, _, _ := strings.Cut(r.path[strings.LastIndexByte(r.path, '/')+1:], "[")
	if last == "input" || last == "select" || last == "textarea" {
		return quote(last), nil
	}
	return quote(last), quoteAny(r.name)
}

func boxOf(text string) jsontext.Value {
	var members []jsontext.Value
	for i, number := range strings.Fields(text) {
		if value := jsontext.Value(number); i >= len(boxMembers) || value.Kind() != '0' || !value.IsValid() {
			return nil
		}
		members = append(members, fmt.Appendf(nil, "%q:%s", boxMembers[i], number))
	}
	if len(members) != len(boxMembers) {
		return nil
	}
	return enclose("{", members, ",", "}")
}

// numbered puts [1] back on each step of a path that has no number.
func numbered(path string) string {
	steps := strings.Split(path, "/")
	for i, step := range steps {
		if step != "" && !strings.HasSuffix(step, "]") {
			steps[i] += "[1]"
		}
	}
	return strings.Join(steps, "/")
}

// relative writes "^7/a" for the first seven steps of the path above, and then "/a".
func relative(path, above string) string {
	steps, others := strings.Split(path, "/"), strings.Split(above, "/")
	same := 0
	for same < min(len(steps), len(others)) && steps[same] == others[same] {
		same++
	}
	if same < 2 {
		return path
	}
	return strings.Join(append([]string{fmt.Sprint("^", same-1)}, steps[same:]...), "/")
}

func absolute(path, above string) string {
	steps, others := strings.Split(path, "/"), strings.Split(above, "/")
	count, found := strings.CutPrefix(steps[0], "^")
	if same, err := strconv.Atoi(count); found && err == nil && same >= 0 && same < len(others) {
		return strings.Join(append(others[:same+1], steps[1:]...), "/")
	}
	return path
}
