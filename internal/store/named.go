package store

import (
	"context"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/store/rules"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

func (s *Files) namedPath(kind storetype.Kind, name string) string {
	return s.path(string(kind), safeName(name)+".json")
}

// Named returns the document of a kind that has this name, or nil if there is none.
func (s *Files) Named(ctx context.Context, kind storetype.Kind, name string) ([]byte, error) {
	if err := rules.CheckKey(name); err != nil {
		return nil, err
	} else if err := ctx.Err(); err != nil {
		return nil, err
	}
	return readFile(s.namedPath(kind, name))
}

// Names returns, in order, those of all documents of a kind.
func (s *Files) Names(ctx context.Context, kind storetype.Kind) (names []string, _ error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	entries, err := listDir(s.path(string(kind)))
	for _, entry := range entries {
		escaped, isJSON := strings.CutSuffix(entry.Name(), ".json")
		if name, _ := url.PathUnescape(escaped); isJSON && rules.CheckKey(name) == nil && safeName(name) == escaped {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names, err
}

// UpdateNamed calls change with the document, or nil, and stores what it returns. Nil deletes it.
// No other update of it comes between.
func (s *Files) UpdateNamed(ctx context.Context, kind storetype.Kind, name string, change func(old []byte) ([]byte, error)) error {
	return s.editing(ctx, name, "."+string(kind), func() error { return updateFile(s.namedPath(kind, name), change) })
}

// updateFile replaces a file with what change makes of it. Nil stands for no file. The caller holds its lock.
func updateFile(path string, change func(old []byte) ([]byte, error)) error {
	old, err := readFile(path)
	if err != nil {
		return err
	}
	data, err := change(old)
	switch {
	case err != nil, data == nil && old == nil:
		return err
	case data != nil:
		return writeFile(path, data)
	}
	if err := os.Remove(path); err != nil {
		return cannotWrite(path, err)
	}
	return nil
}
