// Package secrets is what a rotation needs of the place where passwords are kept.
//
// It imports only the standard library.
package secrets

import (
	"context"
	"errors"
)

// An Entry is the secrets of one account.
type Entry struct {
	Password string
	// Pending are the passwords that the site may have taken, and that are not yet proved. The oldest is first.
	Pending []string
	// TOTP is an otpauth URL, or empty.
	TOTP string
}

// A Vault keeps entries by id. It is safe for concurrent use, and a call that is repeated changes nothing more.
type Vault interface {
	Load(ctx context.Context, id string) (Entry, error)
	// AddPending returns only once the password is durable (synced, and read back from the file).
	AddPending(ctx context.Context, id, password string) error
	// DropPending forgets one pending password, which the site is known not to have.
	DropPending(ctx context.Context, id, password string) error
	// Promote makes a pending password the entry's password. The old one goes to the history.
	// Other pending ones are removed from the entry (they stay findable in that history item).
	Promote(ctx context.Context, id, password string) error
}

var (
	// ErrNoEntry is for an id that the vault does not have.
	ErrNoEntry = errors.New("the vault has no such entry")
	// ErrNotPending is for promoting a password that was not added first.
	ErrNotPending = errors.New("the password is not pending")
)
