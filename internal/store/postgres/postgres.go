// Package postgres is the store of a fleet: all that a data folder keeps but
// the evidence, in PostgreSQL. The methods of store.Files say what each one promises.
//
// It holds no policy, and imports only page/, flow/ and store/.
package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/surefoot/surefoot/internal/flow/advice"
	"github.com/surefoot/surefoot/internal/store/crypto"
)

// Config says where the database is.
type Config struct {
	URL string
	// Secret, if set, encrypts the key of the journal's hashes. Every process then needs it.
	Secret string
	// Evidence keeps screenshots and snapshots, which stay on the machine that took them.
	Evidence Evidence
	// Lease is how long a run keeps its site without renewing. 0 means DefaultLease.
	Lease time.Duration
}

// Evidence is the part of a data folder that a database does not replace.
type Evidence interface {
	SaveEvidence(ctx context.Context, runID string, files map[string][]byte) (dir string, err error)
}

const (
	// DefaultLease outlasts a restart of the database, and is well inside a run's time.
	DefaultLease = 30 * time.Second
	connectLimit = 10 * time.Second
	// A run holds a connection for a few milliseconds at a time.
	connections = 8
	// cleanupLimit bounds what is done after a run's context has ended.
	cleanupLimit = 5 * time.Second
)

// A Store is safe for concurrent use.
type Store struct {
	Evidence
	pool  *pgxpool.Pool
	keys  *crypto.Keys
	lease time.Duration
	// now is this machine's clock, which may be wrong by any amount.
	now func() time.Time

	migrated atomic.Bool
	secret   atomic.Pointer[[]byte]

	mu   sync.Mutex
	held map[*lease]bool
}

// Open checks the configuration. It connects, and brings the tables up to date, on first use.
func Open(config Config) (*Store, error) {
	url := strings.TrimSpace(config.URL)
	pooled, err := pgxpool.ParseConfig(url)
	// The parser's message may quote the password.
	if err != nil || !strings.HasPrefix(url, "postgres://") && !strings.HasPrefix(url, "postgresql://") {
		return nil, errors.New("the database's URL is malformed, or names a file that cannot be read; " +
			"write it as postgres://user:password@host/name, with %40 for an @ in the password")
	}
	s := &Store{Evidence: config.Evidence, lease: cmp.Or(config.Lease, DefaultLease), now: time.Now, held: map[*lease]bool{}}
	if config.Secret != "" {
		if s.keys, err = crypto.New(config.Secret); err != nil {
			return nil, err
		}
	}
	if !strings.Contains(url, "pool_max_conns") {
		pooled.MaxConns = connections
	}
	conn := pooled.ConnConfig
	conn.ConnectTimeout = cmp.Or(conn.ConnectTimeout, connectLimit)
	conn.RuntimeParams["application_name"] = cmp.Or(conn.RuntimeParams["application_name"], "surefoot")
	pooled.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		// A commit's record must be on disk before the click, whatever the server's default.
		// A process that is frozen inside a transaction must not keep its locks.
		// And at a stricter level, what is read after the wait for a lock would be from before it.
		_, err := conn.Exec(ctx, `SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
			SET idle_in_transaction_session_timeout = '30s'; SET default_transaction_isolation = 'read committed'`)
		return err
	}
	s.pool, err = pgxpool.NewWithConfig(context.Background(), pooled)
	return s, err
}

// Close ends the connections.
func (s *Store) Close() { s.pool.Close() }

// Pool returns the connections, for a queue in the same database.
func (s *Store) Pool() *pgxpool.Pool { return s.pool }

// Keys returns those of the secret, or nil.
func (s *Store) Keys() *crypto.Keys { return s.keys }

// Lease returns how long a silent run keeps its site.
func (s *Store) Lease() time.Duration { return s.lease }

// String names the database, without its user or password.
func (s *Store) String() string {
	conn := s.pool.Config().ConnConfig
	return fmt.Sprintf("%s:%d/%s", conn.Host, conn.Port, conn.Database)
}

// Writable also checks the secret, which a run would otherwise miss only at its commit.
func (s *Store) Writable(ctx context.Context) error {
	var standby bool
	err := s.use(ctx, func() error {
		return s.pool.QueryRow(ctx, `SELECT current_setting('transaction_read_only')::boolean`).Scan(&standby)
	})
	if err == nil && standby {
		err = fmt.Errorf("the database %s is read-only; "+advice.Database+" must name the primary", s)
	}
	if err == nil {
		_, err = s.journalKey(ctx, nil)
	}
	return err
}

// use calls do once the tables are there, and rewords the database's errors for people.
func (s *Store) use(ctx context.Context, do func() error) error {
	err := s.migrate(ctx)
	if err == nil {
		err = do()
	}
	if err == nil || ctx.Err() != nil {
		return err
	}
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		return fmt.Errorf("the database %s said: %s; check "+advice.Database+", and the server's log", s, refusal.Message)
	}
	if failed, ok := errors.AsType[*pgconn.ConnectError](err); ok {
		cause, _, _ := strings.Cut(failed.Unwrap().Error(), "\n")
		return fmt.Errorf("the database %s cannot be reached: %s; check that it is running, and "+advice.Database, s, cause)
	}
	return err
}

// locked calls do in a transaction that no other with the same name overlaps.
func (s *Store) locked(ctx context.Context, name string, do func(pgx.Tx) error) error {
	return s.use(ctx, func() error { return s.exclusively(ctx, name, do) })
}

func (s *Store) exclusively(ctx context.Context, name string, do func(pgx.Tx) error) error {
	return pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		if err := lock(ctx, tx, name); err != nil {
			return err
		}
		return do(tx)
	})
}

// lock takes a named lock until the transaction ends.
func lock(ctx context.Context, tx pgx.Tx, name string) error {
	_, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock(hashtextextended($1, 0))`, "surefoot "+name)
	return err
}

// A querier is the pool or a transaction.
type querier interface {
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
	Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
}
