package rotation

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/vault"
)

//go:embed own.txt
var ownServices string

// services returns the domains on each line of own.txt that begins with this word.
func services(kind string) (groups [][]string) {
	for line := range strings.Lines(ownServices) {
		if domains, ok := strings.CutPrefix(line, kind+": "); ok {
			groups = append(groups, strings.Fields(domains))
		}
	}
	return groups
}

var providers, managers = services("mail"), slices.Concat(services("manager")...)

// A Mailbox names the one that a run reads. Any of its fields may be empty.
type Mailbox struct{ Host, User, Password string }

// owns reports whether an account is the mailbox's own. Behind a bridge on this machine, only the user's address names the provider.
func (m Mailbox) owns(account vault.Account) bool {
	user, provider, _ := strings.Cut(strings.ToLower(m.User), "@")
	name, _, _ := strings.Cut(strings.ToLower(account.Identity), "@")
	owner := site.Owner(account.Site.Key)
	return m.Host != "" && user == name && (site.Owner(m.Host) == owner || listedTogether(site.Owner(m.Host), owner) || listedTogether(provider, owner))
}

// passwords returns those that the vault has for the mailbox's own account.
func (m Mailbox) passwords(s Source) []string {
	return s.passwords(slices.DeleteFunc(slices.Clone(s.Accounts), func(account vault.Account) bool { return !m.owns(account) })...)
}

func listedTogether(a, b string) bool {
	return slices.ContainsFunc(providers, func(domains []string) bool { return slices.Contains(domains, a) && slices.Contains(domains, b) })
}

// keptBack returns why an account is left to the person, or "".
func (m Mailbox) keptBack(account vault.Account) string {
	owner := site.Owner(account.Site.Key)
	_, provider, _ := strings.Cut(strings.ToLower(account.Identity), "@")
	switch {
	case m.owns(account), listedTogether(provider, owner):
		return "it is a mailbox's own account, and a new password would cut off the mail that other accounts wait for"
	case slices.Contains(managers, owner):
		return "it is a password manager's account, whose password must not depend on the vault"
	}
	return ""
}
