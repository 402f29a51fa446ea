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
	// Chosen says what is wrong with its password, if it was chosen for that.
	Chosen string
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

// Plan returns an item for each account of the source. One that was rotated in the last days has its result, unless Again is set.
func (b *Batch) Plan(ctx context.Context) (items []*Item, err error) {
	alike := map[[3]string][]*Item{}
	for _, account := range b.Source.Accounts {
		item := &Item{Account: account, Chosen: b.chosen[account.Rows[0]], Result: report.Stopped(account.Site.Key, report.Skipped, report.NotTried, "the run stopped before it came to this account")}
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
		} else if !b.Again && !b.Rotator.Job.DryRun {
			receipt, err := b.receipt(ctx, account)
			if err != nil {
				return nil, err
			} else if receipt != nil && receipt.Result != nil {
				item.Earlier, item.Result = receipt.Time, *receipt.Result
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
