package transfer_test

import (
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/audit"
	"github.com/surefoot/surefoot/internal/flow/history"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/store"
	"github.com/surefoot/surefoot/internal/store/postgres"
	"github.com/surefoot/surefoot/internal/store/postgres/pgtest"
	"github.com/surefoot/surefoot/internal/store/storetest"
	"github.com/surefoot/surefoot/internal/store/storetype"
	"github.com/surefoot/surefoot/internal/store/transfer"
)

func TestThereAndBack(t *testing.T) {
	ctx := t.Context()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	home, _ := store.Open(t.TempDir())
	back, _ := store.Open(t.TempDir())
	database, err := postgres.Open(postgres.Config{URL: pgtest.URL(t), Secret: "the secret of the fleet"})
	check(err)
	defer database.Close()

	storetest.Save(t, home, "a.example", "https://a.example/")
	gone := storetest.Save(t, home, "a.example", "https://a.example/old")
	check(home.Update(ctx, "a.example", func(f *script.File) error { f.Delete(gone); return nil }))
	check(home.UpdatePlaybook(ctx, "b.example", func(*playbook.Playbook) (*playbook.Playbook, error) {
		return playbook.Parse([]byte(`{"version": 1, "entryUrl": "https://b.example/", "mine": 7, "steps": [{"action": "click", "target": "Go"}]}`))
	}))
	check(home.Annotate(ctx, "c.example", func(a *annotation.Annotation) { a.LoginType = annotation.OTP }))
	check(home.Log(ctx, report.Decision{Time: time.Now().UTC(), Site: "a.example", Decision: report.Hit}))
	check(home.AddHistory(ctx, "a.example", history.Run{Time: time.Now().UTC(), RunID: "run", Outcome: report.Unconfirmed}))
	check(home.Audit(ctx, audit.Entry{Time: time.Now().UTC(), Source: audit.Command, Action: "pin"}))
	_, err = home.RecordCommit(ctx, storetype.Commit{Site: "a.example", Identity: "me", RunID: "run", Time: time.Now()})
	check(err)

	copies := func(from, to storetype.Movable, overwrite bool, want string) {
		t.Helper()
		if tally, err := transfer.Copy(ctx, from, to, overwrite); err != nil || !strings.HasPrefix(fmt.Sprint(tally), want) {
			t.Fatalf("got %v, %v, want %s", tally, err, want)
		}
	}
	const all = "{1 1 0 1 1 1 1 [] []}"
	for range 2 {
		copies(home, database, false, all)
		copies(database, back, false, all)
	}
	for _, name := range []string{"action-caches/a.example.json", "reset-playbooks/b.example.json", "service-annotations.json", "cache.log", "history/a.example.log", "server/audit.log"} {
		want, _ := fs.ReadFile(os.DirFS(home.Dir()), name)
		if got, err := fs.ReadFile(os.DirFS(back.Dir()), name); err != nil || string(got) != string(want) {
			t.Errorf("%s came back as %s, %v", name, got, err)
		}
	}
	if at, err := back.LastCommit(ctx, "a.example", "me"); time.Since(at) > time.Hour {
		t.Errorf("the cooldown was lost: %v", err)
	}

	newer := storetest.Save(t, database, "a.example", "https://a.example/new")
	copies(home, database, false, "{0 1 0 1 1 1 1 [the scripts of a.example] []}")
	copies(home, database, true, all)
	_, err = database.Restore(ctx, "a.example", newer)
	check(err)

	stranger, _ := store.Open(t.TempDir())
	_, err = stranger.RecordCommit(ctx, storetype.Commit{Site: "a.example", Identity: "you", RunID: "run", Time: time.Now()})
	check(err)
	copies(stranger, database, false, "{0 0 0 0 0 0 0 [] [the journal was not copied")
}
