package kdbx

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/surefoot/surefoot/internal/vault/kdbx/container"
)

// A file is a database on disk. All that writes must run within locked.
type file struct {
	// path is absolute, and is not a symbolic link.
	path string
	// beforeRename lets tests act at the last moment of a save.
	beforeRename func() error
}

// hidden returns the path of a working file beside the database.
func (f *file) hidden(suffix string) string {
	return filepath.Join(filepath.Dir(f.path), "."+filepath.Base(f.path)+".surefoot-"+suffix)
}

// temporary is always the same path, so each write removes what a killed one has left.
func (f *file) temporary() string { return f.hidden("new") }

func (f *file) read() ([]byte, error) {
	info, err := os.Stat(f.path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%w: it is not a file; check the path", ErrNotDatabase)
	case info.Size() > container.MaxSize:
		return nil, container.ErrTooLarge
	}
	return os.ReadFile(f.path)
}

// readKeyFile also reads a pipe.
func readKeyFile(path string) ([]byte, error) {
	source, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	data, err := io.ReadAll(io.LimitReader(source, container.MaxSize+1))
	if len(data) > container.MaxSize {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB", container.MaxSize>>20)
	}
	return data, err
}

// causeOf drops the path from an error, since a working file's name means nothing to a person.
func causeOf(err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return cause.Err
	}
	if cause, ok := errors.AsType[*os.LinkError](err); ok {
		return cause.Err
	}
	return err
}

func notWritable(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %w; check the permissions of the file and its folder, and the room on the disk", ErrNotWritable, causeOf(err))
}

// writable returns the database's mode and owner. A rename would replace a read-only file too, so this asks first.
func (f *file) writable() (fs.FileInfo, error) {
	opened, err := os.OpenFile(f.path, os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	info, err := opened.Stat()
	// The system lets root write any file.
	if err == nil && info.Mode().Perm()&0o222 == 0 {
		err = errors.New("the file is read-only")
	}
	return info, err
}

// stage writes the temporary file, syncs it and reads it back. It gets the mode and owner of like, if that is given.
func (f *file) stage(data []byte, like fs.FileInfo) error {
	f.unstage()
	staged, err := os.OpenFile(f.temporary(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	defer staged.Close()
	if like != nil {
		if err := copyAccess(staged, like); err != nil {
			return err
		}
	}
	if _, err := staged.Write(data); err != nil {
		return err
	}
	if err := errors.Join(staged.Sync(), staged.Close()); err != nil {
		return err
	}
	written, err := os.ReadFile(f.temporary())
	if err == nil && !bytes.Equal(written, data) {
		err = errors.New("the disk gives back other bytes than were written")
	}
	return err
}

func (f *file) unstage() { _ = os.Remove(f.temporary()) } // if it stays, the next stage fails

// stageCopy is stage for a file that is to stand in for the database.
func (f *file) stageCopy(data []byte) error {
	info, err := f.writable()
	if err == nil {
		err = f.stage(data, info)
	}
	return notWritable(err)
}

func (f *file) commit(path string) error {
	if err := os.Rename(f.temporary(), path); err != nil {
		return notWritable(err)
	}
	return notWritable(syncFolder(filepath.Dir(path)))
}

// try reports whether so much could be saved.
func (f *file) try(data []byte) error {
	defer f.unstage()
	return f.stageCopy(data)
}

var errChangedMeanwhile = fmt.Errorf("%w during each try to save; close that program, and run again", ErrChanged)

// replace writes data in one step, if the file still holds old.
func (f *file) replace(old, data []byte) error {
	defer f.unstage()
	if err := f.stageCopy(data); err != nil {
		return err
	}
	if f.beforeRename != nil {
		if err := f.beforeRename(); err != nil {
			return err
		}
	}
	// Other programs do not take the lock, so this check comes as late as it can.
	if current, err := f.read(); err != nil || !bytes.Equal(current, old) {
		return errChangedMeanwhile
	}
	return f.commit(f.path)
}

// create writes data in one step, if there is no file yet.
func (f *file) create(data []byte) error {
	defer f.unstage()
	if err := f.stage(data, nil); err != nil {
		return notWritable(err)
	}
	// Unlike a rename, a link fails if the name is taken. FAT has no links.
	if os.Link(f.temporary(), f.path) == nil {
		return notWritable(syncFolder(filepath.Dir(f.path)))
	}
	if _, err := os.Lstat(f.path); !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w; open it, or choose another name", fs.ErrExist)
	}
	return f.commit(f.path)
}
