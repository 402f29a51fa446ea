package rotation

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/surefoot/surefoot/internal/account/rotate"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/store"
	"github.com/surefoot/surefoot/internal/store/storetype"
	"github.com/surefoot/surefoot/internal/vault"
	"github.com/surefoot/surefoot/internal/vault/secrets"
	"github.com/surefoot/surefoot/internal/vault/secrets/secretstest"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same(t *testing.T, what string, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s:\n got %q\nwant %q", what, got, want)
	}
}

// A fixture is a vault, a store and sites that outlast a run.
type fixture struct {
	t      *testing.T
	logins []vault.Login
	vault  secretstest.Memory
	store  storetype.Store
	// aliases maps a host to the one whose accounts it shares.
	aliases map[string]string
	// stop, if set, may end a rotation once the pending password has been tried.
	stop func(*rotate.Account) *report.Result

	mu sync.Mutex
	// passwords has all that each account has had at its site.
	passwords map[string][]string
	// writesLeft counts down to a crash, after which every write fails. It is negative for none.
	writesLeft, generated int
}

// newFixture takes rows of "URL NAME PASSWORD PENDING...", with - for nothing.
func newFixture(t *testing.T, aliases map[string]string, rows ...string) *fixture {
	files, err := store.Open(t.TempDir())
	check(t, err)
	f := &fixture{t: t, store: files, aliases: aliases, passwords: map[string][]string{}, writesLeft: -1}
	for i, row := range rows {
		cells := strings.Fields(row)
		for i := range cells {
			cells[i] = strings.TrimPrefix(cells[i], "-")
		}
		login := vault.Login{ID: fmt.Sprint(i + 1), URLs: []string{"https://" + cells[0]}, UserName: cells[1]}
		f.logins = append(f.logins, login)
		f.vault.Put(login.ID, secrets.Entry{Password: cells[2], Pending: cells[3:]})
		if key := f.key(login.URLs[0], login.UserName); f.passwords[key] == nil {
			f.passwords[key] = []string{cells[2]}
		}
	}
	return f
}

func (f *fixture) key(url, name string) string {
	place := strings.Trim(strings.TrimPrefix(url, "https://"), "/")
	return cmp.Or(f.aliases[place], place) + " " + name
}

// batch reads the vault anew, as a new process would.
func (f *fixture) batch() *Batch {
	s := Source{Vault: vault.FromLogins(f.logins), Secrets: crashingVault{&f.vault, f}, Saved: map[int]secrets.Entry{}}
	for i, login := range f.logins {
		s.Saved[i+1], _ = f.vault.Load(f.t.Context(), login.ID)
	}
	s.Entries = s.ordered(cmp.Compare)
	return &Batch{Rotator: &rotate.Rotator{}, Source: s, Store: crashingStore{f.store, f}, Parallel: 4, Show: func(*Item, int) {}, standIn: f.rotate}
}

func (f *fixture) run(b *Batch, c Choice) []*Item {
	f.t.Helper()
	_, err := b.Choose(f.t.Context(), c)
	check(f.t, err)
	items, err := b.Plan(f.t.Context())
	check(f.t, err)
	if b.Begin(f.t.Context(), items) == nil {
		b.Do(f.t.Context(), items)
	}
	return items
}

// rotate uses the vault as a Rotator does: it tries the newest pending password, and saves a new one before the site gets it.
func (f *fixture) rotate(ctx context.Context, a *rotate.Account) (report.Result, error) {
	key := f.key(a.Site.Entry, a.Name)
	entry, err := a.Vault.Load(ctx, a.ID)
	f.mu.Lock()
	current, next := f.passwords[key][len(f.passwords[key])-1], fmt.Sprint("new", f.generated)
	f.generated++
	f.mu.Unlock()
	if err == nil && (len(entry.Pending) == 0 || entry.Pending[len(entry.Pending)-1] != current) {
		if f.stop != nil {
			if result := f.stop(a); result != nil {
				return *result, nil
			}
		}
		if entry.Password != current {
			return *stopped(report.Failed, report.SignInRefused), nil
		}
		if err = a.Vault.AddPending(ctx, a.ID, next); err == nil {
			f.mu.Lock()
			current, f.passwords[key] = next, append(f.passwords[key], next)
			f.mu.Unlock()
		}
	}
	if err != nil || a.Vault.Promote(ctx, a.ID, current) != nil {
		return *stopped(report.Failed, report.VaultFailed), nil //nolint:nilerr // a Rotator gives a result too
	}
	return report.Result{Outcome: report.Success, Password: report.Changed, Committed: true}, nil
}

func stopped(outcome report.Outcome, code report.ReasonCode) *report.Result {
	return &report.Result{Outcome: outcome, ReasonCode: code, Password: report.Unchanged}
}

// changes returns for each row how often its site has changed the password, and whether the entry's is "pending" or "lost".
func (f *fixture) changes() (rows []string) {
	for _, login := range f.logins {
		had := f.passwords[f.key(login.URLs[0], login.UserName)]
		entry, _ := f.vault.Load(f.t.Context(), login.ID)
		row := fmt.Sprint(len(had) - 1)
		if current := had[len(had)-1]; slices.Contains(entry.Pending, current) {
			row += " pending"
		} else if entry.Password != current {
			row += " lost"
		}
		rows = append(rows, row)
	}
	return rows
}

func outcomes(items []*Item) (lines []string) {
	for _, item := range items {
		lines = append(lines, fmt.Sprint(cmp.Or(string(item.Result.ReasonCode), string(item.Result.Outcome)), " ", item.Result.Password))
	}
	return lines
}

func (f *fixture) write(do func() error) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.writesLeft == 0 {
		return errors.New("the process has crashed")
	}
	f.writesLeft--
	return do()
}

type crashingVault struct {
	secrets.Vault
	f *fixture
}

func (v crashingVault) AddPending(ctx context.Context, id, password string) error {
	return v.f.write(func() error { return v.Vault.AddPending(ctx, id, password) })
}

func (v crashingVault) Promote(ctx context.Context, id, password string) error {
	return v.f.write(func() error { return v.Vault.Promote(ctx, id, password) })
}

type crashingStore struct {
	storetype.Store
	f *fixture
}

func (s crashingStore) UpdateReceipt(ctx context.Context, key, identity string, change func(*storetype.Record) (*storetype.Record, error)) error {
	return s.f.write(func() error { return s.Store.UpdateReceipt(ctx, key, identity, change) })
}
