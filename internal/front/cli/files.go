package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/surefoot/surefoot/internal/flow/jsondoc"
)

// readFile reads a file that a user names.
func readFile(name string) ([]byte, error) {
	file, err := os.Open(name)
	var data []byte
	if err == nil {
		defer file.Close()
		data, err = jsondoc.ReadAll(file)
	}
	if err != nil {
		return nil, fileError(name, err)
	}
	return data, nil
}

// fileError puts the file's name before its fault, once.
func fileError(name string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%s cannot be read: %w; check the path", name, cause.Err)
	}
	return fmt.Errorf("%s: %w", name, err)
}
