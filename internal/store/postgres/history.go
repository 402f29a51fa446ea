package postgres

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/surefoot/surefoot/internal/flow/history"
)

func historyOf(ctx context.Context, q querier, key string) ([]history.Run, error) {
	runs, err := load(ctx, q, histories, key, func(lines []byte) (*[]history.Run, error) { return new(history.Parse(lines)), nil })
	if runs == nil {
		return nil, err
	}
	return *runs, nil
}

// History returns how the site's latest runs ended, the oldest first.
func (s *Store) History(ctx context.Context, key string) (runs []history.Run, err error) {
	err = s.use(ctx, func() error {
		runs, err = historyOf(ctx, s.pool, key)
		return err
	})
	return runs, err
}

// AddHistory adds runs to the site's history, from which the oldest then go.
func (s *Store) AddHistory(ctx context.Context, key string, runs ...history.Run) error {
	return s.editing(ctx, histories, key, func(tx pgx.Tx) error {
		old, err := historyOf(ctx, tx, key)
		if err != nil {
			return err
		}
		return save(ctx, tx, histories, key, history.Marshal(history.Latest(append(old, runs...))))
	})
}
