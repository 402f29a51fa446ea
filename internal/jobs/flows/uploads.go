package flows

import (
	"fmt"
	"io"
	"mime"
	"os"
	"path/filepath"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/advice"
)

// A file goes to the browser in one message.
const largestUpload = 32 << 20

// Uploads returns an engine.Job's Uploads for the files and folders that are allowed. A link must not lead out of a folder.
func Uploads(allowed []string) (func(path string) (tab.File, error), error) {
	var roots []string
	for _, given := range allowed {
		root, err := filepath.Abs(given)
		if err == nil {
			_, err = os.Stat(root)
		}
		if err != nil || given == "" {
			return nil, fmt.Errorf("%.200q is allowed for uploads, and is no file or folder; give one that exists", given)
		}
		roots = append(roots, root)
	}
	return func(path string) (tab.File, error) {
		whole, _ := filepath.Abs(path)
		for _, root := range roots {
			switch inside, err := filepath.Rel(root, whole); {
			case inside == ".":
				return readUpload(path, os.Stat, os.Open, root)
			case err == nil && filepath.IsLocal(inside):
				folder, err := os.OpenRoot(root)
				if err != nil {
					return tab.File{}, err
				}
				defer folder.Close()
				return readUpload(path, folder.Stat, folder.Open, inside)
			}
		}
		return tab.File{}, fmt.Errorf("the file %.200q may not be uploaded; "+advice.AllowUpload, path)
	}, nil
}

func readUpload(given string, stat func(string) (os.FileInfo, error), open func(string) (*os.File, error), name string) (tab.File, error) {
	switch info, err := stat(name); {
	case err != nil:
		return tab.File{}, fmt.Errorf("the file %.200q cannot be uploaded: %w", given, err)
	case !info.Mode().IsRegular() || info.Size() > largestUpload:
		return tab.File{}, fmt.Errorf("%.200q cannot be uploaded; give a plain file of at most %d MiB", given, largestUpload>>20)
	}
	f, err := open(name)
	if err != nil {
		return tab.File{}, fmt.Errorf("the file %.200q cannot be uploaded: %w", given, err)
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, largestUpload))
	kind, _, _ := mime.ParseMediaType(mime.TypeByExtension(filepath.Ext(name)))
	return tab.File{Name: filepath.Base(name), Type: kind, Data: data}, err
}
