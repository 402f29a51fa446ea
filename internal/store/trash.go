package store

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/script"
)

const (
	// maxTrash is how many deleted scripts a site keeps.
	maxTrash = 20
	// trashTime names the files, so that they sort by age.
	trashTime = "20060102T150405.000000000Z"
)

func trashName(deletedAt time.Time) string {
	return deletedAt.Format(trashTime) + ".json"
}

// discard writes a script to the trash, as an action cache of its own.
func (s *Files) discard(from *script.File, gone *script.Script) error {
	data, err := (&script.File{Domain: from.Domain, ServiceName: from.ServiceName, Scripts: []*script.Script{gone}}).Marshal()
	if err != nil {
		return err
	}
	dir := s.path(trashDir, safeName(from.Domain))
	entries, err := listDir(dir)
	if err != nil {
		return err
	}
	// A coarse clock gives two deletions the same time.
	now := time.Now().UTC()
	for slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() == trashName(now) }) {
		now = now.Add(time.Nanosecond)
	}
	if err := writeFile(filepath.Join(dir, trashName(now)), data); err != nil {
		return err
	}
	for _, e := range entries[:max(0, len(entries)+1-maxTrash)] {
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
		return []string{s.path(trashDir, safeName(key))}, checkKey(key)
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

// Restore brings back the deleted script with that id, with its strikes
// forgiven. It becomes golden only if the site has no other.
func (s *Files) Restore(ctx context.Context, key, id string) (restored *script.Script, err error) {
	if err := checkKey(key); err != nil {
		return nil, err
	}
	err = s.locked(ctx, safeName(key)+".json", func() error {
		trash, err := s.Trash(ctx, key)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(trash, func(t script.Trashed) bool { return t.Script.ID == id })
		if i < 0 {
			return fmt.Errorf("the trash of %s has no script %.40q", key, id)
		}
		restored = trash[i].Script
		restored.ConsecutiveFailures = 0
		err = s.update(key, func(f *script.File) error {
			if slices.ContainsFunc(f.Scripts, func(live *script.Script) bool { return live.ID == id }) {
				return fmt.Errorf("%s has a script %.40q again; delete it first to get the older one back", key, id)
			}
			f.Save(restored)
			return nil
		})
		if err != nil {
			return err
		}
		return os.Remove(s.path(trashDir, safeName(key), trashName(trash[i].DeletedAt)))
	})
	if err != nil {
		return nil, err
	}
	return restored, nil
}
