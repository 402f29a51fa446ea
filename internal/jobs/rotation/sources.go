package rotation

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/surefoot/surefoot/internal/vault"
	"github.com/surefoot/surefoot/internal/vault/bitwarden"
	"github.com/surefoot/surefoot/internal/vault/kdbx"
	"github.com/surefoot/surefoot/internal/vault/secrets"
)

// FromKeePass returns the source for a database that is updated in place.
func FromKeePass(db *kdbx.Database) Source {
	items := db.Entries()
	s := Source{Vault: db.Accounts(), Secrets: db, Saved: map[int]secrets.Entry{}}
	for i, item := range items {
		if !item.Trashed {
			s.Saved[i+1] = secrets.Entry{Password: item.Password, Pending: item.Pending}
		}
	}
	// Of duplicates, the one that was changed last is likeliest to work.
	s.Entries = s.ordered(func(a, b int) int { return items[b-1].Modified.Compare(items[a-1].Modified) })
	return s
}

// FromBitwarden returns the source for the user's Bitwarden.
func FromBitwarden(bw *bitwarden.Vault) Source {
	s := Source{Vault: bw.Accounts(), Secrets: bw, Saved: map[int]secrets.Entry{}}
	for _, account := range s.Accounts {
		for i, row := range account.Rows {
			s.Saved[row] = bw.Secret(account.IDs[i])
		}
	}
	s.Entries = s.ordered(cmp.Compare)
	return s
}

// ordered returns a Source.Entries that puts a row with a pending password first, then those with a password, each in the given order of rows.
func (s Source) ordered(compare func(a, b int) int) func(vault.Account) ([]string, error) {
	return func(account vault.Account) (ids []string, _ error) {
		for _, row := range s.byWeight(account.Rows, compare) {
			ids = append(ids, account.IDs[slices.Index(account.Rows, row)])
		}
		return ids, nil
	}
}

func (s Source) byWeight(rows []int, compare func(a, b int) int) []int {
	weight := func(row int) int { return 2*min(len(s.Saved[row].Pending), 1) + min(len(s.Saved[row].Password), 1) }
	return slices.SortedStableFunc(slices.Values(rows), func(a, b int) int { return cmp.Or(weight(b)-weight(a), compare(a, b)) })
}

// FromExport returns the source for an export, whose new passwords go to a database. That is nil for a dry run.
func FromExport(accounts *vault.Vault, saved map[int]secrets.Entry, db *kdbx.Database) Source {
	copies := &exported{Database: db, rows: map[string]secrets.Entry{}}
	s := Source{Vault: accounts, Secrets: copies, Saved: saved}
	s.Entries = func(account vault.Account) (_ []string, err error) {
		row := s.byWeight(account.Rows, cmp.Compare)[0]
		id := strconv.Itoa(row)
		if db != nil {
			id, err = db.Ensure(cmp.Or(account.Title, account.Site.Key), account.Site.Entry, account.Identity, saved[row].Password)
		}
		copies.rows[id] = saved[row]
		return []string{id}, err
	}
	return s
}

// exported is a database with the entries of an export. The secrets of second factors stay in the export, so that the two factors are not copied to one more place.
type exported struct {
	*kdbx.Database
	rows map[string]secrets.Entry
}

func (e *exported) Load(ctx context.Context, id string) (entry secrets.Entry, err error) {
	if e.Database == nil {
		return e.rows[id], nil
	}
	entry, err = e.Database.Load(ctx, id)
	entry.Password, entry.TOTP = cmp.Or(entry.Password, e.rows[id].Password), cmp.Or(entry.TOTP, e.rows[id].TOTP)
	return entry, err
}
