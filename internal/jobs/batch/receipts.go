package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/store/storetype"
	"github.com/surefoot/surefoot/internal/vault"
)

// receiptLife is long enough to work through a large vault, and over by the next breach.
const receiptLife = 7 * 24 * time.Hour

func counts(receipt *storetype.Record) bool {
	return receipt != nil && time.Since(receipt.Time) < receiptLife
}

// Plan returns an item for each account. One that an earlier batch has done has its result, unless again is set.
func (b *Batch) Plan(ctx context.Context, accounts []vault.Account, again bool) ([]*Item, error) {
	var items []*Item
	for _, account := range accounts {
		item := &Item{Account: account}
		if items = append(items, item); !again {
			if err := b.recall(ctx, item, account.Identity); err != nil {
				return nil, err
			}
		}
		if item.Earlier.IsZero() || b.wantsAddress(item) {
			item.Earlier = time.Time{}
			item.Result = report.Stopped(account.Site.Key, report.Skipped, report.NotTried, "the run stopped before it came to this account")
		}
	}
	return items, nil
}

// Forget drops the items' receipts, so that they are asked again, and this batch can be resumed in its turn.
func (b *Batch) Forget(ctx context.Context, items []*Item) error {
	for _, item := range items {
		identities := []string{item.Identity}
		if b.hasSpare(item) {
			identities = append(identities, b.Address)
		}
		for _, identity := range identities {
			if err := b.Store.UpdateReceipt(ctx, item.Site.Key, identity, func(*storetype.Record) (*storetype.Record, error) { return nil, nil }); err != nil {
				return err
			}
		}
	}
	return nil
}

// recall gives the item the result on its receipt, if it has one.
func (b *Batch) recall(ctx context.Context, item *Item, identity string) error {
	item.Earlier = time.Time{}
	receipt, err := b.Store.Receipt(ctx, item.Site.Key, identity)
	if !counts(receipt) || b.Job.DryRun {
		return err
	}
	if item.Earlier = receipt.Time; receipt.Result != nil {
		item.Result = *receipt.Result
		return nil
	}
	item.Result = report.Stopped(item.Site.Key, report.Unconfirmed, report.Interrupted, "an earlier run was cut off as it sent the request")
	item.Result.RunID, item.Result.Committed = receipt.RunID, true
	return nil
}

func (b *Batch) hasSpare(item *Item) bool { return b.Address != "" && !vault.IsAddress(item.Identity) }

func (b *Batch) wantsAddress(item *Item) bool {
	return b.hasSpare(item) && item.Result.ReasonCode == report.IdentityRejected
}

// reset does one account.
func (b *Batch) reset(ctx context.Context, item *Item) {
	b.ask(ctx, item, item.Identity, b.hasSpare(item))
	if item.ByAddress = b.wantsAddress(item); !item.ByAddress {
		return
	}
	// The address has a receipt of its own, as other rows for the site may lead to it too.
	if b.ask(ctx, item, b.Address, false); item.Result.Committed && item.Result.ReasonCode != report.IdentityRejected && !b.Job.DryRun {
		b.amend(ctx, item, item.Identity, func(*storetype.Record) *storetype.Record {
			return &storetype.Record{RunID: item.Result.RunID, Time: cmp.Or(item.Earlier, time.Now().UTC()), Result: &item.Result}
		})
	}
}

// ask makes one run, unless the identity has a receipt. It writes one before the commit, and completes it after.
func (b *Batch) ask(ctx context.Context, item *Item, identity string, spare bool) {
	key, job, committer := item.Site.Key, b.Job, ""
	job.Site, job.Identity, job.AddressAtHand = item.Site, identity, spare
	// An interrupt spares a run that is past its commit. Without the site's answer, the account would stay unconfirmed.
	running, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	disarm := context.AfterFunc(ctx, stop)
	defer disarm()
	if !job.DryRun {
		job.OnCommit = func(committing context.Context, runID string) error {
			// For a moment after an interrupt, it can still be disarmed.
			if committer == "" && (ctx.Err() != nil || !disarm()) {
				<-running.Done()
				return running.Err()
			}
			committer = runID
			return b.Store.UpdateReceipt(committing, key, identity, func(old *storetype.Record) (*storetype.Record, error) {
				if counts(old) && old.RunID != runID {
					return nil, errors.New("another run of a vault has just done this account")
				}
				return &storetype.Record{RunID: runID, Time: time.Now().UTC()}, nil
			})
		}
	}
	err := b.recall(ctx, item, identity)
	if err == nil && item.Earlier.IsZero() {
		item.Result, err = b.Run(running, job)
	}
	switch {
	case err != nil && ctx.Err() != nil:
		item.Result = report.Stopped(key, report.Failed, report.Interrupted, "the run was interrupted")
	case err != nil:
		item.Result = report.Stopped(key, report.Failed, report.Internal, err.Error())
	case committer != "":
		b.amend(ctx, item, identity, func(old *storetype.Record) *storetype.Record {
			if old == nil || old.RunID != committer {
				return old
			} else if !item.Result.Committed {
				return nil
			}
			return &storetype.Record{RunID: committer, Time: old.Time, Result: &item.Result}
		})
	}
}

// Storing goes on after an interrupt, but not for ever.
const storingLimit = 10 * time.Second

func (b *Batch) amend(ctx context.Context, item *Item, identity string, change func(*storetype.Record) *storetype.Record) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), storingLimit)
	defer cancel()
	err := b.Store.UpdateReceipt(ctx, item.Site.Key, identity, func(old *storetype.Record) (*storetype.Record, error) { return change(old), nil })
	if err != nil {
		item.Result.Warnings = append(item.Result.Warnings, fmt.Sprint("the result was not stored, so a later run will call it unconfirmed: ", err))
	}
}
