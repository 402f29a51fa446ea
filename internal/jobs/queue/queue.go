// Package queue holds resets and runs of named flows until a worker takes them, in SQLite on one machine
// or in PostgreSQL for a fleet, and sees that none is lost or committed twice.
//
// A job's row decides its state, and River only wakes workers. Each site has its own queue, and only the jobs at
// its head are offered to River, so a busy site ties up no worker and delays no other site.
//
// It imports the engine, jobs/flows and store/, and no front.
package queue

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"sync"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/rivermigrate"

	"github.com/surefoot/surefoot/internal/store/crypto"
)

// DefaultSize is more than two hours of a million jobs a day.
const DefaultSize = 100_000

// A Queue is safe for concurrent use, and many processes may share one.
type Queue struct {
	// Size is how many jobs may be unfinished. It may be changed before the first Submit.
	Size int
	// Flows is what this process has for named flows. It may be set before the first Submit or Work.
	Flows Flows

	db     *sql.DB
	driver riverdriver.Driver[*sql.Tx]
	// dialect puts one database's SQL in the place of {now}, {limit} and {lock}.
	dialect *strings.Replacer
	// scrub, if set, removes the copies that the database keeps of what was erased.
	scrub   string
	keys    *crypto.Keys
	lease   time.Duration
	tickets *river.Client[*sql.Tx]

	counting sync.Mutex
	// room is how many more jobs fitted when they were last counted, less those submitted here since.
	room    int
	counted time.Time
	// entering are the jobs that have a place and perhaps no row yet.
	entering int
}

// A migration's version is its place among the files. One that was released is never changed.
//
//go:embed migrations/*.sql
var migrations embed.FS

// prepare brings the tables up to date. The caller keeps other processes out.
func (q *Queue) prepare(ctx context.Context) error {
	if err := q.transact(ctx, func(tx *sql.Tx) error { return migrate(ctx, tx) }); err != nil {
		return err
	}
	migrator, err := rivermigrate.New(q.driver, &rivermigrate.Config{Logger: discard()})
	if err == nil {
		_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
	}
	if err == nil {
		q.tickets, err = river.NewClient(q.driver, &river.Config{Logger: discard()})
	}
	return err
}

func migrate(ctx context.Context, tx *sql.Tx) error {
	files, _ := fs.Glob(migrations, "migrations/*.sql")
	var version int
	_, err := tx.ExecContext(ctx, `CREATE TABLE IF NOT EXISTS surefoot_queue_migrations (version integer PRIMARY KEY)`)
	if err == nil {
		err = tx.QueryRowContext(ctx, `SELECT coalesce(max(version), 0) FROM surefoot_queue_migrations`).Scan(&version)
	}
	if version > len(files) {
		return fmt.Errorf("it has schema version %d, and this surefoot knows up to version %d; upgrade surefoot", version, len(files))
	}
	for ; err == nil && version < len(files); version++ {
		statements, _ := migrations.ReadFile(files[version])
		_, err = tx.ExecContext(ctx, fmt.Sprintf("%sINSERT INTO surefoot_queue_migrations VALUES (%d)", statements, version+1))
	}
	return err
}

// Close ends the queue's connections, once its work has stopped.
func (q *Queue) Close() { _ = q.db.Close() }

func (q *Queue) transact(ctx context.Context, do func(*sql.Tx) error) error {
	tx, err := q.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	if err := do(tx); err != nil {
		_ = tx.Rollback()
		return err
	}
	return tx.Commit()
}

// A session is the database or a transaction.
type session interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// exec reports whether the statement changed any row.
func (q *Queue) exec(ctx context.Context, in session, statement string, args ...any) (bool, error) {
	done, err := in.ExecContext(ctx, q.dialect.Replace(statement), args...)
	if err != nil {
		return false, err
	}
	rows, err := done.RowsAffected()
	return rows > 0, err
}

func (q *Queue) row(ctx context.Context, in session, query string, args ...any) *sql.Row {
	return in.QueryRowContext(ctx, q.dialect.Replace(query), args...)
}

// each scans every row of a query into the targets, and calls do.
func (q *Queue) each(ctx context.Context, query string, targets []any, do func()) error {
	rows, err := q.db.QueryContext(ctx, q.dialect.Replace(query))
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		do()
	}
	return rows.Err()
}
