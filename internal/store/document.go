package store

import (
	"context"
	"os"
)

// ReadDocument returns a file of the folder that another package owns, or nil if there is none.
func (s *Files) ReadDocument(name string) ([]byte, error) {
	return readFile(s.path(name))
}

// UpdateDocument replaces such a file with what change makes of it, under its
// lock. It writes nothing if change returns nil. The file is one to be shared,
// so others may read it.
func (s *Files) UpdateDocument(ctx context.Context, name string, change func(old []byte) ([]byte, error)) error {
	return s.locked(ctx, name, func() error {
		data, err := s.ReadDocument(name)
		if err == nil {
			data, err = change(data)
		}
		if err != nil || data == nil {
			return err
		}
		if err := writeFile(s.path(name), data); err != nil {
			return err
		}
		_ = os.Chmod(s.path(name), 0o644) // not every file system has modes
		return nil
	})
}
