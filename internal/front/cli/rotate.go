package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/account/password"
	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/account/rotate"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/mail/imap"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/spaces"
	"github.com/surefoot/surefoot/internal/vault"
	"github.com/spf13/cobra"
)

// rotateFlags are those of `rotate`.
type rotateFlags struct {
	runFlags
	rotator rotate.Rotator
	mailbox mailboxFlags
	keePass keePassFlags
	// vault names where the accounts are, and saveTo where new passwords go if that cannot take them.
	vault, saveTo     string
	via, email, rules string
	whole             wholeVaultFlags
}

func rotateCommand(a *app) *cobra.Command {
	f := &rotateFlags{}
	cmd := &cobra.Command{
		Use:   "rotate {SITE --identity ID | --vault VAULT}",
		Short: "Give an account a new password, prove it and save it; or every account in a vault",
		Long: "Replace an account's password with a generated one. It is saved before the site sees it, and counts only once it has signed in.\n" +
			"surefoot signs in to change it where the vault has a password that works. Otherwise it asks for a reset, and reads the mail.\n\n" +
			"With --vault alone, do so for each account in it. It shows the plan and asks first.\n" +
			"If it is interrupted, run it again: it goes on, and changes nothing twice.",
		Example: "  surefoot rotate example.com --identity me@example.com\n  surefoot rotate --vault passwords.kdbx --mailbox me@fastmail.com --reused",
		Args:    f.check(a), ValidArgsFunction: completer{a}.sites,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return f.runVault(cmd.Context(), a)
			} else if err := f.account(cmd, a, args[0]); err != nil {
				return err
			}
			return f.runSite(cmd.Context(), a)
		},
	}
	f.add(cmd)
	f.mailbox.add(cmd)
	f.keePass.add(cmd)
	f.whole.add(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.vault, "vault", "", "a KeePass database, the word bitwarden, or a password manager's export `file`")
	flags.StringVar(&f.saveTo, "save-to", "", "the KeePass `file` for new passwords, with an export or no vault (default passwords.kdbx in the data folder)")
	flags.StringVar(&f.via, "via", "auto", "the `way` to change a password: sign-in, mail, or auto for the first that works")
	flags.StringVar(&f.email, "email", "", "the `address` of accounts that have only a user name")
	flags.DurationVar(&f.rotator.MailWait, "mail-wait", rotate.DefaultMailWait, "how long to wait for a mail")
	flags.StringSliceVar(&f.rotator.Senders, "allow-sender", nil, "a further `domain` whose codes count as the site's; may be repeated")
	flags.StringVar(&f.rules, "password-rules", "", "a `file` of sites' password rules, in Apple's format")
	flags.BoolVar(&f.job.DryRun, "dry-run", false, "stop before the first step that may send something")
	return cmd
}

func (f *rotateFlags) check(a *app) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		flags := cmd.Flags()
		forVault := []string{"only", "except", "parallel", "again", "csv", "reused", "pwned"}
		switch misplaced := slices.IndexFunc(forVault, flags.Changed); {
		case len(args) == 0 && f.vault == "":
			return errors.New("nothing is named to rotate; give a site with --identity, or --vault")
		case len(args) == 0 && flags.Changed("identity"):
			return errors.New("--identity is for one site; name the site too, or narrow the vault with --only SITE")
		case len(args) > 0 && misplaced >= 0:
			return fmt.Errorf("--%s is for a whole vault; leave it out, or leave out the site", forVault[misplaced])
		case f.via != "auto" && f.via != string(report.ByMail) && f.via != string(report.BySignIn):
			return fmt.Errorf("--via is %.20q; give auto, sign-in or mail", f.via)
		case f.email != "" && !vault.IsAddress(f.email):
			return errors.New("--email is not an address; give one such as me@example.com")
		case f.rotator.MailWait <= 0:
			return errors.New("--mail-wait must be more than 0; give a time such as 2m")
		case f.saveTo != "" && isKeePass(f.vault):
			return errors.New("a KeePass database is updated in place; leave out --save-to")
		case f.whole.csv && a.json:
			return errors.New("the report has one format; give --csv or --json")
		case f.vault == "-":
			return errors.New("standard input is kept for your answers; name the export's file")
		}
		return cmp.Or(takes(0, 1)(cmd, args), checkParallel(f.whole.parallel))
	}
}

// prepare checks all that can be wrong before any site is asked, but for the vault. The caller must call done.
func (f *rotateFlags) prepare(ctx context.Context, a *app) (done func(), err error) {
	r := &f.rotator
	if f.via != "auto" {
		r.Via = report.Via(f.via)
	}
	for i, sender := range r.Senders {
		at, err := site.Parse(sender[strings.LastIndex(sender, "@")+1:])
		if err != nil {
			return nil, fmt.Errorf("--allow-sender: %w", err)
		}
		r.Senders[i] = site.Host(at.Key)
	}
	if f.rules != "" {
		if r.Rules, err = password.ReadFile(f.rules); err != nil {
			return nil, err
		}
	}
	c, err := f.open(ctx, a)
	if err != nil {
		return nil, err
	}
	r.Run, r.Job = c.Run, f.job
	sample := f.job
	if sample.Flow = reset.Request; f.job.Site.Key == "" {
		sample.Identity = "anyone"
	}
	var box *imap.Mailbox
	if err = cmp.Or(sample.Check(), f.store.Writable(ctx)); err == nil && r.Via != report.BySignIn {
		box, err = f.mailbox.open(ctx, a)
	}
	if err != nil {
		c.Close()
		return nil, err
	} else if box == nil {
		return c.Close, nil
	}
	r.Mailbox = box
	return func() { c.Close(); box.Close() }, nil
}

// runSite rotates one account.
func (f *rotateFlags) runSite(ctx context.Context, a *app) error {
	done, err := f.prepare(ctx, a)
	if err != nil {
		return err
	}
	defer done()
	name := spaces.Trim(f.job.Identity)
	source, err := f.openSource(ctx, a)
	if err != nil {
		return err
	}
	id, err := source.entryFor(f.job.Site, name)
	if err != nil {
		return err
	}
	shown := newRotationProgress(a)
	result, err := f.rotator.Rotate(ctx, &rotate.Account{
		Site: f.job.Site, Name: name, Address: f.email, Vault: source.Secrets, ID: id, OnEvent: shown.show, Ask: shown.ask,
	})
	if shown.stop(); err != nil {
		return err
	}
	printRotation(a, result, source.name)
	return exitFor(result.Outcome)
}
