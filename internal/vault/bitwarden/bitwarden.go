// Package bitwarden reads and updates the user's Bitwarden vault through their own unlocked bw
// program, as a secrets.Vault. No secret is ever in an argument or in an error.
//
// It imports only vault and the packages below it.
package bitwarden

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/surefoot/surefoot/internal/vault"
	"github.com/surefoot/surefoot/internal/vault/kdbx"
	"github.com/surefoot/surefoot/internal/vault/secrets"
)

// The reasons why the vault cannot be opened.
var (
	ErrNotInstalled = errors.New("the Bitwarden program bw was not found; install it with `npm install -g @bitwarden/cli`, and run `bw login`")
	ErrNotLoggedIn  = errors.New("bw is not logged in to Bitwarden; run `bw login`, and set BW_SESSION as it says")
	ErrLocked       = errors.New("the Bitwarden vault is locked; run `bw unlock`, and set BW_SESSION as it says")
)

// The reasons why an item cannot be changed.
var (
	ErrChanged    = errors.New("another client has changed the item's password in Bitwarden; check the item, and run again")
	ErrUnsafeItem = errors.New("the Bitwarden item cannot be changed safely")
	ErrNoJournal  = errors.New("the Bitwarden vault was opened for reading only")
)

// Config says how to reach the vault. bw takes its session key from BW_SESSION in this process's environment.
type Config struct {
	// Program is bw's name or path. The default is "bw".
	Program string
	// Journal keeps each pending password until Bitwarden has been read back. Without one, nothing can be changed.
	Journal *kdbx.Database
}

// A Vault is safe for concurrent use, and holds nothing that must be closed. An id is an item's id in Bitwarden.
type Vault struct {
	bw      program
	journal journal
	// logins and listed are the listing, which does not change.
	logins []vault.Login
	listed map[string]listedItem

	// turn is held for all bw calls of one operation, since bw keeps its state in one file.
	turn chan struct{}
	// expected is each item's password as the caller last saw it.
	expected sync.Map
}

type listedItem struct {
	vault.Login
	secrets.Entry
}

// Open checks that bw is unlocked, syncs it, and lists the items. It changes none.
func Open(ctx context.Context, config Config) (*Vault, error) {
	bw := program(cmp.Or(config.Program, "bw"))
	if err := bw.checkUnlocked(ctx); err != nil {
		return nil, err
	}
	items, err := bw.list(ctx)
	if err != nil {
		return nil, err
	}
	v := &Vault{bw: bw, journal: journal{db: config.Journal}, listed: map[string]listedItem{}, turn: make(chan struct{}, 1)}
	settings := readSettings()
	for _, it := range items {
		l := it.login()
		l.Problem = cmp.Or(it.problem(), settings[it.ID].problem())
		v.logins, v.listed[it.ID] = append(v.logins, l), listedItem{l, it.secrets()}
		v.expected.Store(it.ID, it.Login.Password)
	}
	return v, nil
}

// Accounts returns what vault.Read does for an export, with each account's IDs. bw lists no item in the trash or the archive.
func (v *Vault) Accounts() *vault.Vault { return vault.FromLogins(v.logins) }

// Secret returns an item's secrets as they were at Open, with what the journal has pending now. It does not call bw.
func (v *Vault) Secret(id string) secrets.Entry {
	entry := v.listed[id].Entry
	entry.Pending = union(entry.Pending, v.journal.pending(id))
	return entry
}

// union returns a new list, in the order of first appearance.
func union(a, b []string) (all []string) {
	for _, password := range slices.Concat(a, b) {
		if !slices.Contains(all, password) {
			all = append(all, password)
		}
	}
	return all
}
