package bitwarden_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/surefoot/surefoot/internal/vault/bitwarden"
	"github.com/surefoot/surefoot/internal/vault/kdbx"
	"github.com/surefoot/surefoot/internal/vault/secrets"
	"github.com/surefoot/surefoot/internal/vault/secrets/secretstest"
)

var journalKey = kdbx.Key{Password: "journal"}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newJournal(t *testing.T) *kdbx.Database {
	db, err := kdbx.Create(filepath.Join(t.TempDir(), "passwords.kdbx"), journalKey)
	must(t, err)
	return db
}

func open(t *testing.T, config bitwarden.Config) *bitwarden.Vault {
	t.Helper()
	v, err := bitwarden.Open(t.Context(), config)
	must(t, err)
	return v
}

// A setup is a fake bw whose first item has the id "a" and the password "old".
type setup struct {
	bitwarden.Config
	dir string
}

func newSetup(t *testing.T, journal *kdbx.Database, others ...object) setup {
	s := setup{bitwarden.Config{Program: os.Args[0], Journal: journal}, t.TempDir()}
	t.Setenv(fakeVariable, s.dir)
	t.Setenv("BITWARDENCLI_APPDATA_DIR", s.dir)
	// With the race detector, each call would wait a second before it exits.
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	first := loginWith("a.example", object{"id": "a", "revisionDate": "0", "future": object{"x": 1}}, object{"totp": "JBSWY3DP", "future": "y"})
	(&fake{Status: "unlocked", Items: append([]object{first}, others...)}).save(s.dir)
	return s
}

func (s setup) change(edit func(*fake)) {
	f := loadFake(s.dir)
	edit(&f)
	f.save(s.dir)
}

func (s setup) nextEdits(edits ...string) { s.change(func(f *fake) { f.Edits = edits }) }

func expect(t *testing.T, v *bitwarden.Vault, password string, pending ...string) {
	t.Helper()
	if got, err := v.Load(t.Context(), "a"); got.Password != password || !slices.Equal(got.Pending, pending) {
		t.Fatalf("got %q, %v; want %q with %q pending", got, err, password, pending)
	}
}

func expectAccounts(t *testing.T, v *bitwarden.Vault, id string, skipped map[string]string) {
	t.Helper()
	got := v.Accounts()
	if len(got.Accounts) != 1 || !slices.Equal(got.Accounts[0].IDs, []string{id}) || len(got.Skipped) != len(skipped) {
		t.Errorf("got %+v", got)
	}
	for _, skip := range got.Skipped {
		if want, known := skipped[skip.Title]; !known || !strings.Contains(skip.Reason, want) {
			t.Errorf("%s is skipped as: %s", skip.Title, skip.Reason)
		}
	}
}

func TestContract(t *testing.T) {
	t.Setenv("SUREFOOT_VAULT_PASSWORD", "hunter2")
	s := newSetup(t, newJournal(t))
	secretstest.Run(t, open(t, s.Config), "a")
	f := loadFake(s.dir)
	for _, call := range f.Calls {
		command := strings.TrimSuffix(call, " --nointeraction --response | ")
		if !slices.Contains([]string{"status", "sync --force", "list items", "get item a", "edit item a"}, command) {
			t.Errorf("bw was given %q", call)
		}
	}
	if item := f.Items[0]; fmt.Sprint(item["future"], item["login"].(object)["future"], item["fields"]) != "map[x:1]y[]" {
		t.Errorf("the item is now %v", item)
	}
	if entries := s.Journal.Entries(); len(entries) != 1 || entries[0].Password != "" || len(s.Journal.Accounts().Accounts) > 0 {
		t.Errorf("the journal still has %+v", entries)
	}
}

func TestOpenSaysWhatIsMissing(t *testing.T) {
	s := newSetup(t, nil)
	for status, want := range map[string]error{"locked": bitwarden.ErrLocked, "unauthenticated": bitwarden.ErrNotLoggedIn} {
		s.change(func(f *fake) { f.Status = status })
		if _, err := bitwarden.Open(t.Context(), s.Config); !errors.Is(err, want) {
			t.Errorf("%s: got %v", status, err)
		}
	}
	t.Setenv("PATH", s.dir)
	for _, program := range []string{"", filepath.Join(s.dir, "bw")} {
		if _, err := bitwarden.Open(t.Context(), bitwarden.Config{Program: program}); !errors.Is(err, bitwarden.ErrNotInstalled) {
			t.Errorf("%q: got %v", program, err)
		}
	}
}

