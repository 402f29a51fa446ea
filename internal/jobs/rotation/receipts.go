package rotation

import (
	"context"
	"time"

	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store/storetype"
	"github.com/surefoot/surefoot/internal/vault"
)

// receiptLife is long enough to work through a large vault, and over by the next breach.
const receiptLife = 7 * 24 * time.Hour

// receiptName keeps a rotation's receipt apart from that of a reset, and from another tenant's.
func receiptName(account vault.Account) string {
	return "rotation " + site.Place(account.Site.Entry) + " " + account.Identity
}

// receipt returns nil if the account has none from the last days. One without a result is for an account that was chosen and not yet changed.
func (b *Batch) receipt(ctx context.Context, account vault.Account) (*storetype.Record, error) {
	receipt, err := b.Store.Receipt(ctx, account.Site.Key, receiptName(account))
	if receipt == nil || time.Since(receipt.Time) >= receiptLife {
		return nil, err
	}
	return receipt, err
}

func (b *Batch) putReceipt(ctx context.Context, account vault.Account, receipt *storetype.Record) error {
	return b.Store.UpdateReceipt(ctx, account.Site.Key, receiptName(account), func(*storetype.Record) (*storetype.Record, error) { return receipt, nil })
}

// Begin lets a later run go on where this one stops: it marks the accounts that were chosen for their password, and drops the receipts that Again overrules.
func (b *Batch) Begin(ctx context.Context, items []*Item) (err error) {
	for _, item := range items {
		switch {
		case b.Rotator.Job.DryRun, !item.ToDo():
		case item.Chosen != "":
			err = b.putReceipt(ctx, item.Account, &storetype.Record{Time: time.Now()})
		case b.Again:
			err = b.putReceipt(ctx, item.Account, nil)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
