package store

import (
	"bytes"
	"context"
)

// RewriteLog passes each line of the log through change. It writes only a file in which a line has changed.
func (s *Files) RewriteLog(ctx context.Context, change func(line []byte) []byte) error {
	return s.locked(ctx, "log", func() error {
		for _, path := range []string{s.path(logFile + ".1"), s.path(logFile)} {
			old, err := readFile(path)
			if err != nil {
				return err
			}
			data := make([]byte, 0, len(old))
			for line := range bytes.Lines(old) {
				data = append(data, change(line)...)
			}
			if !bytes.Equal(data, old) {
				if err := writeFile(path, data); err != nil {
					return err
				}
			}
		}
		return nil
	})
}
