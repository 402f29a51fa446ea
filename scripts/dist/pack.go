package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const sumsName = "SHA256SUMS"

// pack writes a .zip or a .tar.gz of the files, which are given by their names in it.
// It holds no owner, umask or clock of this machine, so a commit always gives the same bytes.
func pack(path string, files map[string]string, date time.Time) error {
	var packed bytes.Buffer
	begin, finish := tarball(&packed, date)
	if strings.HasSuffix(path, ".zip") {
		begin, finish = zipFile(&packed, date)
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		data, err := os.ReadFile(files[name])
		if err != nil {
			return err
		}
		mode := fs.FileMode(0o644)
		if strings.TrimSuffix(filepath.Base(name), ".exe") == "surefoot" {
			mode = 0o755
		}
		w, err := begin(name, mode, len(data))
		if err == nil {
			_, err = w.Write(data)
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(finish(), os.WriteFile(path, packed.Bytes(), 0o644))
}

// A beginner starts the next file of an archive.
type beginner func(name string, mode fs.FileMode, size int) (io.Writer, error)

func tarball(w io.Writer, date time.Time) (begin beginner, finish func() error) {
	squeezed := gzip.NewWriter(w)
	archive := tar.NewWriter(squeezed)
	return func(name string, mode fs.FileMode, size int) (io.Writer, error) {
		return archive, archive.WriteHeader(&tar.Header{Name: name, Mode: int64(mode), Size: int64(size), ModTime: date})
	}, func() error { return errors.Join(archive.Close(), squeezed.Close()) }
}

func zipFile(w io.Writer, date time.Time) (begin beginner, finish func() error) {
	archive := zip.NewWriter(w)
	return func(name string, mode fs.FileMode, _ int) (io.Writer, error) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: date.UTC()}
		header.SetMode(mode)
		return archive.CreateHeader(header)
	}, archive.Close
}

// deliver puts the packages and their checksums in the place of an earlier run's. It leaves other files alone.
func deliver(made, out string) error {
	names, err := filesIn(made)
	if err = errors.Join(err, os.MkdirAll(out, 0o755)); err != nil {
		return err
	}
	earlier, _ := os.ReadFile(filepath.Join(out, sumsName))
	for line := range strings.Lines(string(earlier)) {
		if _, name, ok := strings.Cut(strings.TrimSpace(line), "  "); ok {
			_ = os.Remove(filepath.Join(out, filepath.Base(name)))
		}
	}
	var sums []byte
	for _, name := range names {
		data, err := os.ReadFile(filepath.Join(made, name))
		if err == nil {
			err = os.WriteFile(filepath.Join(out, name), data, 0o644)
		}
		if err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), name)
		log.Printf("%5.1f MB  %s", float64(len(data))/1e6, filepath.Join(out, name))
	}
	return os.WriteFile(filepath.Join(out, sumsName), sums, 0o644)
}

// filesIn returns the paths from a folder to all files below it, but for those of installed packages.
func filesIn(folder string) (names []string, err error) {
	err = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == "node_modules":
			return fs.SkipDir
		case !entry.IsDir():
			names = append(names, name)
		}
		return nil
	})
	return names, err
}
