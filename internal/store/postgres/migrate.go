package postgres

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// A migration's version is its place among the files. One that was released is never changed.
//
//go:embed migrations/*.sql
var migrations embed.FS

const undefinedTable = "42P01"

// migrate brings the tables up to date. Any number of processes may do so at once.
func (s *Store) migrate(ctx context.Context) error {
	if s.migrated.Load() {
		return nil
	}
	files, _ := fs.Glob(migrations, "migrations/*.sql")
	version, err := versionIn(ctx, s.pool)
	if missing, ok := errors.AsType[*pgconn.PgError](err); ok && missing.Code == undefinedTable {
		err = nil
	}
	if err == nil && version < len(files) {
		err = s.exclusively(ctx, "migrations", func(tx pgx.Tx) error { return apply(ctx, tx, files) })
	}
	if version > len(files) {
		return fmt.Errorf("the database %s has schema version %d, and this surefoot knows up to version %d; upgrade surefoot", s, version, len(files))
	}
	s.migrated.Store(err == nil)
	return err
}

func apply(ctx context.Context, tx pgx.Tx, files []string) error {
	_, err := tx.Exec(ctx, `CREATE TABLE IF NOT EXISTS surefoot_migrations (version integer PRIMARY KEY, at timestamptz NOT NULL DEFAULT now())`)
	if err != nil {
		return err
	}
	version, err := versionIn(ctx, tx)
	for ; err == nil && version < len(files); version++ {
		statements, _ := migrations.ReadFile(files[version])
		_, err = tx.Exec(ctx, fmt.Sprintf("%s; INSERT INTO surefoot_migrations VALUES (%d)", statements, version+1))
	}
	return err
}

func versionIn(ctx context.Context, q querier) (version int, err error) {
	err = q.QueryRow(ctx, `SELECT coalesce(max(version), 0) FROM surefoot_migrations`).Scan(&version)
	return version, err
}

// Describe names the database, its server's version and its schema's.
func (s *Store) Describe(ctx context.Context) (text string, err error) {
	err = s.use(ctx, func() error {
		return s.pool.QueryRow(ctx, `SELECT format('%s (PostgreSQL %s, schema %s)', $1::text, split_part(current_setting('server_version'), ' ', 1), max(version))
			FROM surefoot_migrations`, s.String()).Scan(&text)
	})
	return text, err
}

// WithLock calls do while no other process does so under the same name. The lock
// is a session's, as another's migration may need several transactions.
func (s *Store) WithLock(ctx context.Context, name string, do func() error) error {
	return s.use(ctx, func() error {
		conn, err := pgx.ConnectConfig(ctx, s.pool.Config().ConnConfig)
		if err != nil {
			return err
		}
		defer conn.Close(ctx)
		if _, err := conn.Exec(ctx, `SELECT pg_advisory_lock(hashtextextended($1, 0))`, "surefoot "+name); err != nil {
			return err
		}
		return do()
	})
}
