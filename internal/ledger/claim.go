package ledger

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

// A Permit is the right to make one commit, which is in the journal already.
type Permit struct {
	ledger   *Ledger
	withdraw func() error
}

var errRefused = errors.New("the commit was refused")

// Claim checks the cooldown and the receipts and writes the journal, in one step of the store and under
// the site's lock. It returns a permit, or the verdict with which the run must end instead.
// A dry run gets none, and an unrecorded run needs none.
func (l *Ledger) Claim(ctx context.Context) (*Permit, *report.Verdict) {
	if l.config.DryRun {
		return nil, &report.Verdict{Outcome: report.Ready}
	}
	// The job's owner is asked first, so that a refusal of theirs leaves no cooldown behind.
	if err := l.askOwner(ctx); err != nil {
		return nil, notWritten(err)
	}
	if l.config.Unrecorded {
		return nil, nil
	}
	var refusal *report.Verdict
	permit, err := l.record(ctx, l.config.Identity, func(lastCommit time.Time, receipts []*storetype.Record) error {
		// The cooldown of a later submit is the run's own.
		if l.Committed() {
			return nil
		}
		if refusal = l.refusal(lastCommit, receipts...); refusal != nil {
			return errRefused
		}
		return nil
	})
	if err != nil {
		return nil, cmp.Or(refusal, notWritten(err))
	}
	return permit, nil
}

// Announce tells the job's owner of a step that is no commit and may yet send something. It returns the verdict if they refuse.
func (l *Ledger) Announce(ctx context.Context) *report.Verdict {
	if err := l.askOwner(ctx); err != nil {
		return notWritten(err)
	}
	return nil
}

// Observe records a commit that a person has made already, for the run's identity or else the one given.
// Nothing can refuse it, and it counts as sent even if it cannot be written.
func (l *Ledger) Observe(ctx context.Context, identity string) {
	if _ = l.askOwner(ctx); l.config.Unrecorded {
		l.NoteWrite(true)
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), WriteLimit)
	defer cancel()
	if _, err := l.record(ctx, cmp.Or(identity, l.config.Identity), nil); err != nil {
		l.config.Warn(fmt.Errorf("the request could not be written down, so no cooldown follows it: %w", err))
		l.permits = append(l.permits, &Permit{l, func() error { return nil }})
	}
}

func (l *Ledger) askOwner(ctx context.Context) error {
	if l.config.OnCommit == nil {
		return nil
	}
	return l.config.OnCommit(ctx, l.config.RunID)
}

// record is the only place that writes the journal.
func (l *Ledger) record(ctx context.Context, identity string, admit func(time.Time, []*storetype.Record) error) (*Permit, error) {
	withdraw, err := l.store.RecordCommit(ctx, storetype.Commit{
		Site: l.account, Identity: qualify(identity, l.tenant), RunID: l.config.RunID, Time: time.Now(), ReceiptSites: l.receiptSites(), Admit: admit,
	})
	// A write that failed half way may have left a receipt.
	l.claimed = true
	if err != nil {
		return nil, err
	}
	permit := &Permit{l, withdraw}
	l.permits = append(l.permits, permit)
	return permit, nil
}

// Withdraw takes back a commit that is known not to have been made. A nil permit has none.
func (p *Permit) Withdraw() {
	if p == nil {
		return
	}
	l := p.ledger
	l.permits = slices.DeleteFunc(l.permits, func(other *Permit) bool { return other == p })
	if err := p.withdraw(); err != nil {
		l.config.Warn(err)
	}
}
