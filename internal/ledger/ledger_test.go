package ledger_test

import (
	"context"
	"crypto/rand"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/ledger"
	"github.com/surefoot/surefoot/internal/store"
)

const (
	shop, login = "shop.example", "login.shop.example"
	me          = "me@example.test"
)

// newStore has a script for shop that opens a page of login, so that login uses it too.
func newStore(t *testing.T) *store.Files {
	files, _ := store.Open(t.TempDir())
	err := files.Update(t.Context(), shop, func(file *script.File) error {
		s := script.New("reset", "https://"+login+"/forgot", time.Now())
		s.SetSteps([]script.Step{script.Visit(s.EntryURL)})
		file.Save(s)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func open(t *testing.T, s ledger.Store, config ledger.Config) *ledger.Ledger {
	t.Helper()
	config.Identity, config.RunID, config.Warn = me, rand.Text(), func(err error) { t.Error(err) }
	l, _, err := ledger.Open(t.Context(), s, config)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestHostsThatShareAScriptShareItsLockAndCooldown(t *testing.T) {
	files := newStore(t)
	first := open(t, files, ledger.Config{Site: login, Cooldown: time.Hour})
	brief, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if _, _, err := ledger.Open(brief, files, ledger.Config{Site: shop}); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("both hosts had the lock at once: %v", err)
	}
	if _, refusal := first.Claim(t.Context()); refusal != nil {
		t.Fatal(refusal)
	}
	first.Close(t.Context(), &report.Result{})
	if refusal := open(t, files, ledger.Config{Site: shop, Cooldown: time.Hour}).Admit(t.Context()); refusal == nil || refusal.Code != report.Cooldown {
		t.Errorf("%+v", refusal)
	}
}

// manySlots is a store that lets several runs be at a site, as a database may.
type manySlots struct{ *store.Files }

func (manySlots) LockSite(context.Context, string) (func(), error) { return func() {}, nil }

func TestOneOfManyClaimsAtOnceGetsThePermit(t *testing.T) {
	for name, config := range map[string]ledger.Config{"by the cooldown": {Cooldown: time.Hour}, "by the receipt": {Receipts: &ledger.Receipts{}}} {
		files := newStore(t)
		if config.Receipts != nil {
			config.Receipts.Store = files
		}
		var all []*ledger.Ledger
		for _, config.Site = range []string{shop, login, shop, login, shop, login} {
			all = append(all, open(t, manySlots{files}, config))
		}
		var permits atomic.Int32
		var claims sync.WaitGroup
		for _, l := range all {
			claims.Go(func() {
				if permit, _ := l.Claim(t.Context()); permit != nil {
					permits.Add(1)
				}
			})
		}
		if claims.Wait(); permits.Load() != 1 {
			t.Errorf("%s: %d permits", name, permits.Load())
		}
	}
}

func TestWhatARunLeavesBehind(t *testing.T) {
	claim := func(l *ledger.Ledger) *ledger.Permit {
		permit, _ := l.Claim(t.Context())
		return permit
	}
	refuse := func(context.Context, string) error { return errors.New("no") }
	for name, c := range map[string]struct {
		config ledger.Config
		run    func(l *ledger.Ledger)
		sent   bool
	}{
		"nothing":                 {run: func(*ledger.Ledger) {}},
		"a claim":                 {run: func(l *ledger.Ledger) { claim(l) }, sent: true},
		"a claim withdrawn":       {run: func(l *ledger.Ledger) { claim(l).Withdraw() }},
		"a claim made again":      {run: func(l *ledger.Ledger) { claim(l).Withdraw(); claim(l) }, sent: true},
		"the second withdrawn":    {run: func(l *ledger.Ledger) { claim(l); claim(l).Withdraw() }, sent: true},
		"a claim that is refused": {config: ledger.Config{OnCommit: refuse}, run: func(l *ledger.Ledger) { claim(l) }},
		"a person's press":        {config: ledger.Config{OnCommit: refuse}, run: func(l *ledger.Ledger) { l.Observe(t.Context(), "") }, sent: true},
		"a dry run":               {config: ledger.Config{DryRun: true}, run: func(l *ledger.Ledger) { claim(l) }},
	} {
		files := newStore(t)
		receipts := &ledger.Receipts{Store: files}
		c.config.Site, c.config.Cooldown, c.config.Receipts = login, time.Hour, receipts
		l := open(t, files, c.config)
		c.run(l)
		l.Close(t.Context(), &report.Result{Outcome: report.Success})
		if at, _ := files.LastCommit(t.Context(), shop, me); l.Committed() != c.sent || at.IsZero() == c.sent {
			t.Errorf("%s: committed %v, at %v", name, l.Committed(), at)
		}
		for _, site := range []string{shop, login} {
			if receipt, _ := receipts.Find(t.Context(), site, me); (receipt != nil && receipt.Result.Outcome == report.Success) != c.sent {
				t.Errorf("%s: %s has the receipt %+v", name, site, receipt)
			}
		}
	}
}
