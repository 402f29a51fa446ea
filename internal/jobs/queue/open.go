package queue

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	_ "modernc.org/sqlite" // the driver "sqlite"

	"github.com/surefoot/surefoot/internal/store/crypto"
	"github.com/surefoot/surefoot/internal/store/postgres"
)

// ErrNoSecret reports a queue in a database that has no secret to encrypt with.
var ErrNoSecret = errors.New("a queue in a database needs SUREFOOT_SECRET, to encrypt identities; " +
	"make one with `openssl rand -hex 32`, and give every process the same")

func discard() *slog.Logger { return slog.New(slog.DiscardHandler) }

// InDatabase returns the queue of a fleet. It has the store's secret and lease.
func InDatabase(ctx context.Context, s *postgres.Store) (*Queue, error) {
	if s.Keys() == nil {
		return nil, ErrNoSecret
	}
	if err := s.BindSecret(ctx); err != nil {
		return nil, err
	}
	db := stdlib.OpenDBFromPool(s.Pool())
	q := &Queue{
		Size: DefaultSize, db: db, driver: riverdatabasesql.NewWithPgxListener(db, s.Pool()), keys: s.Keys(), lease: s.Lease(),
		dialect: strings.NewReplacer(
			"{now}", `(extract(epoch FROM statement_timestamp()) * 1000)::bigint`,
			"{limit}", `coalesce((SELECT runs FROM surefoot_limits WHERE site = $1), 1)`,
			"{lock}", `pg_advisory_xact_lock(hashtextextended('surefoot line ' || $1, 0))`,
		),
	}
	if err := s.WithLock(ctx, "queue migrations", func() error { return q.prepare(ctx) }); err != nil {
		q.Close()
		return nil, fmt.Errorf("the queue in %s: %w", s, err)
	}
	return q, nil
}

// InFolder returns the queue of one machine. Without a secret it keeps one of its own beside the jobs. A lease of 0 is the default.
func InFolder(ctx context.Context, dir, secret string, lease time.Duration) (q *Queue, err error) {
	path := filepath.Join(dir, "jobs.sqlite")
	defer func() {
		if err != nil {
			err = fmt.Errorf("the queue in %s: %w", path, err)
		}
	}()
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, "lock"))
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return nil, err
	}
	defer lock.Close()
	if secret == "" {
		if secret, err = ownSecret(filepath.Join(dir, "secret")); err != nil {
			return nil, err
		}
	}
	q = &Queue{
		Size: DefaultSize, lease: cmp.Or(lease, postgres.DefaultLease),
		// A transaction here locks everything.
		dialect: strings.NewReplacer("{now}", `CAST(unixepoch('subsec') * 1000 AS integer)`, "{limit}", "1", "{lock}", "$1"),
		// On a quiet machine the write-ahead log would hold an erased request for weeks, with the secret beside it.
		scrub: `PRAGMA wal_checkpoint(TRUNCATE)`,
	}
	if q.keys, err = crypto.New(secret); err != nil {
		return nil, err
	}
	// A commit's record must outlast a power cut, and what is erased is overwritten.
	const options = "?_txlock=immediate&_pragma=busy_timeout(30000)&_pragma=journal_mode(wal)&_pragma=synchronous(full)&_pragma=secure_delete(on)"
	if q.db, err = sql.Open("sqlite", "file:"+(&url.URL{Path: filepath.ToSlash(path)}).EscapedPath()+options); err != nil {
		return nil, err
	}
	q.db.SetMaxOpenConns(1)
	q.driver = riversqlite.New(q.db)
	if err = q.prepare(ctx); err == nil {
		err = q.trySecret(ctx)
	}
	if err != nil {
		q.Close()
		return nil, err
	}
	return q, nil
}

func ownSecret(path string) (string, error) {
	secret, err := os.ReadFile(path)
	if len(secret) > 0 || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return string(secret), err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return "", err
	}
	made := rand.Text()
	_, err = file.WriteString(made)
	return made, errors.Join(err, file.Sync(), file.Close())
}

// trySecret keeps a worker with the wrong secret from failing every job.
func (q *Queue) trySecret(ctx context.Context) error {
	var id string
	var sealed []byte
	err := q.row(ctx, q.db, `SELECT id, sealed FROM surefoot_resets WHERE ended_at IS NULL LIMIT 1`).Scan(&id, &sealed)
	if errors.Is(err, sql.ErrNoRows) {
		return nil
	} else if err == nil {
		_, err = q.keys.Open(sealed, id)
	}
	return err
}
