package batch

import (
	"context"
	"time"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/ledger"
	"github.com/surefoot/surefoot/internal/vault"
)

// Plan returns an item for each account. One that an earlier batch has done has its result, unless again is set.
func (b *Batch) Plan(ctx context.Context, accounts []vault.Account, again bool) ([]*Item, error) {
	var items []*Item
	for _, account := range accounts {
		item := &Item{Account: account, receipts: &ledger.Receipts{Store: b.Store, Entry: account.Site.Entry}}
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
			if err := item.receipts.Forget(ctx, item.Site.Key, identity); err != nil {
				return err
			}
		}
	}
	return nil
}

// recall gives the item the result on its receipt, if it has one.
func (b *Batch) recall(ctx context.Context, item *Item, identity string) error {
	item.Earlier = time.Time{}
	receipt, err := item.receipts.Find(ctx, item.Site.Key, identity)
	if receipt == nil || b.Job.DryRun {
		return err
	}
	if item.Earlier = receipt.Time; receipt.Result != nil {
		item.Result = *receipt.Result
		item.Result.Site = item.Site.Key // the receipt may be that of a host with the same script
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
	refusal := *item
	if b.ask(ctx, item, b.Address, false); item.Result.ReasonCode == report.ValueWanted && refusal.Result.Committed {
		*item = refusal // the form wants both, and has had them
		return
	}
	receipt, _ := item.receipts.Find(context.WithoutCancel(ctx), item.Site.Key, b.Address)
	if receipt != nil && item.Result.ReasonCode != report.IdentityRejected && !b.Job.DryRun {
		item.receipts.Copy(ctx, item.Site.Key, item.Identity, receipt.Time, &item.Result)
	}
}

// ask makes one run, unless the identity has a receipt. The run's ledger writes one with the commit.
func (b *Batch) ask(ctx context.Context, item *Item, identity string, spare bool) {
	job := b.Job
	job.Site, job.Identity, job.AddressAtHand = item.Site, identity, spare
	if spare {
		job.Offer(forms.EmailValue, b.Address)
	}
	// An interrupt spares a run that is past its commit. Without the site's answer, the account would stay unconfirmed.
	running, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	disarm := context.AfterFunc(ctx, stop)
	defer disarm()
	if spared := false; !job.DryRun {
		job.Receipts, job.OnCommit = item.receipts, func(context.Context, string) error {
			// For a moment after an interrupt, it can still be disarmed.
			if spared = spared || ctx.Err() == nil && disarm(); !spared {
				<-running.Done()
			}
			return running.Err()
		}
	}

	err := b.recall(ctx, item, identity)
	if err == nil && item.Earlier.IsZero() {
		item.Result, err = b.Run(running, job)
		// The run may have found that its entry leads to an account that is done.
		if code := item.Result.ReasonCode; err == nil && !item.Result.Committed && (code == report.Cooldown || code == report.JournalFailed) {
			_ = b.recall(ctx, item, identity) // without a receipt, the refusal stands
		}
	}
	if err != nil && ctx.Err() != nil {
		item.Result = report.Stopped(item.Site.Key, report.Failed, report.Interrupted, "the run was interrupted")
	} else if err != nil {
		item.Result = report.Stopped(item.Site.Key, report.Failed, report.Internal, err.Error())
	}
}
