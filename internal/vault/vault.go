// Package vault reads the accounts in a password manager's export, or in a
// plain list. Of each entry it takes the site, the identity and the title. No
// password leaves it, in a result or in an error, except through ReadWithSecrets.
//
// It imports only page/site, page/spaces, flow/advice, secrets and totp.
package vault

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/surefoot/surefoot/internal/flow/advice"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/spaces"
)

// A Vault accounts for every row of an export that is not empty. A row is
// numbered by its first line, or in JSON by its place among the items.
type Vault struct {
	Rows     int
	Accounts []Account
	Skipped  []Skip

	// places finds the account that a duplicate belongs to. With strings for keys, each
	// growth and each collection would visit them all, and a row would cost more in a long file.
	places map[[sha256.Size]byte]int
}

// An Account is one identity at one page of a site. Two pages may belong to two tenants, which only a run can tell.
type Account struct {
	Site     site.Site
	Identity string
	// Title is that of its first row, or "".
	Title string
	// Rows has more than one entry where duplicates were merged.
	Rows []int
	// Others are further sites that its rows name. They are not asked.
	Others []string
	// IDs are those of its rows, if they came from FromLogins.
	IDs []string

	// query is a digest of what its URL's query had beyond Site.Entry, or 0.
	query uint64
}

// A Skip is a row that leads to no reset.
type Skip struct {
	Row    int    `json:"row"`
	Title  string `json:"title,omitempty"`
	Reason string `json:"reason"`
	// Narrowed is set for an account that Narrow left out.
	Narrowed bool `json:"-"`
}

// An entry is a row in any format.
type entry struct {
	row   int
	title string
	// id is the UUID by which KeePass rows refer to each other.
	id    string
	urls  []string
	names []string
	// skipReason is set if the format itself rules the row out.
	skipReason string
}

// The reasons that more than one format gives.
const (
	isNote     = "it is a note"
	isNoLogin  = "it is not a login"
	isArchived = "it is archived"
	isTrashed  = "it is in the trash"
)

const (
	// An address has 254 characters at most. The rest is room for odd user names.
	longestIdentity = 320
	longestTitle    = 60
)

func (v *Vault) add(e entry) {
	v.Rows++
	sites, noSite := sitesIn(e.urls)
	identity, noIdentity := identityIn(e.names)
	if reason := cmp.Or(e.skipReason, noSite, noIdentity); reason != "" {
		title := e.shownTitle()
		if title == "" && len(sites) > 0 {
			title = sites[0].Key
		}
		v.Skipped = append(v.Skipped, Skip{Row: e.row, Title: fmt.Sprintf("%.*s", longestTitle, title), Reason: reason})
		return
	}
	key := sha256.Sum256([]byte(site.Place(sites[0].Entry) + " " + folded(identity)))
	place, known := v.places[key]
	query := queryDigest(e.urls)
	if known && query != 0 && v.Accounts[place].query != 0 && query != v.Accounts[place].query {
		reason := fmt.Sprintf("it differs from row %d in a query that is not opened, and may be another tenant's; give its URL to "+advice.Reset, v.Accounts[place].Rows[0])
		v.Skipped = append(v.Skipped, Skip{Row: e.row, Title: cmp.Or(e.shownTitle(), sites[0].Key), Reason: reason})
		return
	}
	if !known {
		// Left to itself, append copies a long list five times over.
		if place = len(v.Accounts); place == cap(v.Accounts) {
			v.Accounts = slices.Grow(v.Accounts, place)
		}
		v.places[key], v.Accounts = place, append(v.Accounts, Account{Site: sites[0], Identity: identity, Title: e.shownTitle()})
	}
	account := &v.Accounts[place]
	account.Rows, account.query = append(account.Rows, e.row), cmp.Or(account.query, query)
	for _, other := range sites {
		if other.Key != account.Site.Key && len(account.Others) < mostURLs && !slices.Contains(account.Others, other.Key) {
			account.Others = append(account.Others, other.Key)
		}
	}
}

// shownTitle returns a copy of the start of the title.
func (e entry) shownTitle() string {
	title, _, _ := strings.Cut(spaces.Trim(strings.ToValidUTF8(e.title, "\uFFFD")), "\n")
	// A reference can search by password.
	title, _, _ = strings.Cut(title, "{")
	return fmt.Sprintf("%.*s", longestTitle, title)
}

func folded(identity string) string { return norm.NFC.String(cases.Fold().String(identity)) }

// identityIn prefers an address, which nearly every form takes, to a user name.
func identityIn(names []string) (identity, skipReason string) {
	skipReason = "it has no user name"
	for _, name := range names {
		if name = spaces.Trim(name); hasPlaceholder(name) {
			skipReason = "its user name is a placeholder or a reference that the export does not resolve; put the name itself there"
		} else if identity == "" || IsAddress(name) && !IsAddress(identity) {
			identity = name
		}
	}
	switch {
	case identity == "":
		return "", skipReason
	// This also finds the mark that an earlier, wrong decoding has left.
	case strings.ContainsRune(identity, utf8.RuneError):
		return "", "its user name is not UTF-8; save the file as CSV UTF-8"
	case utf8.RuneCountInString(identity) > longestIdentity || strings.ContainsFunc(identity, unicode.IsControl):
		return "", fmt.Sprintf("its user name is not one line of at most %d characters", longestIdentity)
	}
	// A cell shares its memory with the rest of its row.
	return strings.Clone(identity), ""
}

// IsAddress reports whether an identity is an email address.
func IsAddress(identity string) bool {
	local, domain, _ := strings.Cut(identity, "@")
	return local != "" && domain != "" && !strings.ContainsAny(domain, "@:/, ")
}

// Narrow skips the accounts that only, if given, does not name, and those that
// except does. A site stands for its subdomains and ports too. A name that
// fits no account is an error, as it is likely a slip.
func (v *Vault) Narrow(only, except []string) error {
	wanted, err := v.named(only)
	if err != nil {
		return fmt.Errorf(advice.Only+": %w", err)
	}
	unwanted, err := v.named(except)
	if err != nil {
		return fmt.Errorf(advice.Except+": %w", err)
	}
	i := -1
	v.Keep(func(Account) string {
		if i++; unwanted[i] {
			return advice.Except + " names it"
		} else if !wanted[i] && len(only) > 0 {
			return advice.Only + " does not name it"
		}
		return ""
	})
	return nil
}

// Keep asks of each account in turn why it is left out, and skips it unless the answer is "".
func (v *Vault) Keep(whyNot func(Account) string) {
	var kept []Account
	for _, account := range v.Accounts {
		reason := whyNot(account)
		if reason == "" {
			kept = append(kept, account)
			continue
		}
		for _, row := range account.Rows {
			v.Skipped = append(v.Skipped, Skip{Row: row, Title: account.Site.Key, Reason: reason, Narrowed: true})
		}
	}
	v.Accounts = kept
	slices.SortStableFunc(v.Skipped, func(a, b Skip) int { return a.Row - b.Row })
}

func (v *Vault) named(names []string) ([]bool, error) {
	marks := make([]bool, len(v.Accounts))
	for _, name := range names {
		s, err := site.Parse(name)
		if err != nil {
			return nil, err
		}
		found := false
		for i, account := range v.Accounts {
			if strings.HasSuffix("."+account.Site.Key, "."+s.Key) || strings.HasSuffix("."+site.Host(account.Site.Key), "."+s.Key) {
				marks[i], found = true, true
			}
		}
		if !found {
			return nil, fmt.Errorf("the vault has no account at %s; check the spelling", s.Key)
		}
	}
	return marks, nil
}
