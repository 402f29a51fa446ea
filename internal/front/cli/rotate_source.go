package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/jobs/rotation"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/vault"
	"github.com/surefoot/surefoot/internal/vault/bitwarden"
	"github.com/surefoot/surefoot/internal/vault/kdbx"
	"github.com/surefoot/surefoot/internal/vault/secrets"
)

// A rotationSource is the vault that a rotation reads and writes.
type rotationSource struct {
	rotation.Source
	// name is where new passwords are saved.
	name string
	// db is the KeePass database among them. It is nil in a dry run that needs none.
	db *kdbx.Database
	// export names the file that the accounts come from, if it holds their passwords in the clear.
	export string
	// elsewhere is set if the person has named the database, so that other commands need its name.
	elsewhere bool
}

// openSource opens the vault, and makes a trial of a save. A dry run writes nothing, and creates no database.
func (f *rotateFlags) openSource(ctx context.Context, a *app) (s *rotationSource, err error) {
	s = &rotationSource{name: f.vault, elsewhere: f.saveTo != ""}
	if isKeePass(f.vault) {
		open := f.keePass.openToWrite
		if f.job.DryRun {
			open = f.keePass.open
		}
		if s.db, err = open(ctx, a, f.vault); err == nil {
			s.Source = rotation.FromKeePass(s.db)
		}
		return s, err
	}
	// An export is read first, so that a slip in its name creates nothing.
	accounts, saved := &vault.Vault{}, map[int]secrets.Entry{}
	if f.vault != "" && f.vault != "bitwarden" {
		s.export = f.vault
		file, err := os.Open(f.vault)
		if err == nil {
			defer file.Close()
			accounts, saved, err = vault.ReadWithSecrets(file, f.email)
		}
		if err != nil {
			return nil, fileError(f.vault, err)
		}
	} else if f.vault != "" {
		if _, err := bitwarden.Open(ctx, bitwarden.Config{}); err != nil {
			return nil, err
		}
	}
	if !f.job.DryRun {
		if s.db, err = f.keePass.openOrCreate(ctx, a, f.saveTo); err != nil {
			return nil, err
		}
	}
	if s.name, err = passwordsFile(a, f.saveTo); err != nil {
		return nil, err
	}
	if f.vault != "bitwarden" {
		s.Source = rotation.FromExport(accounts, saved, s.db)
		return s, nil
	}
	bw, err := bitwarden.Open(ctx, bitwarden.Config{Journal: s.db})
	if err == nil {
		s.Source, s.name = rotation.FromBitwarden(bw), "Bitwarden"
	}
	return s, err
}

// entryFor returns the ID of the one account that the command line names. A KeePass database gets a new entry if it has none.
func (s *rotationSource) entryFor(at site.Site, name string) (string, error) {
	found := slices.DeleteFunc(slices.Clone(s.Accounts), func(account vault.Account) bool {
		return account.Site.Key != at.Key || !strings.EqualFold(account.Identity, name) || !site.Within(account.Site.Entry, at.Entry)
	})
	switch {
	case s.db != nil && s.name == s.db.Path() && (s.export == "" || len(found) == 0):
		return s.db.Ensure(at.Key, at.Entry, name, "")
	case len(found) > 1:
		return "", fmt.Errorf("the vault has %d entries for this account at %s; give the URL of the one that is meant", len(found), at.Key)
	case len(found) == 0 && s.name == "Bitwarden":
		return "", fmt.Errorf("Bitwarden has no login for this account at %s; add one there first", at.Key) //nolint:staticcheck // a name
	case len(found) == 0:
		found = []vault.Account{{Site: at, Identity: name, Rows: []int{0}}}
	}
	ids, err := s.Entries(found[0])
	if err != nil {
		return "", err
	}
	return ids[0], nil
}
