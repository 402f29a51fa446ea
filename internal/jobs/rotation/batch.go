package rotation

import (
	"context"
	"slices"

	"github.com/surefoot/surefoot/internal/account/rotate"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

// A Batch says how a vault's accounts are to be rotated.
type Batch struct {
	Rotator *rotate.Rotator
	Source  Source
	Store   storetype.Store
	Mailbox Mailbox
	// Address is where the mail goes for an account that has only a user name.
	Address  string
	Parallel int
	// Show is told of an item that has ended, or of none, and of how many are left. It is called on the goroutine of Do.
	Show func(ended *Item, left int)
	// Attend, if set, hands an account to the person: it sets its Ask and OnEvent. Window is set if they can also use its page.
	Attend func(*Item, *rotate.Account)
	Window bool
}

// Do gives each item that is to do its result. After an interrupt it waits for the changes that were sent to reach their proof.
func (b *Batch) Do(ctx context.Context, items []*Item) {
	pending := slices.DeleteFunc(slices.Clone(items), func(item *Item) bool { return !item.ToDo() })
	var forPerson []*Item
	// The hosts of one site may share an account and a sender, so they take turns.
	busy, ended, tries := map[string]bool{}, make(chan *Item), map[*Item]int{}
	b.Show(nil, len(pending))
	for {
		for len(busy) < b.Parallel && ctx.Err() == nil {
			i := slices.IndexFunc(pending, func(item *Item) bool { return !busy[site.Owner(item.Site.Key)] })
			if i < 0 {
				break
			}
			item := pending[i]
			pending, busy[site.Owner(item.Site.Key)] = slices.Delete(pending, i, i+1), true
			go func() {
				b.rotate(ctx, item, false)
				ended <- item
			}()
		}
		if len(busy) == 0 {
			break
		}
		item := <-ended
		delete(busy, site.Owner(item.Site.Key))
		switch tries[item]++; {
		case item.Result.Retryable() && tries[item] < mostTries && ctx.Err() == nil:
			pending = slices.Insert(pending, 0, item)
		case b.needsPerson(item):
			forPerson = append(forPerson, item)
		default:
			b.Show(item, len(pending)+len(busy)+len(forPerson))
		}
	}
	for i, item := range forPerson {
		if ctx.Err() == nil {
			b.rotate(ctx, item, true)
		}
		b.Show(item, len(forPerson)-i-1)
	}
}

// mostTries covers a browser that dies once or twice.
const mostTries = 3

// needsPerson reports whether the item has stopped at something that the person here can do.
func (b *Batch) needsPerson(item *Item) bool {
	result := &item.Result
	wantsMail := result.ReasonCode == report.NoMail && result.Outcome == report.NeedsInput ||
		b.Rotator.Mailbox == nil && b.Rotator.Via == "" && result.Password == report.Unchanged && (result.ReasonCode == report.SignInRefused || result.ReasonCode == report.FormNotFound)
	return b.Attend != nil && !b.Rotator.Job.DryRun && (b.Window && result.Outcome == report.Captcha || result.ReasonCode == report.SecondFactor || wantsMail)
}

func (b *Batch) rotate(ctx context.Context, item *Item, attended bool) {
	if item.account == nil {
		item.account = &rotate.Account{Site: item.Site, Name: item.Identity, Address: b.Address, Vault: entries{b, item}, ID: item.ids[0]}
	}
	if item.account.Unattended = !attended; attended {
		b.Attend(item, item.account)
	}
	result, err := b.Rotator.Rotate(ctx, item.account)
	switch {
	case err != nil && ctx.Err() != nil:
		return // it keeps the result of one that was not tried
	case err != nil:
		result = report.Stopped(item.Site.Key, report.Failed, report.Internal, err.Error())
		result.Password = item.Result.Password
	}
	item.Result = result
}
