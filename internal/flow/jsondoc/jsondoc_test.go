package jsondoc_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/surefoot/surefoot/internal/flow/jsondoc"
)

type shelf struct {
	Name    string          `json:"name"`
	Since   time.Time       `json:"since,omitzero"`
	Books   []book          `json:"books,omitempty"`
	Unknown jsondoc.Unknown `json:"-"`
}

type book struct {
	Pages   int             `json:"pages,omitempty"`
	Cover   cover           `json:"cover,omitzero"`
	Unknown jsondoc.Unknown `json:"-"`
}

type cover struct {
	Hard bool `json:"hard,omitempty"`
}

func decode(text string) (*shelf, error) {
	doc, err := jsondoc.Read([]byte(text))
	if err != nil {
		return nil, err
	}
	if _, err := doc.Version("shelf", 2); err != nil {
		return nil, err
	}
	s := new(shelf)
	return s, doc.Decode(s)
}

func compact(t *testing.T, v any) string {
	t.Helper()
	data, err := jsondoc.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	if err := json.Compact(&out, data); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestMistakesHaveAPlaceAndACause(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{" \n", "the file is empty"},
		{"[]", "expected an object in { }, found a list"},
		{"{\n\"name\": \"a\"", "line 2, column 12: the file ends too early"},
		{"{\n\"name\": \"a\",\n}", "line 2, column 12: JSON allows no comma before a closing bracket"},
		{"{\"books\": [{},\n]}", "JSON allows no comma before a closing bracket"},
		{"{\n// mine\n}", "line 2, column 1: JSON allows no comments"},
		{"```json\n{}\n```", "inside a Markdown code fence"},
		{"{“name”: 1}", `write " for “`},
		{"{\"name\": \"caf\xe9\"}", "line 1, column 14: the text is not UTF-8"},
		{`{"name": "\ud83d"}`, "surrogate"},
		{"\xff\xfe{\x00\"\x00\x3d\xd8\"\x00:\x001\x00}\x00", "line 1, column 3: a character is broken"},
		{"{\x00}\x00", "the text is not UTF-8"},
		{"{}\n{}", "line 2, column 1: there is more text after"},
		{"{\"name\": \"a\",\n\"name\": \"b\"}", "line 2, name: the field is given twice"},
		{"{\"name\": \"a\",\n\"Name\": \"b\"}", "line 2, Name: the field is given twice"},
		{"{\"books\": [{},\n{\"pages\": \"many\"}]}", `line 2, books[1].pages: expected a whole number, found "many"`},
		{`{"books": [{"pages": 1.5}]}`, "expected a whole number, found 1.5"},
		{`{"books": {}}`, "books: expected a list in [ ], found an object"},
		{`{"since": "yesterday"}`, "since: expected a time such as"},
		{"{\"books\": 1,\n\"version\": 3}", "line 2, version: this is shelf version 3, and this surefoot reads up to version 2"},
		{`{"version": "two"}`, `"two" is not a version`},
		{`{"version": {}}`, "is not a version"},
		{`{"a":` + strings.Repeat("[", 1e6), "nested deeper than the limit of 32"},
		{`{"books":[` + strings.Repeat("{},null,", 150_000) + `{}]}`, "more than the limit of 200000 objects"},
		{strings.Repeat(" ", jsondoc.MaxSize+1), "larger than the limit of 32 MiB"},
	} {
		if _, err := decode(c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q: got %v, want %q", c.text, err, c.want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "{\n\"name\": \"Café\"\n}\n"
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"byte order mark": "\ufeff" + clean,
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16LE":        little,
		"UTF-16BE":        big,
		"other case":      `{"Name": "Café"}`,
	} {
		if s, err := decode(text); err != nil || compact(t, s) != `{"name":"Café"}` {
			t.Errorf("%s: got %+v, %v", name, s, err)
		}
	}
}

func TestLooseValues(t *testing.T) {
	const want = `{"name":"3000","since":"2023-11-14T22:13:20Z","books":[{"pages":2}]}`
	for _, text := range []string{
		`{"name": 3000, "since": 1700000000000, "books": [{"pages": 2.0}]}`,
		`{"name": "3000", "since": "2023-11-14 22:13:20", "books": [{"pages": "2", "cover": null}]}`,
		`{"name": "3000", "since": "2023-11-15T03:43:20+0530", "books": [{"pages": 2}]}`,
	} {
		if s, err := decode(text); err != nil || compact(t, s) != want {
			t.Errorf("%s: got %+v, %v", text, s, err)
		}
	}
}

func TestUnknownFieldsTravelWithTheirStruct(t *testing.T) {
	s, err := decode(`{"z": 12345678901234567890, "name": "n", "a": {"y": 1, "x": [null]}, "books": [
		{"isbn": "1", "pages": 1, "cover": {"tint": "red"}},
		{"isbn": "2", "Cover": {"tint": "blue", "hard": true}}]}`)
	if err != nil {
		t.Fatal(err)
	}
	moved := s.Books[1]
	moved.Pages = 7
	s.Books = []book{{Pages: 3}, moved, s.Books[0]}
	want := `{"name":"n","books":[{"pages":3},{"pages":7,"cover":{"hard":true,"tint":"blue"},"isbn":"2"},` +
		`{"pages":1,"cover":{"tint":"red"},"isbn":"1"}],"z":12345678901234567890,"a":{"y":1,"x":[null]}}`
	if got := compact(t, s); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func FuzzRewriteIsStable(f *testing.F) {
	f.Add(`{"x": [1, {"y": null}], "books": [{"cover": {"z": "\u0000"}}, null], "Name": 1}`)
	f.Add(`{"books": [{"ſ": 1, "pageſ": 2, "": 3}], "since": 0}`)
	f.Fuzz(func(t *testing.T, text string) {
		s, err := decode(text)
		if err != nil {
			return
		}
		first := compact(t, s)
		again, err := decode(first)
		if err != nil || compact(t, again) != first {
			t.Errorf("%s reads back as %+v, %v", first, again, err)
		}
	})
}
