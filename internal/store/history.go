package store

import (
	"context"
	"os"
	"path/filepath"

	"github.com/surefoot/surefoot/internal/flow/history"
	"github.com/surefoot/surefoot/internal/store/rules"
)

func (s *Files) historyPath(key string) string { return s.path(historyDir, safeName(key)+".log") }

// History returns how the site's latest runs ended, the oldest first.
func (s *Files) History(ctx context.Context, key string) ([]history.Run, error) {
	if err := rules.CheckKey(key); err != nil {
		return nil, err
	}
	lines, err := readFile(s.historyPath(key))
	if err == nil {
		err = ctx.Err()
	}
	return history.Latest(history.Parse(lines)), err
}

// AddHistory adds runs to the site's history, from which the oldest then go.
func (s *Files) AddHistory(ctx context.Context, key string, runs ...history.Run) error {
	return s.editing(ctx, key, ".history", func() error {
		path := s.historyPath(key)
		lines, err := readFile(path)
		if err != nil {
			return err
		}
		// Every run waits for this, so most only append, and do not wait for the disk.
		all := append(history.Parse(lines), runs...)
		if kept := history.Latest(all); len(all) >= len(kept)+history.PerFlow {
			return writeFile(path, history.Marshal(kept))
		}
		if err = os.MkdirAll(filepath.Dir(path), dirMode); err == nil {
			err = appendLines(path, history.Marshal(runs))
		}
		if err != nil {
			return cannotWrite(path, err)
		}
		return nil
	})
}
