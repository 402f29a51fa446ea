package postgres

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/surefoot/surefoot/internal/store/rules"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

func loadNamed(ctx context.Context, q querier, kind storetype.Kind, name string) (data []byte, _ error) {
	if err := rules.CheckKey(name); err != nil {
		return nil, err
	}
	err := q.QueryRow(ctx, `SELECT document FROM surefoot_named WHERE kind = $1 AND name = $2`, kind, name).Scan(&data)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, nil
	}
	return data, err
}

// Named returns the document of a kind that has this name, or nil.
func (s *Store) Named(ctx context.Context, kind storetype.Kind, name string) (data []byte, err error) {
	err = s.use(ctx, func() error {
		data, err = loadNamed(ctx, s.pool, kind, name)
		return err
	})
	return data, err
}

// Names returns, in order, those of all documents of a kind.
func (s *Store) Names(ctx context.Context, kind storetype.Kind) (names []string, err error) {
	err = s.use(ctx, func() error {
		rows, _ := s.pool.Query(ctx, `SELECT name FROM surefoot_named WHERE kind = $1 ORDER BY name`, kind)
		names, err = pgx.AppendRows(names, rows, pgx.RowTo[string])
		return err
	})
	return names, err
}

// UpdateNamed calls change with the document, or nil, and stores what it returns. Nil deletes it.
func (s *Store) UpdateNamed(ctx context.Context, kind storetype.Kind, name string, change func(old []byte) ([]byte, error)) error {
	return s.locked(ctx, string(kind)+" "+name, func(tx pgx.Tx) error {
		data, err := loadNamed(ctx, tx, kind, name)
		if err == nil {
			data, err = change(data)
		}
		switch {
		case err != nil:
		case data == nil:
			_, err = tx.Exec(ctx, `DELETE FROM surefoot_named WHERE kind = $1 AND name = $2`, kind, name)
		default:
			_, err = tx.Exec(ctx, `INSERT INTO surefoot_named VALUES ($1, $2, $3) ON CONFLICT (kind, name) DO UPDATE SET document = excluded.document`, kind, name, data)
		}
		return err
	})
}
