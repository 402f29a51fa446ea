// Package secretstest has a vault in memory, and the tests that every vault must pass.
//
// It imports only secrets.
package secretstest

import (
	"context"
	"slices"
	"sync"

	"github.com/surefoot/surefoot/internal/vault/secrets"
)

// Memory is a secrets.Vault. Its zero value is empty.
type Memory struct {
	mu      sync.Mutex
	entries map[string]*record
	failure error
}

type record struct {
	secrets.Entry
	history []secrets.Entry
}

func clone(e secrets.Entry) secrets.Entry {
	e.Pending = slices.Clone(e.Pending)
	return e
}

// Put adds or replaces an entry.
func (m *Memory) Put(id string, entry secrets.Entry) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.entries == nil {
		m.entries = map[string]*record{}
	}
	m.entries[id] = &record{Entry: clone(entry)}
}

// History returns the earlier versions of an entry, oldest first.
func (m *Memory) History(id string) []secrets.Entry {
	m.mu.Lock()
	defer m.mu.Unlock()
	if r := m.entries[id]; r != nil {
		return slices.Clone(r.history)
	}
	return nil
}

// FailWrites makes every change return err, until it is called with nil.
func (m *Memory) FailWrites(err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.failure = err
}

// Load implements secrets.Vault.
func (m *Memory) Load(_ context.Context, id string) (secrets.Entry, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if r := m.entries[id]; r != nil {
		return clone(r.Entry), nil
	}
	return secrets.Entry{}, secrets.ErrNoEntry
}

// AddPending implements secrets.Vault.
func (m *Memory) AddPending(_ context.Context, id, password string) error {
	return m.change(id, func(r *record) error {
		if !slices.Contains(r.Pending, password) {
			r.Pending = append(r.Pending, password)
		}
		return nil
	})
}

// DropPending implements secrets.Vault.
func (m *Memory) DropPending(_ context.Context, id, password string) error {
	return m.change(id, func(r *record) error {
		r.Pending = slices.DeleteFunc(r.Pending, func(pending string) bool { return pending == password })
		return nil
	})
}

// Promote implements secrets.Vault.
func (m *Memory) Promote(_ context.Context, id, password string) error {
	return m.change(id, func(r *record) error {
		if slices.Contains(r.Pending, password) {
			r.history = append(r.history, r.Entry)
			r.Password, r.Pending = password, nil
		} else if r.Password != password {
			return secrets.ErrNotPending
		}
		return nil
	})
}

func (m *Memory) change(id string, edit func(*record) error) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	switch {
	case m.failure != nil:
		return m.failure
	case m.entries[id] == nil:
		return secrets.ErrNoEntry
	}
	return edit(m.entries[id])
}