func TestListingWithoutAJournal(t *testing.T) {
	s := newSetup(t, nil,
		object{"id": "b", "type": 3, "name": "card", "login": nil},
		loginWith("c.example", object{"id": "c", "archivedDate": "2020"}, nil),
		loginWith("d.example", object{"id": "d", "organizationId": "o"}, object{"password": nil}),
		loginWith("e.example", object{"id": "e"}, object{"fido2Credentials": []object{passkey("2.aXY=|ZGF0YQ==|bWFj")}}),
		loginWith("f.example", object{"id": "f", "organizationId": "o"}, nil))
	must(t, os.WriteFile(filepath.Join(s.dir, "data.json"), []byte(`{"user_1_ciphers_ciphers": {"a": {"edit": true}, "f": {"edit": false}}}`), 0o600))
	v := open(t, s.Config)
	expectAccounts(t, v, "a", map[string]string{
		"card": "not a login", "https://c.example": "archived", "https://d.example": "hides its password", "https://e.example": "passkey", "https://f.example": "not let you edit",
	})
	if got := v.Secret("a"); got.Password != "old" || got.TOTP != "otpauth://totp/account?secret=JBSWY3DP" {
		t.Errorf("got %q", got)
	}
	if _, err := v.Load(t.Context(), "e"); !errors.Is(err, bitwarden.ErrUnsafeItem) {
		t.Errorf("a skipped item gives %v", err)
	}
	if err := v.AddPending(t.Context(), "a", "new"); !errors.Is(err, bitwarden.ErrNoJournal) {
		t.Errorf("a change gives %v", err)
	}
	if calls := loadFake(s.dir).Calls; len(calls) != 3 {
		t.Errorf("bw was called as %q", calls)
	}
}

func TestAFailedWriteLosesNothing(t *testing.T) {
	s, ctx := newSetup(t, newJournal(t)), t.Context()
	v := open(t, s.Config)
	s.nextEdits("refuse", "ignore", "refuse", "ignore")
	for i, err := range []error{v.AddPending(ctx, "a", "one"), v.AddPending(ctx, "a", "two"), v.Promote(ctx, "a", "two"), v.Promote(ctx, "a", "two")} {
		if !strings.Contains(fmt.Sprint(err), "kept as pending in "+s.Journal.Path()) {
			t.Errorf("write %d gives %v", i+1, err)
		}
	}
	// The next run finds them, also after the item's URL was edited.
	s.change(func(f *fake) { f.Items[0] = loginWith("b.example", object{"id": "a"}, nil) })
	var err error
	s.Journal, err = kdbx.Open(s.Journal.Path(), journalKey)
	must(t, err)
	v = open(t, s.Config)
	expect(t, v, "old", "one", "two")

	s.nextEdits("save and crash")
	must(t, v.Promote(ctx, "a", "two"))
	expect(t, v, "two")
	// Only a promotion in the journal keeps "one", which Bitwarden never had, in a history.
	if got := s.Journal.Entries()[0].Password; got != "two" {
		t.Errorf("the journal's password is %q", got)
	}
}

func TestACrashBeforeTheJournalIsClearedIsFinishedLater(t *testing.T) {
	s := newSetup(t, newJournal(t))
	must(t, open(t, s.Config).AddPending(t.Context(), "a", "new"))
	s.change(func(f *fake) { f.Items[0] = loginWith("a.example", object{"id": "a"}, object{"password": "new"}) })
	v := open(t, s.Config)
	expect(t, v, "new", "new")
	must(t, v.Promote(t.Context(), "a", "new"))
	expect(t, v, "new")
}

