// Package rotation rotates the accounts of a whole vault: several sites at once, each account once however
// often the run is interrupted, and last those that need a person.
//
// It imports account/rotate, the vault's types and the store's.
package rotation

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/surefoot/surefoot/internal/account/rotate"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store/storetype"
	"github.com/surefoot/surefoot/internal/vault"
	"github.com/surefoot/surefoot/internal/vault/secrets"
)

// A Source is a vault, with the accounts in it.
type Source struct {
	*vault.Vault
	Secrets secrets.Vault
	// Entries returns the IDs of an account's entries in Secrets. The one whose password counts comes first.
	Entries func(vault.Account) ([]string, error)
	// Saved holds every entry of the vault as it was read, by its row, also those that are no account.
	Saved map[int]secrets.Entry
}

// An Item is an account, and what is to come of it or has.
type Item struct {
	vault.Account
	// Way is the one that it begins with, or "" if it is left to the person. Why gives the reason for either.
	Way report.Via
	Why string
	// Earlier is when an earlier run changed its password, if one has.
	Earlier time.Time
	Result  report.Result

	ids   []string
	entry secrets.Entry
	// siblings may be the same account, on other hosts of the site.
	siblings []*Item
	account  *rotate.Account
	done     atomic.Bool
}

// ToDo reports whether the run is to rotate it.
func (item *Item) ToDo() bool { return item.Way != "" && item.Earlier.IsZero() }

// Plan returns an item for each account of the source. One that was rotated in the last days has its result, unless again is set.
func (b *Batch) Plan(ctx context.Context, again bool) (items []*Item, err error) {
	alike := map[[3]string][]*Item{}
	for _, account := range b.Source.Accounts {
		item := &Item{Account: account, Result: report.Stopped(account.Site.Key, report.Skipped, report.NotTried, "the run stopped before it came to this account")}
		if item.ids, err = b.Source.Entries(account); err == nil {
			item.entry, err = b.Source.Secrets.Load(ctx, item.ids[0])
		}
		items, item.Result.Password = append(items, item), report.Unchanged
		if err != nil {
			item.leave(report.VaultFailed, err.Error())
			continue
		}
		if len(item.entry.Pending) > 0 {
			item.Result.Password = report.Unknown
		}
		if why := b.Mailbox.keptBack(account); why != "" {
			item.leave(report.LeftToPerson, why)
			continue
		}
		if item.Way, item.Why = b.Rotator.Way(account.Site, item.entry); item.Way == "" {
			item.leave(report.LeftToPerson, item.Why)
			continue
		}
		if len(item.entry.Pending) > 0 {
			item.Why = "an earlier run left a password pending"
		} else if !again && !b.Rotator.Job.DryRun {
			if err := b.recall(ctx, item); err != nil {
				return nil, err
			}
		}
		if key := [3]string{site.Owner(account.Site.Key), strings.ToLower(account.Identity), item.entry.Password}; item.ToDo() && key[2] != "" {
			alike[key] = append(alike[key], item)
		}
	}
	for _, group := range alike {
		if len(group) > mostSiblings {
			continue
		}
		for _, item := range group {
			item.siblings = slices.DeleteFunc(slices.Clone(group), func(other *Item) bool { return other == item })
		}
	}
	return items, nil
}

// One account has few hosts. More entries than this are tenants, and each pending password would cost them all a write.
const mostSiblings = 10

func (item *Item) leave(code report.ReasonCode, why string) {
	item.Why, item.Result.ReasonCode, item.Result.Reason = why, code, why
}

// receiptLife is long enough to work through a large vault, and over by the next breach.
const receiptLife = 7 * 24 * time.Hour

// receiptName keeps a rotation's receipt apart from that of a reset, and from another tenant's.
func receiptName(item *Item) string {
	return "rotation " + site.Place(item.Site.Entry) + " " + item.Identity
}

// recall gives the item the result of an earlier run, if that has changed its password.
func (b *Batch) recall(ctx context.Context, item *Item) error {
	receipt, err := b.Store.Receipt(ctx, item.Site.Key, receiptName(item))
	if receipt != nil && receipt.Result != nil && time.Since(receipt.Time) < receiptLife {
		item.Earlier, item.Result = receipt.Time, *receipt.Result
	}
	return err
}

// Forget drops the items' receipts, so that a run that does them again can be resumed in its turn.
func (b *Batch) Forget(ctx context.Context, items []*Item) error {
	for _, item := range items {
		if err := b.putReceipt(ctx, item, nil); err != nil {
			return err
		}
	}
	return nil
}

func (b *Batch) putReceipt(ctx context.Context, item *Item, receipt *storetype.Record) error {
	return b.Store.UpdateReceipt(ctx, item.Site.Key, receiptName(item), func(*storetype.Record) (*storetype.Record, error) { return receipt, nil })
}
