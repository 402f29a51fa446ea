package postgres

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store/rules"
)

// A table has one document for each site.
type table string

const (
	scripts     table = "surefoot_scripts"
	playbooks   table = "surefoot_playbooks"
	annotations table = "surefoot_annotations"
	histories   table = "surefoot_history"
)

// loadText returns a site's document as it is stored, or nil if there is none.
func loadText(ctx context.Context, q querier, from table, key string) (data []byte, _ error) {
	if err := rules.CheckKey(key); err != nil {
		return nil, err
	}
	err := q.QueryRow(ctx, `SELECT document FROM `+string(from)+` WHERE site = $1`, key).Scan(&data)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, nil
	}
	return data, err
}

// load returns a site's document, or nil if there is none.
func load[T any](ctx context.Context, q querier, from table, key string, parse func([]byte) (*T, error)) (*T, error) {
	data, err := loadText(ctx, q, from, key)
	if data == nil || err != nil {
		return nil, err
	}
	v, err := parse(data)
	if err != nil {
		return nil, damaged(from, key, err)
	}
	return v, nil
}

func damaged(in table, key string, err error) error {
	return fmt.Errorf("the row of %s in %s: %w (it is left as it is: mend it, or delete it to start afresh)", key, in, err)
}

// save stores a site's document. Nil deletes it.
func save(ctx context.Context, tx pgx.Tx, to table, key string, data []byte) (err error) {
	if data == nil {
		_, err = tx.Exec(ctx, `DELETE FROM `+string(to)+` WHERE site = $1`, key)
		return err
	}
	_, err = tx.Exec(ctx, `INSERT INTO `+string(to)+` VALUES ($1, $2, $3) ON CONFLICT (site) DO UPDATE SET document = excluded.document`,
		key, site.Domain(key), string(data))
	return err
}

// editing calls do while no other update of the site's document can begin.
func (s *Store) editing(ctx context.Context, in table, key string, do func(pgx.Tx) error) error {
	if err := rules.CheckKey(key); err != nil {
		return err
	}
	return s.locked(ctx, string(in)+" "+key, do)
}

// sites returns, in order, the sites of a registrable domain that have a document. The empty domain stands for all.
func (s *Store) sites(ctx context.Context, in table, domain string) (keys []string, err error) {
	where, args := "", []any{}
	if domain != "" {
		where, args = ` WHERE domain = $1`, []any{domain}
	}
	err = s.use(ctx, func() error {
		rows, _ := s.pool.Query(ctx, `SELECT site FROM `+string(in)+where+` ORDER BY site`, args...)
		keys, err = pgx.AppendRows(keys, rows, pgx.RowTo[string])
		return err
	})
	return keys, err
}
