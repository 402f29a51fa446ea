package bitwarden

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/surefoot/surefoot/internal/vault"
	"github.com/surefoot/surefoot/internal/vault/kdbx"
)

// A journal keeps an item's pending passwords in a KeePass entry whose URL is the item's id. With the site's
// URL, two items could share an entry, and an item would lose its entry when its URL is edited.
type journal struct {
	db *kdbx.Database
	// adding keeps two first passwords for an item from making two entries.
	adding sync.Mutex
}

func urlOf(id string) string { return "bitwarden://" + id }

// entry returns the zero value if the item has no entry.
func (j *journal) entry(id string) kdbx.Item {
	if j.db != nil {
		for _, entry := range j.db.Entries() {
			if !entry.Trashed && slices.Contains(entry.URLs, urlOf(id)) {
				return entry
			}
		}
	}
	return kdbx.Item{}
}

func (j *journal) pending(id string) []string { return j.entry(id).Pending }

func (j *journal) add(ctx context.Context, l vault.Login, password string) (err error) {
	j.adding.Lock()
	defer j.adding.Unlock()
	own := j.entry(l.ID).ID
	if own == "" {
		// With the site as its title, `surefoot passwords show SITE` finds it.
		if own, err = j.db.Ensure(cmp.Or(l.Site(), l.Title), urlOf(l.ID), l.UserName, ""); err != nil {
			return err
		}
	}
	return j.db.AddPending(ctx, own, password)
}

func (j *journal) drop(ctx context.Context, id, password string) error {
	if own := j.entry(id).ID; own != "" {
		return j.db.DropPending(ctx, own, password)
	}
	return nil
}

// settle clears the pending passwords once one of them is promoted. If Bitwarden does not hold them
// all, as after a failed write, they go to the entry's history instead of being forgotten.
func (j *journal) settle(ctx context.Context, id, promoted string, held func(string) bool) error {
	pending := j.pending(id)
	if !slices.Contains(pending, promoted) {
		return nil
	}
	if slices.ContainsFunc(pending, func(password string) bool { return !held(password) }) {
		return j.db.Promote(ctx, j.entry(id).ID, promoted)
	}
	// The promoted one goes last, so that a run after a crash promotes it again and clears the rest.
	for _, password := range pending {
		if password != promoted {
			if err := j.drop(ctx, id, password); err != nil {
				return err
			}
		}
	}
	return j.drop(ctx, id, promoted)
}

// explain adds to the error of a failed write where the password is.
func (j *journal) explain(err error, id, password string) error {
	if err == nil || !slices.Contains(j.pending(id), password) {
		return err
	}
	return fmt.Errorf("%w (the new password is kept as pending in %s)", err, j.db.Path())
}
