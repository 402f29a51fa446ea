package bitwarden

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/surefoot/surefoot/internal/vault/secrets"
)

// The changes ignore their context: an interrupt must not keep a password that the site has taken out of the vault.
var _ secrets.Vault = (*Vault)(nil)

const (
	// mostPending leaves room for the old password in Bitwarden's history. That keeps five
	// items, and bw puts each hidden field that an edit removes before the old password.
	mostPending = 4
	// mostTries bounds the edits that are begun again because another client wrote in the meantime.
	mostTries = 3
)

// Load syncs, and returns the item with the pending passwords of its fields and of the journal.
// After a crash in Promote, the item's own password may be among them, until it is promoted again.
func (v *Vault) Load(ctx context.Context, id string) (secrets.Entry, error) {
	if err := v.check(id); err != nil {
		return secrets.Entry{}, err
	}
	select {
	case v.turn <- struct{}{}:
		defer func() { <-v.turn }()
	case <-ctx.Done():
		return secrets.Entry{}, ctx.Err()
	}
	it, err := v.fetch(ctx, id)
	if err != nil {
		return secrets.Entry{}, err
	}
	v.expected.Store(id, it.Login.Password)
	entry := it.secrets()
	entry.Pending = union(entry.Pending, v.journal.pending(id))
	return entry, nil
}

// AddPending keeps a password in the journal, and then in a hidden field of the item.
// If only the second fails, the password stays in the journal, and Load returns it.
func (v *Vault) AddPending(ctx context.Context, id, password string) error {
	if err := v.checkWritable(id); err != nil {
		return err
	}
	if err := v.journal.add(ctx, v.listed[id].Login, password); err != nil {
		return err
	}
	added := func(it *item) bool { return slices.Contains(it.pending(), password) }
	_, err := v.change(ctx, id, added, func(it *item) error {
		switch {
		case v.changedElsewhere(it):
			return ErrChanged
		case len(it.pending()) >= mostPending:
			return fmt.Errorf("%w: it has %d pending passwords already; find the one that works, and delete their fields", ErrUnsafeItem, len(it.pending()))
		}
		it.addPending(password)
		return nil
	})
	return v.journal.explain(err, id, password)
}

// DropPending removes a pending password from the item, and then from the journal.
func (v *Vault) DropPending(ctx context.Context, id, password string) error {
	if err := v.checkWritable(id); err != nil {
		return err
	}
	dropped := func(it *item) bool { return !slices.Contains(it.pending(), password) }
	if _, err := v.change(ctx, id, dropped, func(it *item) error {
		it.removePending(func(pending string) bool { return pending == password })
		return nil
	}); err != nil {
		return err
	}
	return v.journal.drop(ctx, id, password)
}

// Promote sets the item's password, and removes its pending fields. bw itself puts them and the old password
// in the item's history. The journal is cleared only once the item has been read back.
func (v *Vault) Promote(ctx context.Context, id, password string) error {
	if err := v.checkWritable(id); err != nil {
		return err
	}
	promoted := func(it *item) bool { return it.Login.Password == password && !slices.Contains(it.pending(), password) }
	it, err := v.change(ctx, id, promoted, func(it *item) error {
		switch {
		case !slices.Contains(union(it.pending(), v.journal.pending(id)), password):
			return secrets.ErrNotPending
		case v.changedElsewhere(it) && it.Login.Password != password:
			return ErrChanged
		}
		it.setPassword(password)
		it.removePending(func(string) bool { return true })
		// It may have been added on another machine, with another journal.
		return v.journal.add(ctx, v.listed[id].Login, password)
	})
	if err != nil {
		return v.journal.explain(err, id, password)
	}
	v.expected.Store(id, password)
	return v.journal.settle(ctx, id, password, it.holds)
}

func (v *Vault) changedElsewhere(it *item) bool {
	password, _ := v.expected.Load(it.ID)
	return password != it.Login.Password
}

// change edits the item as the server has it now, unless it is done already, and returns it as it was read back.
func (v *Vault) change(ctx context.Context, id string, done func(*item) bool, edit func(*item) error) (*item, error) {
	ctx = context.WithoutCancel(ctx)
	v.turn <- struct{}{}
	defer func() { <-v.turn }()
	it, err := v.fetch(ctx, id)
	for try := 1; err == nil && !done(it); try++ {
		if err := edit(it); err != nil {
			return nil, err
		}
		// An edit that reports a failure may have been saved, so the item is read back in any case.
		sent, failure := it, v.bw.edit(ctx, it)
		it, err = v.fetch(ctx, id)
		switch {
		case err == nil && done(it):
			return it, nil
		case err == nil && it.RevisionDate != sent.RevisionDate && try < mostTries:
			// The server refuses an edit of an older revision.
		case failure != nil:
			err = failure
		case err == nil:
			err = errors.New("bw reported the item as saved, but Bitwarden does not have the change; run `bw sync`, and try again")
		}
	}
	return it, err
}

// fetch refuses an item that has become unsafe to change since it was listed.
func (v *Vault) fetch(ctx context.Context, id string) (*item, error) {
	it, err := v.bw.get(ctx, id)
	if err != nil {
		return nil, err
	}
	return it, unsafeFor(it.problem())
}

// check also keeps any other text from bw, which would search for an item by it.
func (v *Vault) check(id string) error {
	listed, known := v.listed[id]
	if !known {
		return secrets.ErrNoEntry
	}
	return unsafeFor(listed.Problem)
}

func (v *Vault) checkWritable(id string) error {
	if v.journal.db == nil {
		return ErrNoJournal
	}
	return v.check(id)
}

func unsafeFor(problem string) error {
	if problem == "" {
		return nil
	}
	return fmt.Errorf("%w: %s", ErrUnsafeItem, problem)
}
