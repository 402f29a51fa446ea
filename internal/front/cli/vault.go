package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/jobs/batch"
	"github.com/surefoot/surefoot/internal/vault"
)

// vaultFlags are those that `reset` has for a whole vault.
type vaultFlags struct {
	*runFlags
	batch           batch.Batch
	file            string
	keePass         keePassFlags
	only, except    []string
	yes, again, csv bool
}

func addVault(cmd *cobra.Command, a *app, run *runFlags) {
	f := &vaultFlags{runFlags: run}
	flags := cmd.Flags()
	flags.StringVar(&f.file, "vault", "", "a KeePass database, a password manager's export, or a `file` with a site and an identity on each line; - reads standard input")
	f.keePass.add(cmd)
	flags.BoolVarP(&f.yes, "yes", "y", false, "with --vault: send without asking first")
	flags.StringSliceVar(&f.only, "only", nil, "with --vault: only the accounts at this `site` or below it; may be repeated")
	flags.StringSliceVar(&f.except, "except", nil, "with --vault: not the accounts at this `site` or below it; may be repeated")
	flags.StringVar(&f.batch.Address, "email", "", "with --vault: the `address` to give where a row has only a user name and the form wants one")
	flags.IntVar(&f.batch.Parallel, "parallel", 4, "with --vault: the `number` of sites at once")
	flags.IntVar(&f.batch.Wave, "wave", 10, "with --vault, on a terminal: the `number` of requests after which it waits for you; 0 never waits")
	flags.BoolVar(&f.again, "again", false, "with --vault: also ask for the accounts that were done in the last 7 days")
	flags.BoolVar(&f.csv, "csv", false, "with --vault: print the report as CSV")

	single, oneSite := cmd.RunE, cmd.Args
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		given := func(names ...string) string {
			if i := slices.IndexFunc(names, flags.Changed); i >= 0 {
				return "--" + names[i]
			}
			return ""
		}
		if !flags.Changed("vault") {
			if misplaced := given("yes", "only", "except", "email", "parallel", "wave", "again", "csv", "key-file"); misplaced != "" {
				return fmt.Errorf("%s is for a vault; add --vault FILE, or leave it out", misplaced)
			}
			return oneSite(cmd, args)
		}
		if misplaced := given("identity", "script", "keep-open"); misplaced != "" {
			return fmt.Errorf("%s is for one site, and the vault names its own accounts; leave it out", misplaced)
		}
		return f.check(a, args)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if flags.Changed("vault") {
			return f.run(cmd.Context(), a)
		}
		return single(cmd, args)
	}
}

func (f *vaultFlags) check(a *app, args []string) error {
	switch {
	case len(args) > 0:
		return errors.New("the vault names the sites; narrow it with --only SITE")
	case f.csv && a.json:
		return errors.New("the report has one format; give --csv or --json")
	case f.batch.Wave < 0:
		return errors.New("--wave is negative; give a number such as 10, or 0")
	case f.batch.Address != "" && !vault.IsAddress(f.batch.Address):
		return errors.New("--email is not an address; give one such as me@example.com")
	case f.keePass.keyFile != "" && !isKeePass(f.file):
		return errors.New("--key-file is for a KeePass database, and the vault is none; leave it out")
	case f.file == "-" && !f.yes && !f.job.DryRun:
		return errors.New("with the vault on standard input, no question can be asked; add --yes")
	}
	return checkParallel(f.batch.Parallel)
}

func (f *vaultFlags) accounts(ctx context.Context, a *app) (*vault.Vault, error) {
	if isKeePass(f.file) {
		db, err := f.keePass.open(ctx, a, f.file)
		if err != nil {
			return nil, err
		}
		return db.Accounts(), nil
	}
	v, err := unlessInterrupted(ctx, func() (*vault.Vault, error) {
		if f.file == "-" {
			return vault.Read(a.in, f.batch.Address)
		}
		file, err := os.Open(f.file)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		return vault.Read(file, f.batch.Address)
	})
	if err != nil {
		return nil, fileError(f.file, err)
	}
	return v, nil
}

func (f *vaultFlags) read(ctx context.Context, a *app) (*vault.Vault, error) {
	v, err := f.accounts(ctx, a)
	if err != nil {
		return nil, err
	}
	if err := v.Narrow(f.only, f.except); err != nil || len(v.Accounts) > 0 {
		return v, err
	}
	printSkipped(a.err, v.Skipped)
	return nil, fmt.Errorf("%s has no account to reset; each needs a website and a user name", f.file)
}

func (f *vaultFlags) run(ctx context.Context, a *app) error {
	v, err := f.read(ctx, a)
	if err != nil {
		return err
	}
	c, err := f.open(ctx, a)
	if err != nil {
		return err
	}
	defer c.Close()
	b, person := &f.batch, newVaultPrompter(a)
	b.Run, b.Job, b.Person, b.Store = c.Run, f.job, person, f.store
	if !person.present {
		b.Wave = 0
	}
	// What every run would refuse is said once.
	sample := f.job
	sample.Identity = cmp.Or(b.Address, "anyone")
	if err := sample.Check(); err != nil {
		return err
	}
	items, err := b.Plan(ctx, v.Accounts, f.again)
	if err == nil {
		err = b.Store.Writable(ctx)
	}
	if err != nil {
		return err
	}

	person.total = printPlan(a.err, v, items)
	agreed := f.yes || f.job.DryRun || person.total == 0
	if !agreed {
		if agreed, err = person.agrees(ctx, "Ask for "+counted(person.total, "password reset", "password resets")); err != nil {
			return err
		}
	}
	if agreed && f.again && !f.job.DryRun {
		if err := b.Forget(ctx, items); err != nil {
			return err
		}
	}
	if agreed {
		quiet := context.AfterFunc(ctx, person.interrupted)
		b.Do(ctx, items)
		quiet()
		a.err.erase()
	} else if a.err.line("Nothing was sent."); !a.json && !f.csv {
		return exitStatus(1)
	}
	return f.report(a, v, items)
}
