package vault

import (
	"cmp"
	"crypto/sha256"
	"slices"
	"sync"

	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/spaces"
)

// A Login is an entry of a vault that is read in place, without its secrets.
type Login struct {
	ID       string
	Title    string
	UserName string
	URLs     []string
	// Group is a path such as "Root/Mail".
	Group   string
	Trashed bool
	// Problem says why the entry must be left alone, or is "".
	Problem string
}

func (l *Login) entry() entry {
	e := entry{id: l.ID, title: l.Title, urls: l.URLs, names: []string{l.UserName}}
	if l.Trashed {
		e.skipReason = isTrashed
	}
	return e
}

// Resolve fills in the KeePass placeholders in user names and URLs, and sets Trashed by the group's name, as Read does for an export.
func Resolve(logins []*Login) {
	trashed := map[string]bool{}
	for _, l := range logins {
		if _, known := trashed[l.Group]; !known {
			trashed[l.Group] = groupSkipReason(l.Group) == isTrashed
		}
		l.Trashed = l.Trashed || trashed[l.Group]
	}
	others := sync.OnceValue(func() references {
		found := references{}
		for _, l := range logins {
			found.add(l.entry())
		}
		return found
	})
	for _, l := range logins {
		e := l.entry()
		e.urls = slices.Clone(e.urls)
		e.resolve(others)
		l.UserName, l.URLs = e.names[0], e.urls
	}
}

// FromLogins returns the accounts in resolved logins. A row is a login's place in the list, from 1.
func FromLogins(logins []Login) *Vault {
	v := &Vault{places: map[[sha256.Size]byte]int{}}
	for i, l := range logins {
		e := l.entry()
		e.row, e.skipReason = i+1, cmp.Or(e.skipReason, l.Problem)
		v.add(e)
	}
	for i := range v.Accounts {
		for _, row := range v.Accounts[i].Rows {
			v.Accounts[i].IDs = append(v.Accounts[i].IDs, logins[row-1].ID)
		}
	}
	v.places = nil
	return v
}

// A Fit says how closely a login fits an account. A closer one is greater.
type Fit int

const (
	// NoFit is another user, site or tenant.
	NoFit Fit = iota
	// SameSite is a login whose URL names more than the account's, such as a tenant.
	SameSite
	// SameTenant is a login for another page, with the same names in its URL.
	SameTenant
	// SamePage is what makes two rows one account.
	SamePage
)

// Fit compares the login with a user at a URL.
func (l *Login) Fit(url, userName string) (best Fit) {
	if folded(spaces.Trim(l.UserName)) != folded(spaces.Trim(userName)) {
		return NoFit
	}
	wanted, _ := sitesIn([]string{url})
	own, _ := sitesIn(l.URLs)
	for _, s := range own {
		switch {
		case len(wanted) == 0 || s.Key != wanted[0].Key || !site.Within(s.Entry, wanted[0].Entry):
		case site.Place(s.Entry) == site.Place(wanted[0].Entry):
			return SamePage
		case site.Within(wanted[0].Entry, s.Entry):
			best = SameTenant
		default:
			best = max(best, SameSite)
		}
	}
	return best
}

// Site returns the key of the login's first website, or "". Unlike a URL, it cannot hold a password.
func (l *Login) Site() string {
	if sites, _ := sitesIn(l.URLs); len(sites) > 0 {
		return sites[0].Key
	}
	return ""
}
