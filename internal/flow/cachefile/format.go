package cachefile

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/surefoot/surefoot/internal/flow/jsondoc"
)

const (
	// Version 1 has each entry written out, as File has it.
	writtenOutVersion, version = 1, 2
	// A short file may refer to a long element many times.
	mostWrittenOut = 4 * jsondoc.MaxSize
)

// ErrConflict reports a file that Git could not merge.
var ErrConflict = errors.New("it has merge conflict markers")

var errTooMuch = fmt.Errorf("its entries, with their elements written out, are over the limit of %d MiB", mostWrittenOut>>20)

// A document is a file of version 2.
type document struct {
	Version int `json:"version"`
	// Tests has the steps by project and test, and Elements the rows by the file of tests.
	Tests    map[string]map[string][]jsontext.Value `json:"tests,omitempty"`
	Elements map[string][]jsontext.Value            `json:"elements,omitempty"`

	Unknown jsondoc.Unknown `json:"-"`
}

// Parse reads a file of any version. Nil stands for one that does not exist yet.
func Parse(data []byte) (*File, error) {
	f := &File{Version: version, Entries: []Entry{}}
	if data == nil {
		return f, nil
	}
	doc, err := jsondoc.Read(data)
	if err != nil {
		if conflicted, _ := regexp.Match(`(?m)^(\x{feff}?<{7}|={7}|>{7})(\s|$)`, data); conflicted {
			return nil, ErrConflict
		}
		return nil, err
	}
	var places []string
	switch stated, refused := doc.Version("the test cache", version); {
	case refused != nil:
		return nil, refused
	case stated == writtenOutVersion && doc.Has("entries"):
		err = doc.Decode(f)
		for i := range f.Entries {
			places = append(places, fmt.Sprint("/entries/", i))
		}
	case stated == version && doc.Has("tests"):
		places, err = f.read(doc)
	default:
		err = errors.New(`it is no test cache, which has "version" and "tests"`)
	}
	if err != nil {
		return nil, err
	}
	seen := map[Key]bool{}
	for i := range f.Entries {
		switch e := &f.Entries[i]; {
		case e.Test == "" || e.Intent == "" || e.Occurrence < 1:
			return nil, doc.Errorf(places[i], "an entry needs a test, an intent and an occurrence")
		case (e.Fingerprint == nil) != (e.Element == nil), e.Heal != nil && (!e.Known() || !e.Heal.Was.Known()):
			return nil, doc.Errorf(places[i], "an entry needs both its fingerprint and its element")
		case seen[e.Key]:
			return nil, doc.Errorf(places[i], "%q of the test %q is there twice; delete one", e.Intent, e.Test)
		}
		seen[f.Entries[i].Key] = true
	}
	slices.SortFunc(f.Entries, func(a, b Entry) int { return a.compare(b.Key) })
	return f, nil
}

// read takes in a document, and returns the place of each entry in it.
func (f *File) read(doc *jsondoc.Doc) (places []string, err error) {
	var stored document
	if err := doc.Decode(&stored); err != nil {
		return nil, err
	}
	f.Unknown = stored.Unknown
	tables := map[string]elementTable{}
	for file, rows := range stored.Elements {
		var damaged int
		if tables[file], damaged, err = readTable(rows); err != nil {
			return nil, doc.Errorf(pointer("elements", file, fmt.Sprint(damaged)), "%v", err)
		}
	}
	size := 0
	for _, project := range slices.Sorted(maps.Keys(stored.Tests)) {
		for _, test := range slices.Sorted(maps.Keys(stored.Tests[project])) {
			for i, step := range stored.Tests[project][test] {
				place := pointer("tests", project, test, fmt.Sprint(i))
				text, lost := writtenOut(step, tables[Key{Test: test}.TestFile()])
				if size += len(text); size > mostWrittenOut || errors.Is(lost, jsondoc.ErrTooLarge) {
					return nil, errTooMuch
				}
				e, err := decodeEntry(text)
				if err != nil {
					return nil, doc.Errorf(place, "%v", err)
				}
				// Git can merge one branch's new use of an element with another's removal of it. The step is then learned anew.
				if lost != nil {
					e.Forget()
					f.Lost++
				}
				if e.Project, e.Test = project, test; lost == nil || len(e.Rejected) > 0 {
					f.Entries, places = append(f.Entries, e), append(places, place)
				}
			}
		}
	}
	return places, nil
}

func decodeEntry(text []byte) (e Entry, err error) {
	doc, err := jsondoc.Read(text)
	if err == nil {
		err = doc.Decode(&e)
	}
	// Its line is that of the text, and not of the file.
	if wrong, ok := errors.AsType[*jsondoc.Error](err); ok {
		err = errors.New(strings.TrimPrefix(wrong.Field+": "+wrong.Cause, ": "))
	}
	return e, err
}

func pointer(tokens ...string) string {
	var p jsontext.Pointer
	for _, token := range tokens {
		p = p.AppendToken(token)
	}
	return string(p)
}

// Marshal returns the file in the current version, with a line for each step and for each element.
func (f *File) Marshal() ([]byte, error) {
	steps, tables, size := map[string]map[string][]jsontext.Value{}, map[string]elementTable{}, 0
	for i := range f.Entries {
		e := &f.Entries[i]
		if steps[e.Project] == nil {
			steps[e.Project] = map[string][]jsontext.Value{}
		}
		if tables[e.TestFile()] == nil {
			tables[e.TestFile()] = elementTable{}
		}
		step, long, err := stepOf(e, tables[e.TestFile()])
		if size += long; err != nil {
			return nil, err
		} else if size > mostWrittenOut {
			return nil, errTooMuch
		}
		steps[e.Project][e.Test] = append(steps[e.Project][e.Test], step)
	}
	head, err := jsondoc.Marshal(document{Version: version, Unknown: f.Unknown})
	if err != nil {
		return nil, err
	}
	tests := byName(steps, 1, func(tests map[string][]jsontext.Value) jsontext.Value {
		return byName(tests, 2, func(steps []jsontext.Value) jsontext.Value { return lines("[", steps, "]", 3) })
	})
	elements := byName(tables, 1, func(table elementTable) jsontext.Value { return lines("[", table.rows(), "]", 2) })
	data := fmt.Appendf(bytes.TrimSuffix(head, []byte("\n}\n")), ",\n  \"tests\": %s,\n  \"elements\": %s\n}\n", tests, elements)
	if _, err := jsondoc.Read(data); err != nil {
		return nil, err
	}
	return data, nil
}

func byName[T any](members map[string]T, depth int, write func(T) jsontext.Value) jsontext.Value {
	var all []jsontext.Value
	for _, name := range slices.Sorted(maps.Keys(members)) {
		all = append(all, fmt.Appendf(nil, "%s: %s", quote(name), write(members[name])))
	}
	return lines("{", all, "}", depth)
}

func lines(opening string, items []jsontext.Value, closing string, depth int) jsontext.Value {
	if len(items) == 0 {
		return jsontext.Value(opening + closing)
	}
	indent := "\n" + strings.Repeat(" ", 1+depth)
	return enclose(opening+indent+" ", items, ","+indent+" ", indent+closing)
}
