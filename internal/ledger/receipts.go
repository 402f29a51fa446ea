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
//
// A value serves one entry of a vault, and one goroutine.
type Receipts struct {
	// Entry is the account's URL, which decides its tenant.
	Entry string
	// tenant is set once a run has found it out.
	tenant *string

	Store interface {
		Lookup(ctx context.Context, key string) (*script.File, error)
		Receipt(ctx context.Context, key, identity string) (*storetype.Record, error)
		UpdateReceipt(ctx context.Context, key, identity string, change func(*storetype.Record) (*storetype.Record, error)) error
	}
}

func current(receipt *storetype.Record) bool {
	return receipt != nil && time.Since(receipt.Time) < receiptLife
}

// Find returns the account's receipt, or nil if it has none that still counts, or if only a run can tell its tenant.
func (r *Receipts) Find(ctx context.Context, site, identity string) (*storetype.Record, error) {
	sites, identity, known := r.locate(ctx, site, identity)
	if !known {
		return nil, nil
	}
	return r.find(ctx, sites, identity)
}

// Forget removes the account's receipt. An entry that no run has seen is taken for the first tenant's.
func (r *Receipts) Forget(ctx context.Context, site, identity string) error {
	sites, identity, _ := r.locate(ctx, site, identity)
	return r.update(ctx, sites, identity, func(*storetype.Record) *storetype.Record { return nil })
}

// Copy gives an account the result of a request that was made for it under another identity.
func (r *Receipts) Copy(ctx context.Context, site, identity string, at time.Time, result *report.Result) {
	sites, identity, _ := r.locate(context.WithoutCancel(ctx), site, identity)
	r.complete(ctx, sites, identity, result, func(*storetype.Record) *storetype.Record {
		return &storetype.Record{RunID: result.RunID, Time: at, Result: result}
	})
}

// locate returns where the account's receipts are kept, and whether its tenant is known.
func (r *Receipts) locate(ctx context.Context, site, identity string) (sites []string, qualified string, known bool) {
	// A damaged file is reported by the site's own run.
	file, _ := r.Store.Lookup(ctx, site)
	tenant, known := file.TenantAt(r.Entry)
	if r.tenant != nil {
		tenant, known = *r.tenant, true
	}
	return slices.Compact([]string{site, accountOf(file, site)}), qualify(identity, tenant), known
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
