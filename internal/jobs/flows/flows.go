// Package flows keeps named flows, and runs those that start from a saved sign-in.
//
// It imports the engine, playbookflow and the store's types, and no front.
package flows

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/engine/playbookflow"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

// ErrUnknown is in the error for a name that no flow has.
var ErrUnknown = errors.New("no flow is named")

// Load returns the flow with that name.
func Load(ctx context.Context, store storetype.Store, given string) (*playbook.Playbook, error) {
	name, err := playbook.FlowName(given)
	if err != nil {
		return nil, err
	}
	data, err := store.Named(ctx, storetype.Flows, name)
	if err != nil {
		return nil, err
	} else if data == nil {
		return nil, unknown(ctx, store, name)
	}
	return Parse(name, data)
}

// Parse reads what is stored under a flow's name.
func Parse(name string, data []byte) (*playbook.Playbook, error) {
	book, err := playbook.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("the flow %s is damaged: %w; save it again, or delete it", name, err)
	}
	book.Name = name
	return book, nil
}

// Exists reports whether a flow, even a damaged one, is stored under a name that FlowName has returned.
func Exists(ctx context.Context, store storetype.Store, name string) bool {
	data, _ := store.Named(ctx, storetype.Flows, name)
	return data != nil
}

func unknown(ctx context.Context, store storetype.Store, name string) error {
	names, _ := store.Names(ctx, storetype.Flows)
	if len(names) == 0 {
		return fmt.Errorf("%w %s, and none is saved yet", ErrUnknown, name)
	}
	return fmt.Errorf("%w %s; the saved ones are %.400s", ErrUnknown, name, strings.Join(names, ", "))
}

// Check returns why Put would refuse a playbook, or nil. It brings the names in it into their stored form.
func Check(book *playbook.Playbook) (err error) {
	if book.Name, err = playbook.FlowName(book.Name); err != nil {
		return err
	}
	if book.SignIn != "" {
		if book.SignIn, err = playbook.FlowName(book.SignIn); err != nil {
			return fmt.Errorf("signIn: %w", err)
		} else if book.SignIn == book.Name {
			return errors.New("signIn names the flow itself; name the one that signs in")
		}
	}
	return book.Runnable()
}

// Put stores a playbook under its name, in the place of any earlier one. The steps that it shares with that one keep their fingerprints.
func Put(ctx context.Context, store storetype.Store, book *playbook.Playbook) (replaced bool, _ error) {
	if err := Check(book); err != nil {
		return false, err
	}
	err := store.UpdateNamed(ctx, storetype.Flows, book.Name, func(old []byte) ([]byte, error) {
		replaced = old != nil
		return book.Marshal()
	})
	return replaced, err
}

// Delete removes a flow, even a damaged one, and the sign-ins that it has saved. Its script goes to the trash.
func Delete(ctx context.Context, store storetype.Store, given string) error {
	name, err := playbook.FlowName(given)
	if err != nil {
		return err
	}
	var old []byte
	err = store.UpdateNamed(ctx, storetype.Flows, name, func(data []byte) ([]byte, error) {
		old = data
		return nil, nil
	})
	if err != nil {
		return err
	} else if old == nil {
		return unknown(ctx, store, name)
	}
	if book, damaged := playbook.Parse(old); damaged == nil {
		if file, _ := store.Lookup(ctx, book.DomainKey); file.ForFlow(name) != nil {
			err = store.Update(ctx, file.Domain, func(f *script.File) error {
				f.Delete(file.ForFlow(name).ID)
				return nil
			})
		}
	}
	_, failure := SignIns{Store: store}.Forget(ctx, name)
	return errors.Join(err, failure)
}

// Job returns the job that follows a playbook, named or not.
func Job(book *playbook.Playbook) engine.Job {
	return engine.Job{Flow: playbookflow.Flow{}, Playbook: book, Site: site.Site{Key: book.DomainKey, Entry: book.EntryURL}}
}
