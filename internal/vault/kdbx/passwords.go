package kdbx

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/surefoot/surefoot/internal/vault/secrets"
)

// The changes ignore their context: an interrupt must not keep a password that the site has taken out of the file.
var _ secrets.Vault = (*Database)(nil)

// Load returns an entry as the file has it now. An entry with a Problem gives ErrUnsafeEntry.
func (d *Database) Load(_ context.Context, id string) (secrets.Entry, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if err := d.refresh(); err != nil {
		return secrets.Entry{}, d.named(err)
	}
	item, known := d.planned[id]
	if stored := d.doc.index().byID[id]; stored != nil {
		item, known = stored.Item, true
	}
	switch {
	case !known:
		return secrets.Entry{}, d.named(secrets.ErrNoEntry)
	case item.Problem != "":
		return secrets.Entry{}, d.named(fmt.Errorf("%w: %s", ErrUnsafeEntry, item.Problem))
	}
	return secrets.Entry{Password: item.Password, Pending: slices.Clone(item.Pending), TOTP: item.TOTP}, nil
}

// AddPending keeps a password in a protected field beside the entry's own. It makes no history item, which could push an older one out.
func (d *Database) AddPending(_ context.Context, id, password string) error {
	if password == "" || !utf8.ValidString(password) {
		return d.named(errors.New("a password must be text, and not empty"))
	}
	return d.change(func() error {
		e, err := d.entry(id)
		if err != nil {
			return err
		}
		d.added[pendingPassword{id, password}] = true
		if !slices.Contains(e.pending(), password) {
			e.addPending(password)
			d.doc.touch(e)
		}
		return nil
	})
}

// DropPending removes a pending password, if the entry has it.
func (d *Database) DropPending(_ context.Context, id, password string) error {
	return d.change(func() error {
		delete(d.added, pendingPassword{id, password})
		if e, stored := d.doc.entry(id); !stored && d.planned[id].ID == "" {
			return secrets.ErrNoEntry
		} else if stored && slices.Contains(e.pending(), password) {
			e.removePending(func(pending string) bool { return pending == password })
			d.doc.touch(e)
		}
		return nil
	})
}

// Promote sets the entry's password. An entry for another account that refers to the old one gets its own copy of it.
func (d *Database) Promote(_ context.Context, id, password string) error {
	return d.change(func() error {
		// Another program may have saved an older copy over the pending field, or over a new entry.
		ours := d.added[pendingPassword{id, password}]
		if ours {
			if _, err := d.entry(id); err != nil {
				return err
			}
		}
		before := d.doc.index()
		item := before.byID[id]
		switch {
		case item == nil:
			return secrets.ErrNoEntry
		case slices.Contains(item.Pending, password):
		case item.Password == password:
			return nil
		case !ours:
			return secrets.ErrNotPending
		}
		for _, pending := range item.Pending {
			if pending != password {
				delete(d.added, pendingPassword{id, pending})
			}
		}
		d.doc.revise(item.entry)
		item.entry.removePending(func(string) bool { return true })
		item.entry.clearPastExpiry()
		// A clone that already has the password through its reference keeps the reference.
		if item.Password != password {
			item.entry.set(passwordField, password, true)
			d.doc.detachFollowers(before, item)
		}
		return nil
	})
}

// entry finds an entry, or adds the one that Ensure has promised.
func (d *Database) entry(id string) (entry, error) {
	if e, stored := d.doc.entry(id); stored {
		return e, nil
	}
	if item, planned := d.planned[id]; planned {
		return d.doc.add(item), nil
	}
	return entry{}, secrets.ErrNoEntry
}
