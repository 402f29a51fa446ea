package postgres

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/surefoot/surefoot/internal/flow/history"
)

// History returns how the site's latest runs ended, the oldest first.
func (s *Store) History(ctx context.Context, key string) (runs []history.Run, err error) {
	err = s.use(ctx, func() error {
		lines, err := loadText(ctx, s.pool, histories, key)
		runs = history.Parse(lines)
		return err
	})
	return runs, err
}

// AddHistory adds runs to the site's history, from which the oldest then go.
func (s *Store) AddHistory(ctx context.Context, key string, runs ...history.Run) error {
	return s.editing(ctx, histories, key, func(tx pgx.Tx) error {
		old, err := loadText(ctx, tx, histories, key)
		if err != nil {
			return err
		}
		return save(ctx, tx, histories, key, history.Marshal(history.Latest(append(history.Parse(old), runs...))))
	})
}
