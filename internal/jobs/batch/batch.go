// Package batch asks for the resets of a whole vault: several sites at once,
// in waves, and none twice however often it is interrupted and started again.
//
// It imports the engine, the ledger, the vault and account/forms.
package batch

import (
	"context"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/ledger"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store/storetype"
	"github.com/surefoot/surefoot/internal/vault"
)

// A Batch says how a vault's accounts are to be done.
type Batch struct {
	// Run does a job, and restarts a browser that has died.
	Run   func(context.Context, engine.Job) (report.Result, error)
	Store storetype.Store
	// Job is what all runs have in common.
	Job engine.Job
	// Address is given where a form wants one and the account has only a user name.
	Address  string
	Parallel int
	// Wave is how many requests are sent before the person is asked. 0 means all.
	Wave   int
	Person Person
}

// A Person follows a batch, and is called on the goroutine of Do.
type Person interface {
	// Show is told of an item that has ended, or of none, and of how many are left.
	Show(ended *Item, left int)
	// NextWave reports whether to go on.
	NextWave(ctx context.Context, sent, left int) bool
	// Outage is told that so many unrelated sites failed in a row. It waits, and reports whether to go on.
	// Pauses counts the earlier ones since any site last answered.
	Outage(ctx context.Context, sites, pauses int) bool
}

// An Item is an account, and what has come of it.
type Item struct {
	vault.Account
	Result report.Result
	// Earlier is when the request was made, if that was not by this account's run in this batch.
	Earlier time.Time
	// ByAddress is set where Batch.Address stood in for the user name.
	ByAddress bool

	receipts *ledger.Receipts
	tries    int
	paused   bool
}

const (
	// mostTries covers a browser that dies once or twice.
	mostTries = 3
	// An old vault has dead sites, but hardly this many in a row.
	outageSites = 5
)

// A round is the state of Do.
type round struct {
	*Batch
	pending []*Item
	// busy are the sites with a run. A second run would only wait for the site's lock.
	busy map[string]bool
	// failed are the items since any site last answered.
	failed       []*Item
	sent, pauses int
}

// Do gives each item that is still to do its result. After an interrupt it waits
// for the runs that are past their commit, and the items that have not begun keep the result of Plan.
func (b *Batch) Do(ctx context.Context, items []*Item) {
	r := &round{Batch: b, busy: map[string]bool{}}
	r.pending = slices.DeleteFunc(slices.Clone(items), func(item *Item) bool { return !item.Earlier.IsZero() })
	ended := make(chan *Item)
	b.Person.Show(nil, len(r.pending))
	for {
		for item := r.take(ctx); item != nil; item = r.take(ctx) {
			go func() {
				b.reset(ctx, item)
				ended <- item
			}()
		}
		switch {
		case len(r.busy) > 0:
			r.note(ctx, <-ended)
		case ctx.Err() != nil || !r.goOn(ctx):
			return
		}
	}
}

// take returns the next item that may begin now, or nil.
func (r *round) take(ctx context.Context) *Item {
	if ctx.Err() != nil || len(r.busy) >= r.Parallel || r.Wave > 0 && r.sent+len(r.busy) >= r.Wave || r.outage() {
		return nil
	}
	i := slices.IndexFunc(r.pending, func(item *Item) bool { return !r.busy[item.Site.Key] })
	if i < 0 {
		return nil
	}
	item := r.pending[i]
	r.pending, r.busy[item.Site.Key] = slices.Delete(r.pending, i, i+1), true
	return item
}

func (r *round) note(ctx context.Context, item *Item) {
	delete(r.busy, item.Site.Key)
	result := &item.Result
	if item.tries++; result.Retryable() && item.tries < mostTries && ctx.Err() == nil {
		r.pending = slices.Insert(r.pending, 0, item)
		return
	}
	if result.Committed && item.Earlier.IsZero() {
		r.sent++
	}
	switch {
	case !item.Earlier.IsZero() || result.Outcome == report.Skipped: // the site was not asked
	case result.Retryable() || result.Outcome == report.Unreachable || result.Outcome == report.Unconfirmed || result.ReasonCode == report.Timeout:
		r.failed = append(r.failed, item)
	default:
		r.failed, r.pauses = nil, 0
	}
	r.Person.Show(item, len(r.pending)+len(r.busy))
}

// outage reports whether the fault is more likely here than at the sites.
func (r *round) outage() bool {
	owners := map[string]bool{}
	for _, item := range r.failed {
		owners[site.Owner(item.Site.Key)] = true
	}
	return len(owners) >= outageSites
}

// goOn is called when nothing runs and nothing may begin.
func (r *round) goOn(ctx context.Context) bool {
	if !r.outage() {
		sent := r.sent
		r.sent = 0
		return len(r.pending) > 0 && r.Person.NextWave(ctx, sent, len(r.pending))
	}
	// Those that sent nothing get one more try, at the end, in case they are really dead.
	for _, item := range r.failed {
		if !item.Result.Committed && !item.paused {
			item.paused, item.tries, r.pending = true, 0, append(r.pending, item)
		}
	}
	r.failed = nil
	r.pauses++
	return len(r.pending) > 0 && r.Person.Outage(ctx, outageSites, r.pauses-1)
}
