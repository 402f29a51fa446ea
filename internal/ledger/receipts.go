package ledger

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

// receiptLife is long enough to work through a large vault, and over by the next breach.
const receiptLife = 7 * 24 * time.Hour

// Receipts tell a vault's run which accounts are done, whatever the cooldown. A host that
// uses another's script has its receipt under both, so that their rows get one request.
type Receipts struct {
	Store interface {
		Lookup(ctx context.Context, key string) (*script.File, error)
		Receipt(ctx context.Context, key, identity string) (*storetype.Record, error)
		UpdateReceipt(ctx context.Context, key, identity string, change func(*storetype.Record) (*storetype.Record, error)) error
	}
}

func current(receipt *storetype.Record) bool {
	return receipt != nil && time.Since(receipt.Time) < receiptLife
}

// Find returns the account's receipt, or nil if it has none that still counts.
func (r *Receipts) Find(ctx context.Context, site, identity string) (*storetype.Record, error) {
	return r.find(ctx, r.sites(ctx, site), identity)
}

// Forget removes the account's receipt.
func (r *Receipts) Forget(ctx context.Context, site, identity string) error {
	return r.update(ctx, r.sites(ctx, site), identity, func(*storetype.Record) *storetype.Record { return nil })
}

// Copy gives an account the result of a request that was made for it under another identity.
func (r *Receipts) Copy(ctx context.Context, site, identity string, at time.Time, result *report.Result) {
	r.complete(ctx, r.sites(context.WithoutCancel(ctx), site), identity, result, func(*storetype.Record) *storetype.Record {
		return &storetype.Record{RunID: result.RunID, Time: at, Result: result}
	})
}

func (r *Receipts) sites(ctx context.Context, site string) []string {
	// A damaged file is reported by the site's own run.
	file, _ := r.Store.Lookup(ctx, site)
	return slices.Compact([]string{site, accountOf(file, site)})
}

func (r *Receipts) find(ctx context.Context, sites []string, identity string) (*storetype.Record, error) {
	for _, site := range sites {
		if receipt, err := r.Store.Receipt(ctx, site, identity); err != nil || current(receipt) {
			return receipt, err
		}
	}
	return nil, nil
}

func (r *Receipts) update(ctx context.Context, sites []string, identity string, change func(*storetype.Record) *storetype.Record) (err error) {
	for _, site := range sites {
		err = cmp.Or(err, r.Store.UpdateReceipt(ctx, site, identity, func(old *storetype.Record) (*storetype.Record, error) { return change(old), nil }))
	}
	return err
}

// complete is update at the end of a run. It goes on after an interrupt, and a failure becomes a warning in the result.
func (r *Receipts) complete(ctx context.Context, sites []string, identity string, result *report.Result, change func(*storetype.Record) *storetype.Record) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), WriteLimit)
	defer cancel()
	if err := r.update(ctx, sites, identity, change); err != nil {
		result.Warnings = append(result.Warnings, fmt.Sprint("the result was not stored, so a later run will call it unconfirmed: ", err))
	}
}
