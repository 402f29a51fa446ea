package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
)

// The bounds of runs/.
const (
	maxRuns     = 50
	maxRunBytes = 16 << 20
)

var plainName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]{0,99}$`) })

// SaveEvidence writes files, by name, to a folder for the run and returns its
// path. Only the latest runs are kept. A file that would make the run too large
// is left out and named in the error; the others are still written.
func (s *Files) SaveEvidence(ctx context.Context, runID string, files map[string][]byte) (dir string, err error) {
	names := slices.Sorted(maps.Keys(files))
	for _, name := range append(names, runID) {
		if !plainName().MatchString(name) {
			return "", fmt.Errorf("%.80q cannot name evidence: use letters, digits, dots and dashes", name)
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return len(files[a]) - len(files[b]) })
	var tooLarge error
	dir = s.path(runsDir, runID)
	err = s.locked(ctx, runsDir, func() error {
		if err := os.MkdirAll(dir, dirMode); err != nil {
			return cannotWrite(dir, err)
		}
		s.pruneRuns(runID)
		size := 0
		for _, name := range names {
			if size += len(files[name]); size > maxRunBytes {
				tooLarge = errors.Join(tooLarge, fmt.Errorf("%s was left out of %s: a run keeps %d MiB at most", name, dir, maxRunBytes>>20))
			} else if err := os.WriteFile(filepath.Join(dir, name), files[name], fileMode); err != nil {
				return cannotWrite(filepath.Join(dir, name), err)
			}
		}
		return nil
	})
	if err != nil {
		return "", err
	}
	return dir, tooLarge
}

// pruneRuns removes the oldest runs. Failing to is no reason to lose the new one.
func (s *Files) pruneRuns(current string) {
	entries, _ := listDir(s.path(runsDir))
	var runs []fs.FileInfo
	for _, e := range entries {
		if info, err := e.Info(); err == nil && info.IsDir() && info.Name() != current {
			runs = append(runs, info)
		}
	}
	slices.SortStableFunc(runs, func(a, b fs.FileInfo) int { return a.ModTime().Compare(b.ModTime()) })
	for _, run := range runs[:max(0, len(runs)+1-maxRuns)] {
		_ = os.RemoveAll(s.path(runsDir, run.Name()))
	}
}
