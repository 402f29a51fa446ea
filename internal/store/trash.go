package store

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/store/rules"
)

// trashTime names the files, so that they sort by age.
const trashTime = "20060102T150405.000000000Z"

func trashName(deletedAt time.Time) string {
	return deletedAt.Format(trashTime) + ".json"
}

// PutTrash adds a script that was deleted in another store.
func (s *Files) PutTrash(ctx context.Context, t script.Trashed) error {
	return s.editing(ctx, t.Site, ".json", func() error { return s.discard(&script.File{Domain: t.Site}, t.Script, t.DeletedAt) })
}

func (s *Files) discard(from *script.File, gone *script.Script, at time.Time) error {
	data, err := rules.TrashEntry(from, gone)
	if err != nil {
		return err
	}
	dir := s.path(trashDir, safeName(from.Domain))
	entries, err := listDir(dir)
	if err != nil {
		return err
	}
	// A coarse clock gives two deletions the same time.
	now := at.UTC()
	for slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() == trashName(now) }) {
		now = now.Add(time.Nanosecond)
	}
	if err := writeFile(filepath.Join(dir, trashName(now)), data); err != nil {
		return err
	}
	for _, e := range entries[:max(0, len(entries)+1-rules.MaxTrash)] {
		_ = os.Remove(filepath.Join(dir, e.Name())) // The next deletion tries again.
	}
	return nil
}

// Trash returns the deleted scripts of a site, or of all sites if key is "",
// the latest first.
func (s *Files) Trash(ctx context.Context, key string) ([]script.Trashed, error) {
	folders, err := s.trashFolders(key)
	if err != nil {
		return nil, err
	}
	var all []script.Trashed
	for _, dir := range folders {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		entries, err := listDir(dir)
		if err != nil {
			return nil, err
		}
		for _, e := range entries {
			at, err := time.Parse(trashTime, strings.TrimSuffix(e.Name(), ".json"))
			if err != nil {
				continue
			}
			path := filepath.Join(dir, e.Name())
			f, err := load(path, script.Parse)
			if err != nil {
				return nil, err
			}
			if f != nil && len(f.Scripts) > 0 {
				f.Scripts[0].IsGolden = false
				all = append(all, script.Trashed{Site: f.Domain, DeletedAt: at, Script: f.Scripts[0]})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b script.Trashed) int { return b.DeletedAt.Compare(a.DeletedAt) })
	return all, nil
}

func (s *Files) trashFolders(key string) ([]string, error) {
	if key != "" {
		return []string{s.path(trashDir, safeName(key))}, rules.CheckKey(key)
	}
	entries, err := listDir(s.path(trashDir))
	var folders []string
	for _, e := range entries {
		if e.IsDir() {
			folders = append(folders, s.path(trashDir, e.Name()))
		}
	}
	return folders, err
}

// Restore brings back the deleted script with that id, and resets its count of
// failures. It becomes golden only if the site has no other.
func (s *Files) Restore(ctx context.Context, key, id string) (restored *script.Script, err error) {
	err = s.editing(ctx, key, ".json", func() error {
		trash, err := s.Trash(ctx, key)
		if err != nil {
			return err
		}
		var revived script.Trashed
		err = s.update(key, func(f *script.File) (err error) {
			revived, err = rules.Restore(f, trash, id)
			return err
		})
		if err != nil {
			return err
		}
		restored = revived.Script
		return os.Remove(s.path(trashDir, safeName(key), trashName(revived.DeletedAt)))
	})
	if err != nil {
		return nil, err
	}
	return restored, nil
}
