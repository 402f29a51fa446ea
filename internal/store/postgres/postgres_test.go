package postgres_test

import (
	"bytes"
	"context"
	"encoding/hex"
	"errors"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/store"
	"github.com/surefoot/surefoot/internal/store/postgres"
	"github.com/surefoot/surefoot/internal/store/postgres/pgtest"
	"github.com/surefoot/surefoot/internal/store/storetest"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

const site, identity = "a.example", "ada@example.test"

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func says(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %v, want %q", err, want)
	}
}

// open stands for one process of a fleet.
func open(t *testing.T, config postgres.Config) *postgres.Store {
	t.Helper()
	config.Evidence, _ = store.Open(t.TempDir())
	s, err := postgres.Open(config)
	check(t, err)
	t.Cleanup(s.Close)
	return s
}

func fleet(t *testing.T) (a, b *postgres.Store) {
	pgtest.Shared(t)
	t.Parallel()
	config := postgres.Config{URL: pgtest.URL(t), Lease: time.Hour}
	return open(t, config), open(t, config)
}

func exec(t *testing.T, s *postgres.Store, statement string) {
	t.Helper()
	_, err := s.Pool().Exec(t.Context(), statement)
	check(t, err)
}

func lock(t *testing.T, s *postgres.Store) {
	t.Helper()
	unlock, err := s.LockSite(t.Context(), site)
	check(t, err)
	t.Cleanup(unlock)
}

func busy(t *testing.T, s *postgres.Store, wait time.Duration) {
	t.Helper()
	brief, cancel := context.WithTimeout(t.Context(), wait)
	defer cancel()
	if _, err := s.LockSite(brief, site); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a run over the limit got %v", err)
	}
}

func commit(t *testing.T, s *postgres.Store, runID string) error {
	_, err := s.RecordCommit(t.Context(), storetype.Commit{Site: site, Identity: identity, RunID: runID, Time: time.Now()})
	return err
}

func TestContract(t *testing.T) {
	fleet(t)
	storetest.Run(t, func(t *testing.T) storetest.Store { return open(t, postgres.Config{URL: pgtest.URL(t)}) })
}

func TestTheCooldownIsOnTheDatabasesClock(t *testing.T) {
	slow, fast := fleet(t)
	slow.Skew(-3 * time.Hour)
	fast.Skew(5 * time.Hour)
	_, err := slow.RecordCommit(t.Context(), storetype.Commit{Site: site, Identity: identity, RunID: "run", Time: time.Now().Add(-3 * time.Hour)})
	check(t, err)
	at, err := fast.LastCommit(t.Context(), site, identity)
	if age := time.Now().Add(5 * time.Hour).Sub(at); err != nil || age.Abs() > time.Minute {
		t.Errorf("a commit of just now is %s old, %v", age, err)
	}
}

func TestARunThatLostItsSiteCannotCommit(t *testing.T) {
	silent, other := fleet(t)
	lock(t, silent)
	busy(t, other, 300*time.Millisecond)
	exec(t, other, `UPDATE surefoot_leases SET until = now()`)
	lock(t, other)
	says(t, commit(t, silent, "late"), "another has taken over")
	if at, _ := other.LastCommit(t.Context(), site, identity); !at.IsZero() {
		t.Error("the refused commit was recorded")
	}
	check(t, commit(t, other, "successor"))
}

func TestALeaseIsRenewed(t *testing.T) {
	watcher, _ := fleet(t)
	lock(t, open(t, postgres.Config{URL: watcher.Pool().Config().ConnString(), Lease: 200 * time.Millisecond}))
	seen := map[time.Time]bool{}
	for deadline := time.Now().Add(time.Minute); len(seen) < 3; time.Sleep(20 * time.Millisecond) {
		var until time.Time
		check(t, watcher.Pool().QueryRow(t.Context(), `SELECT until FROM surefoot_leases`).Scan(&until))
		if seen[until] = true; time.Now().After(deadline) {
			t.Fatal("the lease stood still")
		}
	}
}

func TestAHigherLimit(t *testing.T) {
	a, b := fleet(t)
	check(t, a.SetLimit(t.Context(), site, 2))
	lock(t, a)
	lock(t, b)
	busy(t, a, 300*time.Millisecond)
	check(t, commit(t, a, "first"))
	check(t, commit(t, a, "first"))
	says(t, commit(t, b, "second"), "another run has just made a request")
}

func TestMigrations(t *testing.T) {
	a, b := fleet(t)
	var both sync.WaitGroup
	var errs [2]error
	both.Go(func() { errs[0] = a.Writable(t.Context()) })
	both.Go(func() { errs[1] = b.Writable(t.Context()) })
	both.Wait()
	check(t, errors.Join(errs[:]...))
	exec(t, a, `INSERT INTO surefoot_migrations VALUES (999)`)
	says(t, open(t, postgres.Config{URL: a.Pool().Config().ConnString()}).Writable(t.Context()), "has schema version 999")
}

func TestSecret(t *testing.T) {
	bare, _ := fleet(t)
	url := bare.Pool().Config().ConnString()
	check(t, commit(t, bare, "run"))
	journal, err := bare.Journal(t.Context())
	check(t, err)

	// The cooldown outlasts the first use of a secret.
	for range 2 {
		if at, err := open(t, postgres.Config{URL: url, Secret: "the secret of the fleet"}).LastCommit(t.Context(), site, identity); at.IsZero() {
			t.Errorf("the commit is forgotten: %v", err)
		}
	}
	says(t, open(t, postgres.Config{URL: url}).Writable(t.Context()), "set SUREFOOT_SECRET")
	says(t, open(t, postgres.Config{URL: url, Secret: "the secret of another fleet"}).Writable(t.Context()), "is not the secret")
	dump, err := pgtest.Shared(t).Dump(url)
	check(t, err)
	if !bytes.Contains(dump, []byte("\trun\t")) || bytes.Contains(dump, []byte("ada@")) || bytes.Contains(dump, hex.AppendEncode(nil, journal.Secret)) {
		t.Errorf("the dump:\n%s", dump)
	}
}

func TestADamagedRowIsLeftAlone(t *testing.T) {
	s, _ := fleet(t)
	storetest.Save(t, s, site, "https://a.example/")
	exec(t, s, `UPDATE surefoot_scripts SET document = '{"version": 9}'`)
	says(t, s.Update(t.Context(), site, nil), "version 9")
	_, err := s.Get(t.Context(), site)
	says(t, err, "the row of a.example in surefoot_scripts")
}

func TestBadAddresses(t *testing.T) {
	s, _ := fleet(t)
	for _, url := range []string{"mysql://me:hunter2@127.0.0.1/db", "postgres://me:hunter2@127.0.0.1:port/db", "password=hunter2"} {
		_, err := postgres.Open(postgres.Config{URL: url})
		says(t, err, "write it as postgres://")
	}
	url := strings.NewReplacer("surefoot@", "surefoot:hunter2@", "/test", "/absent").Replace(s.Pool().Config().ConnString())
	says(t, open(t, postgres.Config{URL: url}).Writable(t.Context()), "does not exist")
}
