package compat_test

import (
	"context"
	"database/sql"
	"log/slog"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/audit"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/jobs/queue"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store"
	"github.com/surefoot/surefoot/internal/store/postgres"
	"github.com/surefoot/surefoot/internal/store/postgres/pgtest"
	"github.com/surefoot/surefoot/internal/store/transfer"
)

func TestTheQueueInSQLite(t *testing.T) {
	open := func(dump []byte) (*queue.Queue, []string) {
		dir := t.TempDir()
		file := filepath.Join(dir, "jobs.sqlite")
		load(t, "sqlite", file, dump)
		q, err := queue.InFolder(t.Context(), dir, secret, 0)
		check(t, err)
		t.Cleanup(q.Close)
		return q, column(t, "sqlite", file, `
			SELECT m.name || '.' || c.name || ' ' || c.type || ' ' || c."notnull" || ' ' || coalesce(c.dflt_value, '')
				FROM sqlite_schema m, pragma_table_info(m.name) c WHERE m.name LIKE 'surefoot%'
			UNION SELECT name FROM sqlite_schema WHERE name LIKE 'surefoot%'`)
	}
	q, upgraded := open(read(t, first, "queue.sql"))
	_, fresh := open(nil)
	sameSchema(t, upgraded, fresh)
	hasItsJobs(t, q)
}

func TestPostgreSQL(t *testing.T) {
	open := func(dump []byte) (*postgres.Store, *queue.Queue, []string) {
		url := pgtest.URL(t)
		load(t, "pgx", url, dump)
		s, err := postgres.Open(postgres.Config{URL: url, Secret: secret})
		check(t, err)
		t.Cleanup(s.Close)
		q, err := queue.InDatabase(t.Context(), s)
		check(t, err)
		t.Cleanup(q.Close)
		return s, q, column(t, "pgx", url, `
			SELECT concat_ws(' ', table_name, column_name, data_type, is_nullable, column_default, collation_name)
				FROM information_schema.columns WHERE table_name LIKE 'surefoot%'
			UNION SELECT indexdef FROM pg_indexes WHERE tablename LIKE 'surefoot%'
			UNION SELECT conname FROM pg_constraint WHERE conname LIKE 'surefoot%' AND contype <> 'n'`)
	}
	s, q, upgraded := open(read(t, first, "postgres.sql"))
	_, _, fresh := open(nil)
	sameSchema(t, upgraded, fresh)
	// The sample is an import of the data folder beside it, which kept its audit log. A server copies that at each start.
	files, err := store.Open(copyOf(t, first+"/data"))
	check(t, err)
	for range 2 {
		check(t, transfer.ServerAudit(t.Context(), files, s))
	}
	if entries, err := s.ReadAudit(t.Context(), audit.Query{}); len(entries) != 4 {
		t.Errorf("the audit log has %d entries: %v", len(entries), err)
	}
	holds(t, s, first+"/data")
	findsByHash(t, s)
	if limits, err := s.Limits(t.Context()); limits["example.com"] != 3 {
		t.Errorf("the limits are %v: %v", limits, err)
	}
	hasItsJobs(t, q)
}

func load(t *testing.T, driver, source string, dump []byte) {
	db, err := sql.Open(driver, source)
	check(t, err)
	defer db.Close()
	_, err = db.ExecContext(t.Context(), string(dump)+"SELECT 1")
	check(t, err)
}

func column(t *testing.T, driver, source, query string) (texts []string) {
	db, err := sql.Open(driver, source)
	check(t, err)
	defer db.Close()
	rows, err := db.QueryContext(t.Context(), query)
	check(t, err)
	defer rows.Close()
	for rows.Next() {
		texts = append(texts, "")
		check(t, rows.Scan(&texts[len(texts)-1]))
	}
	check(t, rows.Err())
	return texts
}

func sameSchema(t *testing.T, upgraded, fresh []string) {
	t.Helper()
	if differ := slices.Concat(without(upgraded, fresh), without(fresh, upgraded)); len(differ) > 0 || len(fresh) == 0 {
		t.Errorf("an old database and a new one differ in %q; add a migration, and change none that was released", differ)
	}
}

// hasItsJobs checks the sample's two: one that was cancelled, and one that waits and does not expire.
func hasItsJobs(t *testing.T, q *queue.Queue) {
	ctx := t.Context()
	shop := func(entry string) site.Site { return site.Site{Key: "shop.example.test", Entry: entry} }
	cancelled, err := q.Submit(ctx, "cancelled", queue.Request{Site: shop("https://shop.example.test/"), Identity: "bob@example.test"})
	if err != nil || cancelled.State != queue.Cancelled || cancelled.Result.ReasonCode != report.Cancelled {
		t.Fatalf("its key no longer finds the cancelled job: %+v, %v", cancelled, err)
	}

	waiting := queue.Request{
		Site: shop("https://shop.example.test/forgot"), Identity: identity,
		Values: map[string]string{"POSTCODE": "1010"}, AllowHosts: []string{"id.example.test"},
	}
	taken := make(chan engine.Job, 1)
	stop, err := q.Work(ctx, func(_ context.Context, job engine.Job) (report.Result, error) {
		taken <- job
		return report.Result{Outcome: report.Success}, nil
	}, 1, slog.New(slog.DiscardHandler))
	check(t, err)
	defer stop()
	select {
	case job := <-taken:
		if got := (queue.Request{Site: job.Site, Identity: job.Identity, Values: job.Values, AllowHosts: job.AllowHosts}); !reflect.DeepEqual(got, waiting) {
			t.Errorf("the job that waited is now %+v", got)
		}
	case <-time.After(2 * time.Minute):
		t.Error("the job that waited never reached a worker")
	}
}
