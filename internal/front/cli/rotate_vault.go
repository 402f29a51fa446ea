package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/surefoot/surefoot/internal/account/rotate"
	"github.com/surefoot/surefoot/internal/jobs/rotation"
	"github.com/surefoot/surefoot/internal/mail/imap"
	"github.com/surefoot/surefoot/internal/vault/pwned"
	"github.com/spf13/cobra"
)

// wholeVaultFlags are those that `rotate` has for a whole vault.
type wholeVaultFlags struct {
	only, except    []string
	parallel        int
	yes, again, csv bool
	reused, pwned   bool
}

func (f *wholeVaultFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVarP(&f.yes, "yes", "y", false, "for a vault: begin without asking first")
	flags.StringSliceVar(&f.only, "only", nil, "for a vault: only the accounts at this `site` or below it; may be repeated")
	flags.StringSliceVar(&f.except, "except", nil, "for a vault: not the accounts at this `site` or below it; may be repeated")
	flags.BoolVar(&f.reused, "reused", false, "for a vault: the accounts that share their password with another entry")
	flags.BoolVar(&f.pwned, "pwned", false, "for a vault: the accounts whose password is in Have I Been Pwned, which is sent five digits of each hash")
	flags.IntVar(&f.parallel, "parallel", 4, "for a vault: the `number` of sites at once")
	flags.BoolVar(&f.again, "again", false, "for a vault: also the accounts that were rotated in the last 7 days")
	flags.BoolVar(&f.csv, "csv", false, "for a vault: print the report as CSV")
}

func (f *wholeVaultFlags) choice() rotation.Choice {
	choice := rotation.Choice{Only: f.only, Except: f.except, Reused: f.reused}
	if f.pwned {
		choice.Leaked = pwned.Client{URL: os.Getenv("SUREFOOT_PWNED_URL")}.Check
	}
	return choice
}

// ownMailbox names the mailbox even in a run that does not read it, so that its own account is still left to the person.
func (f *rotateFlags) ownMailbox() (box rotation.Mailbox, err error) {
	if address := cmp.Or(f.mailbox.address, os.Getenv("SUREFOOT_MAILBOX")); strings.TrimSpace(address) != "" {
		box.Password = os.Getenv("SUREFOOT_MAILBOX_PASSWORD")
		box.Host, box.User, err = imap.Names(address)
	}
	return box, mailboxError(err)
}

// runVault rotates the accounts of a vault.
func (f *rotateFlags) runVault(ctx context.Context, a *app) error {
	box, err := f.ownMailbox()
	if err != nil {
		return err
	}
	done, err := f.prepare(ctx, a)
	if err != nil {
		return err
	}
	defer done()
	source, err := f.openSource(ctx, a)
	if err != nil {
		return err
	}
	b := &rotation.Batch{
		Rotator: &f.rotator, Source: source.Source, Store: f.store, Mailbox: box,
		Address: f.email, Parallel: f.whole.parallel, Again: f.whole.again, Window: f.headed,
	}
	if len(source.Accounts) == 0 {
		printSkipped(a.err, source.Skipped)
		return fmt.Errorf("%s has no account to rotate; each needs a website and a user name", f.vault)
	}
	r := &rotationReport{source: source, again: f.whole.again, dryRun: f.job.DryRun, hasMailbox: box.Host != ""}
	if r.first, err = b.Choose(ctx, f.whole.choice()); err == nil {
		r.items, err = b.Plan(ctx)
	}
	if err != nil {
		return err
	}
	person := newVaultPrompter(a)
	person.total = r.printPlan(a.err)
	agreed := f.whole.yes || f.job.DryRun || person.total == 0
	if !agreed {
		if agreed, err = person.agrees(ctx, "Change "+counted(person.total, "password", "passwords")); err != nil {
			return err
		}
	}
	if agreed {
		if err := b.Begin(ctx, r.items); err != nil {
			return err
		}
		follow(ctx, b, r.items, person)
	} else if a.err.line("Nothing was changed."); !a.json && !f.whole.csv {
		return exitStatus(1)
	}
	return r.print(a, f.whole.csv)
}

// follow runs the batch with a progress bar, and lets a person who is present do what only they can.
func follow(ctx context.Context, b *rotation.Batch, items []*rotation.Item, person *vaultPrompter) {
	var attended *rotationProgress
	b.Show = func(ended *rotation.Item, left int) {
		if attended != nil {
			attended.stop()
		}
		if ended == nil {
			person.show("", cell{}, left)
		} else {
			person.show(titled(ended.Title, ended.Site.Key)+" ("+ended.Identity+")", rotationCell(ended.Result), left)
		}
	}
	b.Terminal = person.present
	b.Attend = func(item *rotation.Item, account *rotate.Account) {
		s := person.screen
		s.erase()
		s.line("%s", s.paint(bold, fmt.Sprintf("%s (%s) needs you: %s", titled(item.Title, item.Site.Key), item.Identity, readableQuotes(item.Result.Reason))))
		attended = &rotationProgress{newProgress(s), person.answers}
		if account.OnEvent = attended.show; person.present {
			account.Ask = attended.ask
		}
	}
	defer context.AfterFunc(ctx, person.interrupted)()
	b.Do(ctx, items)
	person.screen.erase()
}
