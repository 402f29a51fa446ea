package store

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/surefoot/surefoot/internal/flow/jsondoc"
)

// readFile returns nil for a file that does not exist, and never for one that does.
func readFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, cannotRead(path, err)
	case !info.Mode().IsRegular():
		return nil, &DamagedError{path, errors.New("it is not a plain file")}
	case info.Size() > jsondoc.MaxSize:
		return nil, &DamagedError{path, jsondoc.ErrTooLarge}
	}
	data, err := robustio.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, cannotRead(path, err)
	}
	return data, nil
}

// load reads and parses a file. It returns nil if there is none.
func load[T any](path string, parse func([]byte) (*T, error)) (*T, error) {
	data, err := readFile(path)
	if data == nil {
		return nil, err
	}
	v, err := parse(data)
	if err != nil {
		return nil, &DamagedError{path, err}
	}
	return v, nil
}

// writeFile replaces a file in one step, so that a reader or a crash finds the
// old content or the new. The caller holds the file's lock, which is why one
// fixed name serves for the draft, and killed writers leave no pile of them.
func writeFile(path string, data []byte) error {
	dir, name := filepath.Split(path)
	if err := os.MkdirAll(dir, dirMode); err != nil {
		return cannotWrite(filepath.Clean(dir), err)
	}
	draft := filepath.Join(dir, "."+name+".tmp")
	f, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, fileMode)
	if err != nil {
		return cannotWrite(path, err)
	}
	_, err = f.Write(data)
	if err == nil {
		err = f.Sync()
	}
	if err = cmp.Or(err, f.Close()); err == nil {
		// Windows refuses for a moment while a reader has the file open.
		err = robustio.Rename(draft, path)
	}
	if err != nil {
		_ = os.Remove(draft)
		return cannotWrite(path, err)
	}
	return nil
}

// syncDir makes the names in a folder outlast a power cut. Windows has no such call.
func syncDir(path string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	dir, err := os.Open(path)
	if err != nil {
		return cannotWrite(path, err)
	}
	defer dir.Close()
	// Some network file systems do not offer it either.
	if err := dir.Sync(); err != nil && !errors.Is(err, errors.ErrUnsupported) {
		return cannotWrite(path, err)
	}
	return nil
}

// listDir returns a folder's entries by name, without hidden ones such as drafts.
func listDir(path string) ([]fs.DirEntry, error) {
	entries, err := os.ReadDir(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, cannotRead(path, err)
	}
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return strings.HasPrefix(e.Name(), ".") }), nil
}