func TestAPendingPasswordFromAnotherMachineIsPromoted(t *testing.T) {
	s := newSetup(t, newJournal(t))
	v := open(t, s.Config)
	must(t, v.AddPending(t.Context(), "a", "ours"))
	s.change(func(f *fake) {
		f.Items[0]["fields"] = append(f.Items[0]["fields"].([]any), object{"name": "Pending password 2 (surefoot)", "value": "theirs", "type": 1})
	})
	expect(t, v, "old", "ours", "theirs")
	must(t, v.Promote(t.Context(), "a", "theirs"))
	// The vault's own change is not taken for another client's.
	must(t, v.AddPending(t.Context(), "a", "next"))
	expect(t, v, "theirs", "next")
}

func TestNothingIsSentIfTheJournalFails(t *testing.T) {
	s := newSetup(t, newJournal(t))
	v := open(t, s.Config)
	must(t, os.WriteFile(s.Journal.Path(), []byte("damaged"), 0o600))
	if err := v.AddPending(t.Context(), "a", "new"); err == nil || loadFake(s.dir).Items[0]["fields"] != nil {
		t.Errorf("got %v, and the item %v", err, loadFake(s.dir).Items[0])
	}
}

func TestAnotherClientsChangeIsKept(t *testing.T) {
	s, ctx := newSetup(t, newJournal(t)), t.Context()
	v := open(t, s.Config)
	s.change(func(f *fake) {
		f.Other = loginWith("a.example", object{"id": "a", "revisionDate": "x", "notes": "theirs"}, nil)
	})
	must(t, v.AddPending(ctx, "a", "new"))
	if item := loadFake(s.dir).Items[0]; item["notes"] != "theirs" || item["fields"] == nil {
		t.Errorf("the item is %v", item)
	}

	s.change(func(f *fake) {
		f.Other = loginWith("a.example", object{"id": "a", "revisionDate": "y"}, object{"password": "theirs"})
	})
	for _, err := range []error{v.Promote(ctx, "a", "new"), v.AddPending(ctx, "a", "newer")} {
		if !errors.Is(err, bitwarden.ErrChanged) {
			t.Errorf("over their password: %v", err)
		}
	}
	expect(t, v, "theirs", "new", "newer")

	for want, change := range map[error]func(*fake){
		bitwarden.ErrUnsafeItem: func(f *fake) { f.Items[0]["deletedDate"] = "2020" },
		bitwarden.ErrLocked:     func(f *fake) { f.Status = "locked" },
		secrets.ErrNoEntry:      func(f *fake) { f.Items = nil },
	} {
		before := loadFake(s.dir)
		s.change(change)
		if err := v.Promote(ctx, "a", "new"); !errors.Is(err, want) || len(v.Secret("a").Pending) != 2 {
			t.Errorf("got %v, want %v", err, want)
		}
		before.save(s.dir)
	}
}

func TestErrorsHoldNoSecret(t *testing.T) {
	s := newSetup(t, newJournal(t))
	v := open(t, s.Config)
	for message, want := range map[string]string{
		"Bad value hunter2": "not shown", "Bad TOTP JBSWY3DP": "not shown", "Bad JSON": "not shown", "Bad INPUT": "not shown",
		"No item \x1b[2J\nsaved": `"No item \x1b[2J\nsaved"`,
	} {
		s.nextEdits("say " + message)
		if got := fmt.Sprint(v.AddPending(t.Context(), "a", "hunter2")); !strings.Contains(got, want) || strings.Contains(got, "Bad") {
			t.Errorf("%q gives %s", message, got)
		}
	}
}

func TestChangesRunOneAtATimeAndOutliveAnInterrupt(t *testing.T) {
	v := open(t, newSetup(t, newJournal(t)).Config)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var group sync.WaitGroup
	errs := make([]error, 5)
	for i := range errs {
		group.Go(func() { errs[i] = v.AddPending(ctx, "a", fmt.Sprint("pw", i)) })
	}
	group.Wait()
	// A fifth field would push the old password out of Bitwarden's history.
	if errs = slices.DeleteFunc(errs, func(err error) bool { return err == nil }); len(errs) != 1 || !errors.Is(errs[0], bitwarden.ErrUnsafeItem) {
		t.Errorf("got %v", errs)
	}
	if got := v.Secret("a").Pending; len(got) != 5 {
		t.Errorf("got %q", got)
	}
}
