package rotation

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/advice"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/vault"
)

// A Choice says which accounts of a vault are to be rotated. Its zero value takes all.
type Choice struct {
	Only, Except []string
	// Reused and Leaked, if either is set, take just the accounts whose password is so.
	Reused bool
	Leaked func(context.Context, []string) (map[string]bool, error)
}

// Choose narrows the source, and must come before Plan. It returns a warning if the mailbox's own password is not safe.
func (b *Batch) Choose(ctx context.Context, c Choice) (warning string, err error) {
	s := b.Source
	reused, leaked, own := s.reused(), map[string]bool{}, b.Mailbox.passwords(s)
	// An app password is in no entry of its own, so one entry that has it is a reuse.
	if given := b.Mailbox.Password; given != "" && !slices.Contains(own, given) {
		own, reused[given] = append(own, given), reused[given] || slices.Contains(s.passwords(s.Accounts...), given)
	}
	if err = s.Narrow(c.Only, c.Except); err == nil && c.Leaked != nil {
		leaked, err = c.Leaked(ctx, append(s.passwords(s.Accounts...), own...))
	}
	if err != nil {
		return "", err
	}
	fault := func(passwords []string, orReused bool) string {
		if slices.ContainsFunc(passwords, func(p string) bool { return leaked[p] }) {
			return "has leaked"
		} else if orReused && slices.ContainsFunc(passwords, func(p string) bool { return reused[p] }) {
			return "is reused"
		}
		return ""
	}
	if fault := fault(own, true); fault != "" {
		warning = "The mailbox's own password " + fault + ". Change it by hand first: whoever has it can read each reset mail."
	}
	if !c.Reused && c.Leaked == nil {
		return warning, nil
	}
	b.chosen = map[int]string{}
	s.Keep(func(account vault.Account) string {
		if fault := fault(s.passwords(account), c.Reused); fault != "" {
			b.chosen[account.Rows[0]] = "its password " + fault
			return ""
		}
		// Once the others have new passwords, the last account with a reused one no longer shares it.
		receipt, failed := b.receipt(ctx, account)
		if err = cmp.Or(err, failed); c.Reused && receipt != nil && receipt.Result == nil {
			b.chosen[account.Rows[0]] = "an earlier run chose it"
		} else if !slices.ContainsFunc(account.Rows, func(row int) bool { return len(s.Saved[row].Pending) > 0 }) {
			return advice.Weak + " does not choose it"
		}
		return ""
	})
	return warning, err
}

func (s Source) passwords(accounts ...vault.Account) (passwords []string) {
	for _, account := range accounts {
		for _, row := range account.Rows {
			if password := s.Saved[row].Password; password != "" {
				passwords = append(passwords, password)
			}
		}
	}
	return passwords
}

// reused returns the passwords that are saved for more than one thing. Call it before the source is narrowed.
// The rows of one name at one site count once, as they are mostly one account.
func (s Source) reused() map[string]bool {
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
