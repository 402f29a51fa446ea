// Package compat checks that a release stays compatible with earlier ones: with the public names in
// testdata/names, and the stored files in testdata/samples. docs/formats.md states the promises.
//
// The names are one promise a line, taken from the source, --help, the commands' output and /openapi.json.
// The samples are what each release wrote, with made-up secrets. None is ever edited: samples.txt has their digests.
//
//   - A new name: run go test ./internal/compat -update, and commit the new lines. It never takes one out.
//   - A changed line that breaks no caller: delete it, run -update, and say why in the commit.
//   - A renamed or removed name: only if users gain, or no manual showed it. Delete its line, and put the
//     upgrade step in the changelog. Keep no code only so that old programs run.
//   - A new stored field: put a file that has it in the coming release's samples, at the same path as in 0.1, and run -update.
//   - A changed table: add a migration. One that was released is never edited.
//   - A changed format: raise its version, and migrate the old one as it is read.
//
// It is for tests. Its own tests may import any package.
package compat

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"testing"
)

// Samples returns the paths of the samples that match the pattern, in every release's folder. There must be one.
func Samples(t testing.TB, pattern string) []string {
	t.Helper()
	_, here, _, _ := runtime.Caller(0)
	paths, _ := filepath.Glob(filepath.Join(filepath.Dir(here), "testdata", "samples", "*", pattern))
	if len(paths) == 0 {
		t.Fatalf("there is no sample of %s", pattern)
	}
	return paths
}

// Whole fails the test for each value of a stored JSON document that is not in what was read from it.
// A field that the product merely carries along as unknown counts as lost.
func Whole(t testing.TB, name string, stored []byte, read any) {
	t.Helper()
	written, err := json.Marshal(read)
	if err != nil {
		t.Fatal(err)
	}
	was, is := leaves(t, stored), leaves(t, written)
	for _, path := range slices.Sorted(maps.Keys(was)) {
		// A writer may leave out what is zero.
		if now, kept := is[path]; now != was[path] && (kept || !reflect.ValueOf(was[path]).IsZero()) {
			t.Errorf("%s no longer opens whole: %s was %v, and is read as %v", name, path, was[path], now)
		}
	}
}

func leaves(t testing.TB, document []byte) map[string]any {
	t.Helper()
	var root any
	if err := json.Unmarshal(document, &root); err != nil {
		t.Fatalf("%v in %.200s", err, document)
	}
	found := map[string]any{}
	var walk func(path string, value any)
	walk = func(path string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for key, member := range value {
				walk(path+"/"+key, member)
			}
		case []any:
			for i, item := range value {
				walk(path+"/"+strconv.Itoa(i), item)
			}
		case nil:
		default:
			found[path] = value
		}
	}
	walk("", root)
	return found
}
