package kdbx

import (
	"encoding/hex"
	"fmt"
	"slices"

	"github.com/surefoot/surefoot/internal/vault"
)

// Ensure returns the id of the entry for a user at a site, and leaves that entry's password alone. If there is
// none, it returns the id of a new one, which is written with its first pending password and not before.
//
// Without a password, a URL that names no tenant also finds the user's entry at the site's only tenant, and gives
// ErrAmbiguous if there are several. With one, the caller knows the account, and it must not share another's entry.
func (d *Database) Ensure(title, url, username, password string) (id string, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if err := d.refresh(); err != nil {
		return "", d.named(err)
	}
	best, fitting := vault.SameSite, []Item(nil)
	if password != "" {
		best = vault.SameTenant
	}
	for _, item := range d.doc.index().items {
		switch fit := item.Fit(url, username); {
		case item.Trashed || fit < best:
		case fit > best:
			best, fitting = fit, []Item{item.Item}
		default:
			fitting = append(fitting, item.Item)
		}
	}
	if len(fitting) > 0 {
		// Of duplicates, the one with a pending password has an interrupted change to finish.
		found := fitting[max(0, slices.IndexFunc(fitting, func(item Item) bool { return len(item.Pending) > 0 }))]
		if best == vault.SameSite && slices.ContainsFunc(fitting, func(other Item) bool { return !sameAccount(&other, &found) }) {
			return "", d.named(fmt.Errorf("%w this user at the site, with different URLs; give the whole URL of one", ErrAmbiguous))
		}
		return found.ID, nil
	}
	for id, item := range d.planned {
		if _, stored := d.doc.index().byID[id]; !stored && item.Fit(url, username) >= vault.SameTenant {
			return id, nil
		}
	}
	id = hex.EncodeToString(newUUID())
	d.planned[id] = Item{Login: vault.Login{ID: id, Title: title, UserName: username, URLs: []string{url}}, Password: password}
	return id, nil
}

// sameAccount reports whether item is for the user, site and tenant of other's first URL.
func sameAccount(item, other *Item) bool {
	return len(other.URLs) > 0 && item.Fit(other.URLs[0], other.UserName) >= vault.SameTenant
}
