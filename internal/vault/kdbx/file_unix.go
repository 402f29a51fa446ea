//go:build unix

package kdbx

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"
)

// copyAccess changes only what differs, since some file systems refuse any such change.
func copyAccess(to *os.File, like fs.FileInfo) error {
	info, err := to.Stat()
	if err != nil {
		return err
	}
	if has, wanted := info.Sys().(*syscall.Stat_t), like.Sys().(*syscall.Stat_t); has.Uid != wanted.Uid || has.Gid != wanted.Gid {
		if err := to.Chown(int(wanted.Uid), int(wanted.Gid)); err != nil {
			return fmt.Errorf("a new copy cannot be given the file's owner and group (%w)", causeOf(err))
		}
	}
	if info.Mode().Perm() != like.Mode().Perm() {
		return to.Chmod(like.Mode().Perm())
	}
	return nil
}

func syncFolder(path string) error {
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	defer folder.Close()
	// Some network file systems cannot sync a folder.
	if err := folder.Sync(); !errors.Is(err, syscall.EINVAL) && !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	return nil
}
