package suite

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/surefoot/surefoot/internal/flow/cachefile"
	"github.com/surefoot/surefoot/internal/front/suite/redact"
	"github.com/surefoot/surefoot/internal/store"
)

// A Folder holds a cache and its log. Any number of goroutines and processes may share it.
type Folder struct {
	files *store.Files

	mu sync.Mutex
	// read is the cache as it was when its file looked like seen.
	read *cachefile.File
	seen fs.FileInfo
}

// OpenFolder creates nothing until there is something to keep.
func OpenFolder(dir string) (*Folder, error) {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is a file; name the folder that holds %s", dir, cachefile.Name)
	}
	files, err := store.Open(dir)
	return &Folder{files: files}, err
}

// Path returns the path of cache.json.
func (f *Folder) Path() string {
	return filepath.Join(f.files.Dir(), cachefile.Name)
}

// Read returns the cache, which the caller must not change.
func (f *Folder) Read() (*cachefile.File, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	now, _ := os.Stat(f.Path())
	if now != nil && f.seen != nil && os.SameFile(now, f.seen) && now.ModTime().Equal(f.seen.ModTime()) && now.Size() == f.seen.Size() {
		return f.read, nil
	}
	data, err := f.files.ReadDocument(cachefile.Name)
	if err != nil {
		return nil, err
	}
	cache, err := Parse(f.Path(), data)
	if err == nil {
		f.read, f.seen = cache, now
	}
	return cache, err
}

// Parse reads a cache, and says what to do about one that is damaged.
func Parse(path string, data []byte) (*cachefile.File, error) {
	cache, err := cachefile.Parse(data)
	if errors.Is(err, cachefile.ErrConflict) {
		return nil, fmt.Errorf("%s has merge conflict markers, and is left as it is. To keep both sides, run in its folder:\n"+
			"  git show :3:./cache.json > theirs.json\n  git checkout --ours cache.json\n  surefoot cache merge --dir . theirs.json", path)
	}
	if err != nil {
		return nil, &store.DamagedError{Path: path, Err: err}
	}
	return cache, nil
}

// Update changes the cache as it is on disk now, under its lock. It writes only if change says so.
func (f *Folder) Update(ctx context.Context, change func(*cachefile.File) (changed bool, err error)) error {
	f.ignore()
	return f.files.UpdateDocument(ctx, cachefile.Name, func(old []byte) ([]byte, error) {
		cache, err := Parse(f.Path(), old)
		if err != nil {
			return nil, err
		}
		if changed, err := change(cache); !changed || err != nil {
			return nil, err
		}
		data, err := cache.Marshal()
		if err != nil {
			return nil, fmt.Errorf("%s cannot take more: %w; give each project a folder of its own", f.Path(), err)
		}
		return data, nil
	})
}

func (f *Folder) shared() redact.Shared {
	return redact.Shared{Dir: f.files.Dir()}
}

// ignore keeps all but the cache out of Git, in a folder that is new.
// A failure here comes again, with a better message, from the write that follows.
func (f *Folder) ignore() {
	dir := f.files.Dir()
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) && os.MkdirAll(dir, 0o755) == nil {
		_ = os.WriteFile(filepath.Join(dir, ".gitignore"), []byte("/cache.log*\n/"+lastRunFile+"\n/locks/\n"), 0o644)
	}
}
