package postgres

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/surefoot/surefoot/internal/store/rules"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

// Times cross to the database and back as ages, so that only its clock counts.
const (
	recordColumns = `run_id, extract(epoch FROM clock_timestamp() - at)::float8, result::json`
	insertRecord  = `INSERT INTO surefoot_journal AS old VALUES ($1, $2, clock_timestamp() - $3::interval, $4::json::text)
		ON CONFLICT (name) DO UPDATE SET run_id = excluded.run_id, at = excluded.at, result = excluded.result`
)

func (s *Store) scanRecord(row pgx.Row, more ...any) (*storetype.Record, error) {
	record, age := new(storetype.Record), 0.0
	if err := row.Scan(append([]any{&record.RunID, &age, &record.Result}, more...)...); errors.Is(err, pgx.ErrNoRows) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	record.Time = s.now().Add(-time.Duration(age * float64(time.Second))).UTC()
	return record, nil
}

func (s *Store) record(ctx context.Context, q querier, name string) (*storetype.Record, error) {
	return s.scanRecord(q.QueryRow(ctx, `SELECT `+recordColumns+` FROM surefoot_journal WHERE name = $1`, name))
}

// put stores a record. Nil removes it.
func (s *Store) put(ctx context.Context, q querier, name string, record *storetype.Record) (err error) {
	if record == nil {
		_, err = q.Exec(ctx, `DELETE FROM surefoot_journal WHERE name = $1`, name)
	} else {
		_, err = q.Exec(ctx, insertRecord, name, record.RunID, s.now().Sub(record.Time), record.Result)
	}
	return err
}

type namer func(secret []byte, key, identity string) string

func (s *Store) read(ctx context.Context, name namer, key, identity string) (record *storetype.Record, err error) {
	secret, err := s.journalKey(ctx, nil)
	if err = errors.Join(err, rules.CheckKey(key)); err != nil || secret == nil {
		return nil, err
	}
	err = s.use(ctx, func() error {
		record, err = s.record(ctx, s.pool, name(secret, key, identity))
		return err
	})
	return record, err
}

// change replaces a record with what do returns.
func (s *Store) change(ctx context.Context, name namer, key, identity string, do func(tx pgx.Tx, hash string, old *storetype.Record) (*storetype.Record, error)) error {
	secret, err := s.journalKey(ctx, []byte(rand.Text()))
	if err = errors.Join(err, rules.CheckKey(key)); err != nil {
		return err
	}
	hash := name(secret, key, identity)
	return s.locked(ctx, hash, func(tx pgx.Tx) error {
		old, err := s.record(ctx, tx, hash)
		if err != nil {
			return err
		}
		record, err := do(tx, hash, old)
		if err != nil {
			return err
		}
		return s.put(ctx, tx, hash, record)
	})
}

// LastCommit returns when, by this machine's clock, a run last committed for the identity at the site.
func (s *Store) LastCommit(ctx context.Context, key, identity string) (time.Time, error) {
	record, err := s.read(ctx, rules.CommitName, key, identity)
	if record == nil {
		return time.Time{}, err
	}
	return record.Time, nil
}

// RecordCommit notes that a run is about to commit. It refuses if the run may have lost its site to another.
func (s *Store) RecordCommit(ctx context.Context, c storetype.Commit) (withdraw func() error, err error) {
	key, identity, runID := c.Site, c.Identity, c.RunID
	mine := &storetype.Record{RunID: runID, Time: c.Time}
	var earlier *storetype.Record
	withdraw = func() error {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cleanupLimit)
		defer cancel()
		return s.change(ctx, rules.CommitName, key, identity, func(_ pgx.Tx, _ string, current *storetype.Record) (*storetype.Record, error) {
			if current == nil || current.RunID != runID {
				return current, nil // A later commit stands.
			}
			return earlier, nil
		})
	}
	written := false
	err = s.change(ctx, rules.CommitName, key, identity, func(tx pgx.Tx, hash string, old *storetype.Record) (*storetype.Record, error) {
		receipts, err := s.swapReceipts(ctx, tx, c, mine)
		if err == nil {
			err = c.Check(old, receipts)
		}
		if err == nil {
			err = s.checkLeases(ctx, tx, key, hash, runID)
		}
		earlier, written = old, err == nil
		return mine, err
	})
	if err == nil {
		return withdraw, nil
	}
	if written {
		// The answer may be all that was lost. Nothing is pressed, so no cooldown may turn the next try away.
		_ = withdraw()
	}
	return nil, err
}

// swapReceipts writes a commit's receipts in its transaction, and returns those that they replace.
func (s *Store) swapReceipts(ctx context.Context, tx pgx.Tx, c storetype.Commit, mine *storetype.Record) (earlier []*storetype.Record, _ error) {
	secret, err := s.journalKey(ctx, nil)
	if err != nil {
		return nil, err
	}
	// Two commits then take their locks in the same order.
	for _, key := range slices.Sorted(slices.Values(c.ReceiptSites)) {
		name := rules.ReceiptName(secret, key, c.Identity)
		if err := lock(ctx, tx, name); err != nil {
			return nil, err
		}
		old, err := s.record(ctx, tx, name)
		if err = cmp.Or(err, s.put(ctx, tx, name, mine)); err != nil {
			return nil, err
		}
		earlier = append(earlier, old)
	}
	return earlier, nil
}

// Receipt returns the account's receipt, or nil.
func (s *Store) Receipt(ctx context.Context, key, identity string) (*storetype.Record, error) {
	return s.read(ctx, rules.ReceiptName, key, identity)
}

// UpdateReceipt calls change with the account's receipt, or nil, and stores what it returns.
func (s *Store) UpdateReceipt(ctx context.Context, key, identity string, change func(*storetype.Record) (*storetype.Record, error)) error {
	return s.change(ctx, rules.ReceiptName, key, identity, func(_ pgx.Tx, _ string, old *storetype.Record) (*storetype.Record, error) { return change(old) })
}
