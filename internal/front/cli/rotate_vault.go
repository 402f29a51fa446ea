package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/surefoot/surefoot/internal/account/rotate"
	"github.com/surefoot/surefoot/internal/jobs/rotation"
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

// choose narrows the source. It returns why each account was chosen, by its first row, and what is wrong with the mailbox's own password.
func (f *wholeVaultFlags) choose(ctx context.Context, source rotation.Source, box rotation.Mailbox) (reasons map[int]string, mailboxFault string, err error) {
	reused, leaked := source.Reused(), map[string]bool{}
	own := []string{}
	for _, account := range source.Accounts {
		if box.Owns(account) {
			own = append(own, source.Saved[account.Rows[0]].Password)
		}
	}
	// An app password is in no entry, and the mailbox's own password is in its own.
	if given := os.Getenv("SUREFOOT_MAILBOX_PASSWORD"); box.Host != "" && given != "" && !slices.Contains(own, given) {
		own = append(own, given)
		reused[given] = reused[given] || slices.Contains(source.Passwords(), given)
	}
	if err := source.Narrow(f.only, f.except); err != nil {
		return nil, "", err
	}
	if f.pwned {
		if leaked, err = (pwned.Client{URL: os.Getenv("SUREFOOT_PWNED_URL")}).Check(ctx, slices.DeleteFunc(append(source.Passwords(), own...), func(p string) bool { return p == "" })); err != nil {
			return nil, "", err
		}
	}
	for _, password := range own {
		if leaked[password] {
			mailboxFault = "has leaked"
		} else if reused[password] {
			mailboxFault = cmp.Or(mailboxFault, "is also used elsewhere")
		}
	}
	if f.reused || f.pwned {
		reasons = source.Choose(func(password string) string {
			if leaked[password] {
				return "its password has leaked"
			} else if f.reused && reused[password] {
				return "its password is reused"
			}
			return ""
		}, "--reused or --pwned does not choose it")
	}
	return reasons, mailboxFault, nil
}

// runVault rotates the accounts of a vault.
func (f *rotateFlags) runVault(ctx context.Context, a *app) error {
	box, done, err := f.prepare(ctx, a)
	if err != nil {
		return err
	}
	defer done()
	source, err := f.openSource(ctx, a)
	if err != nil {
		return err
	}
	b := &rotation.Batch{Rotator: &f.rotator, Source: source.Source, Store: f.store, Address: f.email, Parallel: f.whole.parallel, Window: f.headed}
	if box != nil {
		b.Mailbox = rotation.Mailbox{Host: box.Host(), User: box.User()}
	}
	if len(source.Accounts) == 0 {
		printSkipped(a.err, source.Skipped)
		return fmt.Errorf("%s has no account to rotate; each needs a website and a user name", f.vault)
	}
	r := &rotationReport{source: source}
	reasons, mailboxFault, err := f.whole.choose(ctx, source.Source, b.Mailbox)
	if err == nil {
		r.items, err = b.Plan(ctx, f.whole.again)
	}
	if err != nil {
		return err
	}
	if mailboxFault != "" {
		r.first = "The mailbox's own password " + mailboxFault + ". Change it by hand first: whoever has it can read each reset mail."
	}
	person := newVaultPrompter(a)
	person.total = r.printPlan(a.err, reasons)
	agreed := f.whole.yes || f.job.DryRun || person.total == 0
	if !agreed {
		if agreed, err = person.agrees(ctx, "Change "+counted(person.total, "password", "passwords")); err != nil {
			return err
		}
	}
	if agreed && f.whole.again && !f.job.DryRun {
		if err := b.Forget(ctx, r.items); err != nil {
			return err
		}
	}
	if agreed {
		follow(ctx, b, r.items, person)
	} else if a.err.line("Nothing was changed."); !a.json && !f.whole.csv {
		return exitStatus(1)
	}
	return r.print(a, f.vault, f.whole.csv)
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
			person.show(titled(ended.Title, ended.Site.Key), rotationCell(ended.Result), left)
		}
	}
	if person.present || b.Window {
		b.Attend = func(item *rotation.Item, account *rotate.Account) {
			s := person.screen
			s.erase()
			s.line("%s", s.paint(bold, fmt.Sprintf("%s (%s) needs you: %s", titled(item.Title, item.Site.Key), item.Identity, readableQuotes(item.Result.Reason))))
			attended = &rotationProgress{newProgress(s), person.answers}
			if account.OnEvent = attended.show; person.present {
				account.Ask = attended.ask
			}
		}
	}
	defer context.AfterFunc(ctx, person.interrupted)()
	b.Do(ctx, items)
	person.screen.erase()
}
