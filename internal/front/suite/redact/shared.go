package redact

import (
	"context"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/surefoot/surefoot/internal/store"
)

const (
	// localDir is the part of a suite's folder that stays on this machine.
	localDir, digestsFile = "local", "secrets"
	keyFile               = "suite.key"
	digestSize            = 8
)

// Shared are the digests that the workers and runs of one folder leave for each other.
// Their key is kept outside the project, so a copy of the folder confirms no guess.
type Shared struct {
	Dir string
}

// Read returns the set as it is now. One that cannot be read is empty.
func (s Shared) Read() *Set {
	data, _ := os.ReadFile(filepath.Join(s.Dir, localDir, digestsFile))
	if len(data) == 0 {
		return NewSet(nil)
	}
	key, _ := readKey(context.Background())
	return parseSet(key, data)
}

// Update adds secrets, and calls write with the whole set and those that were new to it. All of that is
// under one lock, so that nothing is written by a worker that has not yet heard of another's secret.
// Write is called even if the set cannot be kept.
func (s Shared) Update(ctx context.Context, secrets []string, write func(set *Set, added []string)) error {
	written := false
	change := func(old []byte) (data []byte, err error) {
		var key []byte
		if len(old)+len(secrets) > 0 {
			key, err = readKey(ctx)
		}
		set := parseSet(key, old)
		var added []string
		for _, secret := range secrets {
			if set.Add(secret) {
				added = append(added, secret)
			}
		}
		if added != nil && err == nil {
			for _, digest := range set.digests[max(len(set.digests)-mostDigests, 0):] {
				data = binary.BigEndian.AppendUint64(data, digest)
			}
		}
		write(set, added)
		written = true
		return data, err
	}
	dir := filepath.Join(s.Dir, localDir)
	if _, err := os.Stat(filepath.Join(dir, ".gitignore")); err != nil && os.MkdirAll(dir, 0o700) == nil {
		_ = os.WriteFile(filepath.Join(dir, ".gitignore"), []byte("*\n"), 0o644) // a failure comes again from the lock
	}
	files, err := store.Open(dir)
	if err == nil {
		err = files.UpdateDocument(ctx, digestsFile, change)
	}
	if !written {
		old, _ := os.ReadFile(filepath.Join(dir, digestsFile))
		_, _ = change(old)
	}
	return err
}

func parseSet(key, data []byte) *Set {
	set := NewSet(key)
	for ; len(data) >= digestSize; data = data[digestSize:] {
		set.add(binary.BigEndian.Uint64(data))
	}
	return set
}

// readKey returns the user's key, and makes one if there is none. A container's user may have no home to write to.
func readKey(ctx context.Context) (key []byte, err error) {
	dirs := []string{filepath.Join(os.TempDir(), fmt.Sprint("surefoot-", os.Getuid()))}
	if cache, err := os.UserCacheDir(); err == nil {
		dirs = []string{filepath.Join(cache, "surefoot", "keys"), dirs[0]}
	}
	for _, dir := range dirs {
		path := filepath.Join(dir, keyFile)
		if key, _ = os.ReadFile(path); len(key) > 0 {
			return key, nil
		}
		files, failed := store.Open(dir)
		if failed == nil {
			failed = files.UpdateDocument(ctx, keyFile, func(old []byte) ([]byte, error) {
				if key = old; len(key) == 0 {
					key = []byte(rand.Text())
				}
				return key, nil
			})
		}
		if failed == nil {
			return key, os.Chmod(path, 0o600)
		}
		err = errors.Join(err, failed)
	}
	return nil, fmt.Errorf("the key that keeps typed secrets out of the cache cannot be kept: %w; set XDG_CACHE_HOME or TMPDIR to a folder that can be written", err)
}
