package postgres

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/surefoot/surefoot/internal/store/rules"
)

// mostRuns bounds a site's limit. The tool is not for loading a site.
const mostRuns = 100

// SetLimit says how many runs may be at a site at once.
func (s *Store) SetLimit(ctx context.Context, key string, runs int) error {
	if runs < 1 || runs > mostRuns {
		return fmt.Errorf("the limit is %d; give one from 1 to %d", runs, mostRuns)
	}
	if err := rules.CheckKey(key); err != nil {
		return err
	}
	return s.use(ctx, func() error {
		_, err := s.pool.Exec(ctx, `INSERT INTO surefoot_limits VALUES ($1, $2) ON CONFLICT (site) DO UPDATE SET runs = excluded.runs`, key, runs)
		return err
	})
}

// Limits returns the sites at which more than one run may be at once.
func (s *Store) Limits(ctx context.Context) (map[string]int, error) {
	limits := map[string]int{}
	return limits, s.use(ctx, func() error {
		key, runs := "", 0
		rows, _ := s.pool.Query(ctx, `SELECT site, runs FROM surefoot_limits WHERE runs > 1`)
		_, err := pgx.ForEachRow(rows, []any{&key, &runs}, func() error {
			limits[key] = runs
			return nil
		})
		return err
	})
}
