package postgres

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/surefoot/surefoot/internal/store/rules"
)

const keyPlace = "journal key"

// journalKey returns the key of the journal's hashes. If there is none it stores
// the one offered, or returns nil. The first process with a secret encrypts it.
func (s *Store) journalKey(ctx context.Context, offered []byte) ([]byte, error) {
	if known := s.secret.Load(); known != nil {
		return *known, nil
	}
	var key []byte
	err := s.locked(ctx, keyPlace, func(tx pgx.Tx) error {
		var sealed bool
		err := tx.QueryRow(ctx, `SELECT key, sealed FROM surefoot_journal_key`).Scan(&key, &sealed)
		switch {
		case errors.Is(err, pgx.ErrNoRows):
			if key = offered; key == nil {
				return nil
			}
		case err != nil, !sealed && s.keys == nil:
			return err
		case s.keys == nil:
			return fmt.Errorf("the database %s is used with a secret; set SUREFOOT_SECRET to the one that its workers have", s)
		case sealed:
			key, err = s.keys.Open(key, keyPlace)
			return err
		}
		stored := key
		if s.keys != nil {
			stored = s.keys.Seal(key, keyPlace)
		}
		_, err = tx.Exec(ctx, `INSERT INTO surefoot_journal_key (key, sealed) VALUES ($1, $2)
			ON CONFLICT (single) DO UPDATE SET key = excluded.key, sealed = excluded.sealed`, stored, s.keys != nil)
		return err
	})
	if err != nil || key == nil {
		return nil, err
	}
	s.secret.Store(&key)
	return key, nil
}

// BindSecret makes this process's secret the database's, or fails if that has another.
func (s *Store) BindSecret(ctx context.Context) error {
	_, err := s.journalKey(ctx, []byte(rand.Text()))
	return err
}

// Sign returns a digest of the text that nobody can make without the journal's key.
func (s *Store) Sign(ctx context.Context, text string) (string, error) {
	secret, err := s.journalKey(ctx, []byte(rand.Text()))
	return rules.Signature(secret, text), err
}
