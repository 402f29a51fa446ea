// Package store keeps scripts, playbooks, annotations, the commit journal, the
// history, the logs and evidence in a data folder that many processes may share.
//
// It holds no policy, and imports only page/, flow/ and store/.
package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/surefoot/surefoot/internal/flow/advice"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

// A Store is a data folder or a database.
type Store = storetype.Store

// The parts of a data folder.
const (
	scriptsDir      = "action-caches"
	playbooksDir    = "reset-playbooks"
	annotationsFile = "service-annotations.json"
	logFile         = "cache.log"
	auditFile       = "server/audit.log"
	historyDir      = "history"
	commitsDir      = "commits"
	locksDir        = "locks"
	runsDir         = "runs"
	trashDir        = "trash"
)

// The folder shows where a person has accounts, so it is theirs alone.
const (
	dirMode  = 0o700
	fileMode = 0o600
)

// Files is a store in a folder. It is safe for concurrent use, and holds
// nothing open between calls.
type Files struct {
	dir string
}

// Open returns the store in dir. Nothing is created until it is needed.
func Open(dir string) (*Files, error) {
	if dir == "" {
		return nil, errors.New("no data folder was given")
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("the data folder %s is a file; "+advice.ChooseData, dir)
	}
	return &Files{dir: dir}, nil
}

// Dir returns the absolute path of the data folder.
func (s *Files) Dir() string {
	return s.dir
}

func (s *Files) path(parts ...string) string {
	return filepath.Join(append([]string{s.dir}, parts...)...)
}

// Writable returns an error if a run could not store what it learns. It
// creates the data folder.
func (s *Files) Writable(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := os.MkdirAll(s.dir, dirMode); err != nil {
		return cannotWrite(s.dir, err)
	}
	for _, part := range []string{"", scriptsDir, commitsDir, locksDir} {
		probe, err := os.CreateTemp(s.path(part), ".probe-*")
		if errors.Is(err, fs.ErrNotExist) && part != "" {
			continue
		}
		if err != nil {
			return cannotWrite(s.path(part), err)
		}
		// A full disk still takes an empty file, and some keep a few bytes with the name.
		if part == "" {
			_, err = probe.Write(make([]byte, 4096))
		}
		if err := cmp.Or(err, probe.Close(), os.Remove(probe.Name())); err != nil {
			return cannotWrite(s.path(part), err)
		}
	}
	return nil
}

// A DamagedError reports a stored file that cannot be understood. The store
// writes over such a file only for a caller that has been given its text.
type DamagedError struct {
	Path string
	Err  error
}

func (e *DamagedError) Error() string {
	return fmt.Sprintf("%s: %v (the file is left as it is: mend it, or move it away to start afresh)", e.Path, e.Err)
}

func (e *DamagedError) Unwrap() error {
	return e.Err
}

func cannotWrite(path string, err error) error {
	return fmt.Errorf("cannot write to %s: %w; make it writable, free some space, or "+advice.ChooseData, path, cause(err))
}

func cannotRead(path string, err error) error {
	return fmt.Errorf("cannot read %s: %w", path, cause(err))
}

// cause drops the operation and path from an error of package os.
func cause(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	if e, ok := errors.AsType[*os.LinkError](err); ok {
		return e.Err
	}
	return err
}
