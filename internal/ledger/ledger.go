// Package ledger knows what a run has sent. Every way to commit gets its permit here:
// a press in a local browser or the extension, a request to Browserless, or a person's own press.
//
// It is handed a store, and imports only formats and the store's types.
package ledger

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

// A Store has the locks and the journal. internal/store says what each method promises.
type Store interface {
	Lookup(ctx context.Context, key string) (*script.File, error)
	LockSite(ctx context.Context, key string) (unlock func(), err error)
	LastCommit(ctx context.Context, key, identity string) (time.Time, error)
	RecordCommit(ctx context.Context, commit storetype.Commit) (withdraw func() error, err error)
}

// Config says whose commits a ledger records, and when it refuses them.
type Config struct {
	RunID, Site, Identity string
	// Entry is the masked URL that the run was given. The run is for the tenant that it is known to lead to, until SetTenant.
	Entry string
	// Cooldown is how long after a commit the same identity is refused at the same site.
	Cooldown time.Duration
	DryRun   bool
	// Unrecorded is for submits that ask for no mail, such as a sign-in. They meet no cooldown, and begin none.
	Unrecorded bool
	// Receipts, if set, gets a receipt with each commit. An account that has one is refused.
	Receipts *Receipts
	// OnCommit, if set, is called before each commit, and may refuse it.
	OnCommit func(ctx context.Context, runID string) error
	// Warn is told of an error that does not change the outcome.
	Warn func(error)
}

// A Ledger serves one run, and holds its site's lock until it is closed.
type Ledger struct {
	store  Store
	config Config
	// account is the key of both the lock and the cooldown. Hosts that share a script share it.
	account    string
	tenant     string
	unlock     func()
	lastCommit time.Time
	permits    []*Permit
	// claimed is set once a commit was written, even if it was withdrawn later.
	claimed bool
	writes  writes
}

// WriteLimit bounds the writes that go on after an interrupt.
const WriteLimit = 10 * time.Second

// Open waits for the lock of the site whose scripts serve config.Site, and returns them as they are under it. They may be nil.
func Open(ctx context.Context, store Store, config Config) (_ *Ledger, file *script.File, err error) {
	l := &Ledger{store: store, config: config, account: config.Site}
	for {
		if l.unlock, err = store.LockSite(ctx, l.account); err != nil {
			return nil, nil, err
		}
		file, err = store.Lookup(ctx, config.Site)
		owner := accountOf(file, config.Site)
		if err != nil || owner == l.account {
			break
		}
		l.unlock()
		l.account = owner
	}
	if l.tenant, _ = file.TenantAt(config.Entry); err == nil {
		err = l.readLastCommit(ctx)
	}
	if err != nil {
		l.unlock()
		return nil, nil, err
	}
	return l, file, nil
}

func (l *Ledger) readLastCommit(ctx context.Context) (err error) {
	if l.config.Identity != "" && l.config.Cooldown > 0 {
		l.lastCommit, err = l.store.LastCommit(ctx, l.account, qualify(l.config.Identity, l.tenant))
	}
	return err
}

func accountOf(file *script.File, site string) string {
	if file != nil {
		return file.Domain
	}
	return site
}

// Admit returns why the run must not begin, or nil. Claim checks the same again, but a person's press cannot be refused.
func (l *Ledger) Admit(ctx context.Context) *report.Verdict {
	if l.config.DryRun || l.config.Unrecorded {
		return nil
	}
	var receipt *storetype.Record
	if l.config.Receipts != nil {
		var err error
		if receipt, err = l.config.Receipts.find(ctx, l.receiptSites(), qualify(l.config.Identity, l.tenant)); err != nil {
			return notWritten(err)
		}
	}
	return l.refusal(l.lastCommit, receipt)
}

// refusal returns why an account with these records must not get a commit, or nil.
func (l *Ledger) refusal(lastCommit time.Time, receipts ...*storetype.Record) *report.Verdict {
	if left := l.config.Cooldown - time.Since(lastCommit); left > 0 && l.config.Identity != "" {
		verdict := report.Stop(report.Skipped, report.Cooldown, "a request for this account was made %s ago", time.Since(lastCommit).Round(time.Second))
		verdict.RetryAfter = left
		return verdict
	}
	if slices.ContainsFunc(receipts, func(receipt *storetype.Record) bool { return current(receipt) && receipt.RunID != l.config.RunID }) {
		return notWritten(errors.New("another run of a vault has just done this account"))
	}
	return nil
}

func notWritten(err error) *report.Verdict {
	return report.Stop(report.Failed, report.JournalFailed, "the commit could not be written down first, so it was not made: %v", err)
}

// Committed reports whether the run has a commit in the journal.
func (l *Ledger) Committed() bool { return len(l.permits) > 0 }

// Qualify makes a failure unconfirmed if something may have been sent, unless the site or a guard gave the reason.
func (l *Ledger) Qualify(verdict *report.Verdict) {
	switch verdict.Code {
	case report.SiteError, report.IdentityRejected, report.DialogDeclined, report.ForeignHost, report.PrivateAddress, report.FormNotFound,
		report.LinkRefused, report.PasswordRefused, report.VaultFailed, report.Unencrypted:
	default:
		if l.Committed() && (verdict.Outcome == report.Failed || verdict.Outcome == report.Unreachable) {
			verdict.Outcome = report.Unconfirmed
		}
	}
}

// Close puts the result on the run's receipt, or removes the receipt if nothing was sent after all. It then frees the site.
func (l *Ledger) Close(ctx context.Context, result *report.Result) {
	defer l.unlock()
	if l.config.Receipts == nil || !l.claimed {
		return
	}
	l.config.Receipts.complete(ctx, l.receiptSites(), qualify(l.config.Identity, l.tenant), result, func(old *storetype.Record) *storetype.Record {
		switch {
		case old == nil || old.RunID != l.config.RunID:
			return old
		case !l.Committed():
			return nil
		}
		return &storetype.Record{RunID: old.RunID, Time: old.Time, Result: result}
	})
}

func (l *Ledger) receiptSites() []string {
	if l.config.Receipts == nil {
		return nil
	}
	return slices.Compact([]string{l.config.Site, l.account})
}
