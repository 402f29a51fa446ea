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
	// Again also takes the accounts that were rotated in the last days.
	Again bool
	// Show is told of an item that has ended, or of none, and of how many are left. It is called on the goroutine of Do.
	Show func(ended *Item, left int)
	// Attend hands an account to the person: it sets its Ask and OnEvent. Terminal is set if they can answer, and Window if they can use its page.
	Attend           func(*Item, *rotate.Account)
	Terminal, Window bool

	// chosen has the reasons that Choose has found, by each account's first row.
	chosen map[int]string
	// standIn lets tests replace Rotator.Rotate.
	standIn func(context.Context, *rotate.Account) (report.Result, error)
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
			pending = append(pending, item.reopenSiblings(forPerson)...)
			b.Show(item, len(pending)+len(busy)+len(forPerson))
		}
	}
	for i, item := range forPerson {
		if ctx.Err() == nil {
			b.rotate(ctx, item, true)
			for _, sibling := range item.reopenSiblings(forPerson[i:]) {
				b.rotate(ctx, sibling, false)
			}
		}
		b.Show(item, len(forPerson)-i-1)
	}
}

// reopenSiblings is for an item that has ended. If its password was changed, so may be that of a sibling which had stopped before.
// It returns those whose sign-in had worked, as a sign-in with the new password settles them.
func (item *Item) reopenSiblings(waiting []*Item) (again []*Item) {
	for _, sibling := range item.siblings {
		if item.Result.Password != report.Changed || sibling.Result.Password != report.Unchanged {
			continue
		}
		if sibling.Result.Password = report.Unknown; sibling.Result.ReasonCode == report.FormNotFound && !slices.Contains(waiting, sibling) {
			again = append(again, sibling)
		}
	}
	return again
}

// mostTries covers a browser that dies once or twice.
const mostTries = 3

// needsPerson reports whether the item has stopped at something that the person here can do.
func (b *Batch) needsPerson(item *Item) bool {
	result := &item.Result
	wantsMail := result.ReasonCode == report.NoMail && result.Outcome == report.NeedsInput ||
		b.Rotator.Mailbox == nil && b.Rotator.Via == "" && result.Password == report.Unchanged && (result.ReasonCode == report.SignInRefused || result.ReasonCode == report.FormNotFound)
	return !b.Rotator.Job.DryRun && (b.Window && result.Outcome == report.Captcha || b.Terminal && (result.ReasonCode == report.SecondFactor || wantsMail))
}

func (b *Batch) rotate(ctx context.Context, item *Item, attended bool) {
	if item.account == nil {
		item.account = &rotate.Account{Site: item.Site, Name: item.Identity, Address: b.Address, Vault: entries{b, item}, ID: item.ids[0], MayShare: b.mayShare(item)}
	}
	if item.account.Unattended = !attended; attended {
		b.Attend(item, item.account)
	}
	do := b.Rotator.Rotate
	if b.standIn != nil {
		do = b.standIn
	}
	result, err := do(ctx, item.account)
	switch {
	case err != nil && ctx.Err() != nil:
		return // it keeps the result of one that was not tried
	case err != nil:
		result = report.Stopped(item.Site.Key, report.Failed, report.Internal, err.Error())
		result.Password = item.Result.Password
	}
	item.Result = result
}
