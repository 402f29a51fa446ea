package store

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/surefoot/surefoot/internal/flow/audit"
)

// Audit appends entries to the audit log. With none, it only finds out whether it could.
func (s *Files) Audit(ctx context.Context, entries ...audit.Entry) error {
	var lines []byte
	for _, e := range entries {
		lines = append(lines, e.Line()...)
	}
	path := s.path(auditFile)
	return s.locked(ctx, "audit", func() error {
		if err := os.MkdirAll(filepath.Dir(path), dirMode); err != nil {
			return cannotWrite(path, err)
		}
		return appendToLog(path, lines)
	})
}

// ReadAudit returns the entries that a query picks, the latest first.
func (s *Files) ReadAudit(ctx context.Context, q audit.Query) ([]audit.Entry, error) {
	entries := []audit.Entry{}
	// The newer file is read first. If it is moved aside meanwhile, it must not be read again.
	var newer []byte
	for _, path := range []string{s.path(auditFile), s.path(auditFile + ".1")} {
		data, err := robustio.ReadFile(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, cannotRead(path, err)
		}
		if len(newer) > 0 && bytes.HasPrefix(data, newer) {
			break
		}
		newer = data
		for _, line := range slices.Backward(bytes.Split(data, []byte("\n"))) {
			if e, ok := audit.ParseLine(line); ok && q.Picks(&e) {
				entries = append(entries, e)
			}
		}
	}
	// Entries that were copied from another store may be older than those before them.
	slices.SortStableFunc(entries, func(a, b audit.Entry) int { return b.Time.Compare(a.Time) })
	if q.Full(len(entries)) {
		entries = entries[:q.Limit]
	}
	return entries, ctx.Err()
}
