package rotation

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/vault"
)

// Passwords returns those of the source's accounts.
func (s Source) Passwords() (passwords []string) {
	for _, account := range s.Accounts {
		for _, row := range account.Rows {
			if password := s.Saved[row].Password; password != "" {
				passwords = append(passwords, password)
			}
		}
	}
	return passwords
}

// Reused returns the passwords that are saved for more than one thing. Call it before the source is narrowed.
// The rows of one name at one site count once, as they are mostly one account.
func (s Source) Reused() map[string]bool {
	holder := map[int]string{}
	for _, account := range s.Accounts {
		for _, row := range account.Rows {
			holder[row] = site.Owner(account.Site.Key) + " " + strings.ToLower(account.Identity)
		}
	}
	first, reused := map[string]string{}, map[string]bool{}
	for row, entry := range s.Saved {
		own := cmp.Or(holder[row], strconv.Itoa(row))
		if other, seen := first[entry.Password]; !seen {
			first[entry.Password] = own
		} else if other != own && entry.Password != "" {
			reused[entry.Password] = true
		}
	}
	return reused
}

// Choose keeps the accounts for whose password why gives a reason, and those with a pending one. It returns the reasons by each account's first row.
func (s Source) Choose(why func(password string) string, otherwise string) map[int]string {
	reasons := map[int]string{}
	s.Keep(func(account vault.Account) string {
		for _, row := range account.Rows {
			if reason := why(s.Saved[row].Password); reason != "" || len(s.Saved[row].Pending) > 0 {
				reasons[account.Rows[0]] = reason
				return ""
			}
		}
		return otherwise
	})
	return reasons
}
