package store

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/surefoot/surefoot/internal/store/rules"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

// Receipt returns the account's receipt, or nil. Unlike its commit, it is no matter of the cooldown.
func (s *Files) Receipt(ctx context.Context, key, identity string) (*storetype.Record, error) {
	return s.record(ctx, rules.ReceiptName, key, identity)
}

// UpdateReceipt calls change with the account's receipt, or nil, and stores what it
// returns, so that it outlasts a power cut. Nil removes the receipt. No other update comes between.
func (s *Files) UpdateReceipt(ctx context.Context, key, identity string, change func(*storetype.Record) (*storetype.Record, error)) error {
	if err := rules.CheckKey(key); err != nil {
		return err
	}
	return s.locked(ctx, commitsDir, func() error {
		secret, err := s.ensureSecret()
		if err != nil {
			return err
		}
		path := s.commitPath(rules.ReceiptName(secret, key, identity))
		old, err := load(path, parseCommit)
		if err != nil {
			return err
		}
		receipt, err := change(old)
		switch {
		case err != nil, receipt == nil && old == nil:
			return err
		case receipt == nil:
			return os.Remove(path)
		}
		if err := writeCommit(path, receipt); err != nil {
			return err
		}
		return syncDir(s.path(commitsDir))
	})
}

// Journal returns all commits and receipts. Its secret is nil if there never was one.
func (s *Files) Journal(ctx context.Context) (j storetype.Journal, err error) {
	if j.Secret, err = s.readSecret(); j.Secret == nil {
		return j, err
	}
	entries, err := listDir(s.path(commitsDir))
	j.Records = map[string]storetype.Record{}
	for _, e := range entries {
		name, ok := strings.CutSuffix(e.Name(), ".json")
		if !ok || ctx.Err() != nil {
			continue
		}
		record, err := load(s.commitPath(name), parseCommit)
		if err != nil {
			return j, err
		} else if record != nil {
			j.Records[name] = *record
		}
	}
	if err == nil {
		err = ctx.Err()
	}
	return j, err
}

// MergeJournal adds another store's records, and of two for one account keeps the
// later. A store with no secret yet adopts theirs; one with another returns ErrOtherSecret.
func (s *Files) MergeJournal(ctx context.Context, j storetype.Journal) error {
	return s.locked(ctx, commitsDir, func() error {
		secret, err := s.readSecret()
		switch {
		case err == nil && secret == nil:
			err = writeFile(s.path(commitsDir, secretFile), j.Secret)
		case err == nil && !bytes.Equal(secret, j.Secret):
			err = storetype.ErrOtherSecret
		}
		if err != nil {
			return err
		}
		for name, record := range j.Records {
			if err := rules.CheckKey(name); err != nil {
				return fmt.Errorf("the journal has a record with the malformed name %.40q", name)
			}
			path := s.commitPath(name)
			old, err := load(path, parseCommit)
			if err == nil && (old == nil || old.Time.Before(record.Time)) {
				err = writeCommit(path, &record)
			}
			if err != nil {
				return err
			}
		}
		return syncDir(s.path(commitsDir))
	})
}
