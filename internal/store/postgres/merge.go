package postgres

import (
	"bytes"
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/surefoot/surefoot/internal/store/storetype"
)

// Journal returns all commits and receipts.
func (s *Store) Journal(ctx context.Context) (j storetype.Journal, err error) {
	if j.Secret, err = s.journalKey(ctx, nil); j.Secret == nil {
		return j, err
	}
	j.Records = map[string]storetype.Record{}
	return j, s.use(ctx, func() error {
		rows, err := s.pool.Query(ctx, `SELECT `+recordColumns+`, name FROM surefoot_journal`)
		if err != nil {
			return err
		}
		defer rows.Close()
		for rows.Next() {
			var name string
			record, err := s.scanRecord(rows, &name)
			if err != nil {
				return err
			}
			j.Records[name] = *record
		}
		return rows.Err()
	})
}

// MergeJournal adds another store's records, and of two for one account keeps the later.
func (s *Store) MergeJournal(ctx context.Context, j storetype.Journal) error {
	secret, err := s.journalKey(ctx, j.Secret)
	if err != nil {
		return err
	}
	if !bytes.Equal(secret, j.Secret) {
		return storetype.ErrOtherSecret
	}
	var batch pgx.Batch
	for name, record := range j.Records {
		batch.Queue(insertRecord+` WHERE old.at < excluded.at`, name, record.RunID, s.now().Sub(record.Time), record.Result)
	}
	return s.use(ctx, func() error { return s.pool.SendBatch(ctx, &batch).Close() })
}
