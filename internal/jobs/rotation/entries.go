package rotation

import (
	"context"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/store/storetype"
	"github.com/surefoot/surefoot/internal/vault/secrets"
)

// entries is the vault as one item's rotation sees it. What it saves goes to all of the account's entries.
//
// The item's first entry is written first when a password becomes pending, and last when it is promoted.
// So after a crash between two writes it has the password pending, and the next run finishes the rest.
type entries struct {
	*Batch
	item *Item
}

// sharing returns the entries that get a pending password: the account's own, and those that may be the same account.
// Their own rotation begins by signing in with it, which settles whether they are.
func (e entries) sharing() []string {
	ids := slices.Clone(e.item.ids)
	for _, sibling := range e.item.siblings {
		if !sibling.done.Load() {
			ids = append(ids, sibling.ids...)
		}
	}
	return ids
}

func (e entries) Load(ctx context.Context, id string) (secrets.Entry, error) {
	return e.Source.Secrets.Load(ctx, id)
}

func (e entries) AddPending(ctx context.Context, _, password string) error {
	for _, id := range e.sharing() {
		if err := e.Source.Secrets.AddPending(ctx, id, password); err != nil {
			return err
		}
	}
	return nil
}

func (e entries) DropPending(ctx context.Context, _, password string) error {
	for _, id := range slices.Backward(e.sharing()) {
		if err := e.Source.Secrets.DropPending(ctx, id, password); err != nil {
			return err
		}
	}
	return nil
}

// Promote writes the receipt first. The other way round, a crash between the two would have the account changed twice.
func (e entries) Promote(ctx context.Context, _, password string) error {
	result := report.Stopped(e.item.Site.Key, report.Success, "", "")
	result.Committed, result.Password = true, report.Changed
	if err := e.putReceipt(ctx, e.item.Account, &storetype.Record{Time: time.Now(), Result: &result}); err != nil {
		return err
	}
	for _, id := range slices.Backward(e.item.ids) {
		entry, err := e.Load(ctx, id)
		if err == nil && entry.Password != password && !slices.Contains(entry.Pending, password) {
			err = e.Source.Secrets.AddPending(ctx, id, password)
		}
		if err == nil && (entry.Password != password || len(entry.Pending) > 0) {
			err = e.Source.Secrets.Promote(ctx, id, password)
		}
		if err != nil {
			return err
		}
	}
	e.item.done.Store(true)
	return nil
}

// mayShare reports whether the item may get another entry's password as pending, or has got it in an earlier run.
func (b *Batch) mayShare(item *Item) bool {
	if len(item.entry.Pending) == 0 || len(item.siblings) > 0 {
		return len(item.siblings) > 0
	}
	for row, other := range b.Source.Saved {
		if slices.Contains(item.entry.Pending, other.Password) && !slices.Contains(item.Rows, row) {
			return true
		}
	}
	return false
}
