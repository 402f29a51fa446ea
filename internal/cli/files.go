package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/surefoot/surefoot/internal/jsondoc"
)

// readFile reads a file that a user names.
func readFile(name string) ([]byte, error) {
	file, err := os.Open(name)
	var data []byte
	if err == nil {
		defer file.Close()
		data, err = jsondoc.ReadAll(file)
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("%s cannot be read: %w; check the path", name, cause.Err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return data, nil
}
