package postgres

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store/rules"
)

// Get returns the file of exactly that site, or nil.
func (s *Store) Get(ctx context.Context, key string) (f *script.File, err error) {
	err = s.use(ctx, func() error {
		f, err = load(ctx, s.pool, scripts, key, script.Parse)
		return err
	})
	return f, err
}

// Lookup returns the file that serves a site, or nil.
func (s *Store) Lookup(ctx context.Context, key string) (*script.File, error) {
	own, err := s.Get(ctx, key)
	if err != nil || own != nil && len(own.Scripts) > 0 {
		return own, err
	}
	err = s.use(ctx, func() error {
		var serving *script.File
		var data []byte
		// A file that does not name the host cannot open it, and need not be parsed.
		rows, _ := s.pool.Query(ctx, `SELECT document FROM surefoot_scripts WHERE domain = $1 AND site <> $2
			AND ($3 OR strpos(lower(document), $4) > 0) ORDER BY site <> $1, site`,
			site.Domain(key), key, mayBeSpeltOtherwise(key), site.Host(key))
		_, err := pgx.ForEachRow(rows, []any{&data}, func() error {
			if serving == nil {
				// A damaged file of another site is ignored here, and reported by that site's own runs.
				if f, _ := script.Parse(data); f.Golden().Opens(key) {
					serving, own = f, f
				}
			}
			return nil
		})
		return err
	})
	return own, err
}

// mayBeSpeltOtherwise holds for a name in punycode and an IPv6 address.
func mayBeSpeltOtherwise(key string) bool {
	return strings.Contains(key, "xn--") || key[0] == '['
}

// Domains returns the keys of all sites that have a file, in order.
func (s *Store) Domains(ctx context.Context) ([]string, error) {
	return s.sites(ctx, scripts, "")
}

// Update calls change with the site's file, or a new one, and stores the result.
func (s *Store) Update(ctx context.Context, key string, change func(*script.File) error) error {
	return s.editing(ctx, scripts, key, func(tx pgx.Tx) error { return update(ctx, tx, key, change) })
}

func update(ctx context.Context, tx pgx.Tx, key string, change func(*script.File) error) error {
	f, err := load(ctx, tx, scripts, key, script.Parse)
	if err != nil {
		return err
	}
	if f == nil {
		f = &script.File{Version: script.Version, Domain: key}
	}
	data, gone, err := rules.Change(f, change)
	if data == nil {
		return err
	}
	for _, old := range gone {
		if err := discard(ctx, tx, f, old, nil); err != nil {
			return err
		}
	}
	return save(ctx, tx, scripts, key, data)
}

// PutTrash adds a script that was deleted in another store.
func (s *Store) PutTrash(ctx context.Context, t script.Trashed) error {
	return s.editing(ctx, scripts, t.Site, func(tx pgx.Tx) error {
		return discard(ctx, tx, &script.File{Domain: t.Site}, t.Script, &t.DeletedAt)
	})
}

// discard puts a script in the trash as of the given time, or else now.
func discard(ctx context.Context, tx pgx.Tx, from *script.File, gone *script.Script, at *time.Time) error {
	data, err := rules.TrashEntry(from, gone)
	if err == nil {
		_, err = tx.Exec(ctx, `INSERT INTO surefoot_trash VALUES ($1, coalesce($2, clock_timestamp()), $3, $4) ON CONFLICT DO NOTHING`,
			from.Domain, at, gone.ID, string(data))
	}
	if err == nil {
		_, err = tx.Exec(ctx, `DELETE FROM surefoot_trash WHERE site = $1 AND deleted_at <
			(SELECT deleted_at FROM surefoot_trash WHERE site = $1 ORDER BY deleted_at DESC OFFSET $2 LIMIT 1)`, from.Domain, rules.MaxTrash-1)
	}
	return err
}

// Trash returns the deleted scripts of a site, or of all sites if key is "", the latest first.
func (s *Store) Trash(ctx context.Context, key string) (all []script.Trashed, err error) {
	if err := rules.CheckKey(key); key != "" && err != nil {
		return nil, err
	}
	err = s.use(ctx, func() error {
		all, err = trashOf(ctx, s.pool, key)
		return err
	})
	return all, err
}

func trashOf(ctx context.Context, q querier, key string) ([]script.Trashed, error) {
	rows, _ := q.Query(ctx, `SELECT site, deleted_at, document FROM surefoot_trash WHERE $1 IN ('', site) ORDER BY deleted_at DESC`, key)
	all, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (t script.Trashed, _ error) {
		var data []byte
		if err := row.Scan(&t.Site, &t.DeletedAt, &data); err != nil {
			return t, err
		}
		f, err := script.Parse(data)
		if err != nil {
			return t, damaged("surefoot_trash", t.Site, err)
		}
		if t.DeletedAt = t.DeletedAt.UTC(); len(f.Scripts) > 0 {
			t.Script, f.Scripts[0].IsGolden = f.Scripts[0], false
		}
		return t, nil
	})
	return slices.DeleteFunc(all, func(t script.Trashed) bool { return t.Script == nil }), err
}

// Restore brings back the deleted script with that id.
func (s *Store) Restore(ctx context.Context, key, id string) (*script.Script, error) {
	var revived script.Trashed
	err := s.editing(ctx, scripts, key, func(tx pgx.Tx) error {
		trash, err := trashOf(ctx, tx, key)
		if err == nil {
			err = update(ctx, tx, key, func(f *script.File) error {
				revived, err = rules.Restore(f, trash, id)
				return err
			})
		}
		if err == nil {
			_, err = tx.Exec(ctx, `DELETE FROM surefoot_trash WHERE (site, deleted_at, script_id) = ($1, $2, $3)`, key, revived.DeletedAt, id)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return revived.Script, nil
}
