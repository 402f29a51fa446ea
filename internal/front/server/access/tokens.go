// Package access decides who may do what on the server: tokens and their scopes,
// step-up by one-time code, and rate limits.
//
// It knows nothing of HTTP, and imports nothing of ours.
package access

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// A Scope is what a token is good for.
type Scope string

// The scopes. Admin includes the others.
const (
	Admin     Scope = "admin"
	Extension Scope = "extension"
	Resets    Scope = "resets"
)

// Covers reports whether a token of this scope may use a route of the other.
func (s Scope) Covers(other Scope) bool { return s == other || s == Admin }

// Tokens holds one token for each scope. A scope without one is the admin's alone.
type Tokens map[Scope]string

// Check refuses a token that could not be sent, or that two scopes share.
func (t Tokens) Check() error {
	seen := map[string]Scope{}
	for _, scope := range []Scope{Admin, Extension, Resets} {
		token := t[scope]
		switch {
		case token == "":
		case strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }):
			return fmt.Errorf("the %s token holds a space or a character outside ASCII, so no header can carry it; choose another", scope)
		case seen[token] != "":
			return fmt.Errorf("the %s token is also the %s token; give each scope its own", scope, seen[token])
		}
		seen[token] = scope
	}
	return nil
}

// ScopeOf returns the scope of a token, or "".
func (t Tokens) ScopeOf(token string) (found Scope) {
	// Digests are of one length, so the time taken tells nothing.
	given := sha256.Sum256([]byte(token))
	for scope, known := range t {
		if sum := sha256.Sum256([]byte(known)); subtle.ConstantTimeCompare(given[:], sum[:]) == 1 && known != "" {
			found = scope
		}
	}
	return found
}

// AdminToken returns the token that is kept in dir, and its path. It makes one at the first call.
func AdminToken(dir string) (token, path string, made bool, err error) {
	path = filepath.Join(dir, "admin-token")
	err = rewrite(path, func(old []byte) ([]byte, error) {
		if token = strings.TrimSpace(string(old)); token != "" {
			return old, nil
		}
		token, made = rand.Text(), true
		return []byte(token + "\n"), nil
	})
	return token, path, made, err
}

// rewrite changes a secret file under a lock, which other servers on the folder respect.
func rewrite(path string, change func([]byte) ([]byte, error)) error {
	f, err := openPrivate(path)
	if err != nil {
		return err
	}
	if err := f.Close(); err != nil {
		return err
	}
	return lockedfile.Transform(path, change)
}

// openPrivate opens a file to add to it, and creates it for its owner alone.
func openPrivate(path string) (*os.File, error) {
	err := os.MkdirAll(filepath.Dir(path), 0o700)
	var f *os.File
	if err == nil {
		f, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("cannot write to %s: %w; make it writable, or choose another data folder with --data", path, failed.Err)
	}
	return f, err
}
