package compat_test

import (
	"errors"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "add what is new to the record; nothing is ever taken out")

// hold compares the lines of a record with those of today's product.
func hold(t *testing.T, record string, today []string) {
	t.Helper()
	path := filepath.Join("testdata", "names", record+".txt")
	text, err := os.ReadFile(path)
	if !*update || !errors.Is(err, fs.ErrNotExist) {
		check(t, err)
	}
	recorded := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
	if gone := without(recorded, today); len(gone) > 0 {
		t.Errorf("these promises of %s are gone or have changed; see go doc ./internal/compat\n%s", path, strings.Join(gone, "\n"))
	}
	added := without(today, recorded)
	if len(added) > 0 && *update {
		all := without(slices.Concat(recorded, added), nil)
		check(t, os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o644))
	} else if len(added) > 0 {
		t.Errorf("these are new; to promise them, run `go test ./internal/compat -update`\n%s", strings.Join(added, "\n"))
	}
}

// without returns the lines that are not among the others, sorted and each once.
func without(lines, others []string) []string {
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(lines))), func(line string) bool { return slices.Contains(others, line) })
}
