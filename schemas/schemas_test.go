package schemas_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/surefoot/surefoot/internal/flow/interchange"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

const books, caches = "playbook.schema.json", "action-cache.schema.json"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func validate(schema string, data []byte) error {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	return must(compiler.Compile(schema)).Validate(must(jsonschema.UnmarshalJSON(bytes.NewReader(data))))
}

// rewrite returns a file as surefoot would store it, or why it would not run it.
func rewrite(schema string, data []byte) ([]byte, error) {
	if schema == books {
		book, err := playbook.Parse(data)
		if err != nil {
			return nil, err
		}
		return book.Marshal()
	}
	file, err := script.Parse(data)
	for i := 0; err == nil && i < len(file.Scripts); i++ {
		err = file.Scripts[i].Runnable()
	}
	if err != nil {
		return nil, err
	}
	return file.Marshal()
}

func TestGoodFiles(t *testing.T) {
	good := map[string][][]byte{
		books:  {must(os.ReadFile("testdata/playbook.json"))},
		caches: {must(os.ReadFile("testdata/action-cache.json")), []byte(`{"version": 2, "domain": "example.com", "scripts": []}`)},
	}
	for _, name := range must(filepath.Glob("../internal/flow/playbook/builtin/*.json")) {
		good[books] = append(good[books], must(os.ReadFile(name)))
	}
	for _, name := range []string{"recorder", "hyperagent", "actioncache"} {
		in := must(interchange.Import(must(os.ReadFile("../internal/flow/interchange/testdata/"+name+".json")), "https://example.com/", time.Now()))
		good[caches] = append(good[caches], must(in.File.Marshal()))
	}
	for _, page := range []string{"formats", "playbooks"} {
		for _, block := range regexp.MustCompile("(?s)```json\n(.*?)```").FindAllSubmatch(must(os.ReadFile("../docs/"+page+".md")), -1) {
			if sample := block[1]; bytes.Contains(sample, []byte(`"scripts"`)) {
				good[caches] = append(good[caches], sample)
			} else if bytes.Contains(sample, []byte(`"entryUrl"`)) {
				good[books] = append(good[books], sample)
			}
		}
	}
	for schema, files := range good {
		for _, data := range files {
			withKey := bytes.Replace(data, []byte("{"), []byte(`{"$schema": "`+schema+`",`), 1)
			if bytes.Contains(data, []byte("$schema")) {
				withKey = data
			}
			written := must(rewrite(schema, withKey))
			if !bytes.Contains(written, []byte("$schema")) {
				t.Errorf("a rewrite lost $schema: %s", written)
			}
			for _, form := range [][]byte{data, withKey, written} {
				if err := validate(schema, form); err != nil {
					t.Errorf("%v\n%s", err, form)
				}
			}
		}
	}
}

// Each change to a good file must be refused by its schema and by surefoot alike.
func TestBadFiles(t *testing.T) {
	for schema, changes := range map[string][][2]string{
		books: {
			{`"version": 1`, `"version": 2`}, {`"version": 1,`, ``}, {`"entryUrl"`, `"entry"`}, {`"steps"`, `"steps": [], "old"`},
			{`"steps"`, `"steps": [{"action": "wait", "target": "1"}], "old"`}, {`"entryUrl": "https`, `"entryUrl": "ftp`},
			{`"target": "https://`, `"target": "`}, {`"click"`, `"tap"`}, {`"Send"`, `" "`}, {`"__IDENTITY__"`, `""`},
			{`"3000"`, `"3s"`}, {`"3000"`, `"600001"`}, {`"3000"`, `-1`}, {`"3000"`, `"3000", "commit": true`},
			{`["check your email"]`, `[""]`}, {`false`, `{}`},
		},
		caches: {
			{`"version": 2`, `"version": 3`}, {`"scripts"`, `"flows"`}, {`"complete"`, `"extract"`}, {`"fill"`, `"drag"`},
			{`["__IDENTITY__"]`, `[]`}, {`["https://example.com/forgot"]`, `["file:///etc/hosts"]`}, {`"totalRuns": 6`, `"totalRuns": "many"`},
			{`"actionType": "complete"`, `"actionType": "actElement", "method": "click"`}, {`"isGolden": true`, `"createdAt": "soon"`},
		},
	} {
		good := string(must(os.ReadFile("testdata/" + strings.Replace(schema, ".schema", "", 1))))
		for _, change := range changes {
			bad := []byte(strings.Replace(good, change[0], change[1], 1))
			if _, refused := rewrite(schema, bad); refused == nil || validate(schema, bad) == nil {
				t.Errorf("%s with %s for %s: surefoot says %v, the schema %v", schema, change[1], change[0], refused, validate(schema, bad))
			}
		}
	}
}

// A node is as much of a schema as says what shape a value has.
type node struct {
	Ref        string `json:"$ref"`
	Type       any
	Items      *node
	Properties map[string]*node
	Defs       map[string]*node `json:"$defs"`
}

func TestSchemasHaveTheFieldsOfTheStructs(t *testing.T) {
	for schema, kind := range map[string]reflect.Type{books: reflect.TypeFor[playbook.Playbook](), caches: reflect.TypeFor[script.File]()} {
		var root node
		if err := json.Unmarshal(must(os.ReadFile(schema)), &root); err != nil {
			t.Fatal(err)
		}
		delete(root.Properties, "$schema")
		compare(t, schema, &root, &root, kind)
	}
}

func compare(t *testing.T, path string, root, at *node, kind reflect.Type) {
	if name, ok := strings.CutPrefix(at.Ref, "#/$defs/"); ok {
		at = root.Defs[name]
	}
	want := map[reflect.Kind]string{reflect.Bool: "boolean", reflect.Int: "integer", reflect.Float64: "number", reflect.String: "string"}[kind.Kind()]
	switch {
	case kind == reflect.TypeFor[time.Time](), kind == reflect.TypeFor[[]byte]():
		want = "string"
	case kind.Kind() == reflect.Pointer:
		compare(t, path, root, at, kind.Elem())
		return
	case kind.Kind() == reflect.Slice:
		want = "array"
		compare(t, path+"[]", root, at.Items, kind.Elem())
	case kind.Kind() == reflect.Struct:
		want = "object"
		left := maps.Clone(at.Properties)
		for _, field := range reflect.VisibleFields(kind) {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			// The live part of an element is never stored.
			if name == "" || name == "-" || kind == reflect.TypeFor[snapshot.Element]() && len(field.Index) > 1 {
				continue
			}
			if left[name] == nil {
				t.Errorf("%s lacks the field %s of %s; add it", path, name, kind)
				continue
			}
			compare(t, path+"."+name, root, left[name], field.Type)
			delete(left, name)
		}
		if len(left) > 0 {
			t.Errorf("%s has %v, which %s has not", path, slices.Sorted(maps.Keys(left)), kind)
		}
	}
	if at.Type != nil && at.Type != want {
		t.Errorf("%s is of type %v, and %s is %s", path, at.Type, kind, want)
	}
}
