package health

import (
	"context"

	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/audit"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

// Watched is a store that tells what each write has changed, for the audit log.
type Watched struct {
	storetype.Store
	// OnChange is called after a write that has changed something.
	OnChange func(ctx context.Context, site string, changes []audit.Change)
}

func (w Watched) tell(ctx context.Context, site string, changes []audit.Change, err error) error {
	if err == nil && len(changes) > 0 {
		w.OnChange(ctx, site, changes)
	}
	return err
}

// Update implements storetype.Store.
func (w Watched) Update(ctx context.Context, key string, change func(*script.File) error) error {
	var changes []audit.Change
	err := w.Store.Update(ctx, key, func(f *script.File) error {
		since := audit.WatchScripts(f)
		err := change(f)
		changes = since(f)
		return err
	})
	return w.tell(ctx, key, changes, err)
}

// Restore implements storetype.Store.
func (w Watched) Restore(ctx context.Context, key, id string) (*script.Script, error) {
	s, err := w.Store.Restore(ctx, key, id)
	changes := []audit.Change{{What: "script " + s.Title(), From: "in the trash", To: "stored"}}
	if s != nil && s.IsGolden {
		changes = append(changes, audit.Change{What: "golden script", To: s.Title()})
	}
	return s, w.tell(ctx, key, changes, err)
}

// Annotate implements storetype.Store.
func (w Watched) Annotate(ctx context.Context, key string, change func(*annotation.Annotation)) error {
	var changes []audit.Change
	err := w.Store.Annotate(ctx, key, func(a *annotation.Annotation) {
		since := audit.WatchAnnotation(a)
		change(a)
		changes = since()
	})
	return w.tell(ctx, key, changes, err)
}

// UpdatePlaybook implements storetype.Store.
func (w Watched) UpdatePlaybook(ctx context.Context, key string, change func(*playbook.Playbook) (*playbook.Playbook, error)) error {
	var changes []audit.Change
	err := w.Store.UpdatePlaybook(ctx, key, func(old *playbook.Playbook) (*playbook.Playbook, error) {
		before := textOf(old)
		book, err := change(old)
		_, changes = audit.Playbooks("playbook", before, textOf(book))
		return book, err
	})
	return w.tell(ctx, key, changes, err)
}

func textOf(book *playbook.Playbook) (text []byte) {
	if book != nil {
		text, _ = book.Marshal() // the store reports a failure
	}
	return text
}

// UpdatePlaybookText implements storetype.Store.
func (w Watched) UpdatePlaybookText(ctx context.Context, key string, change func([]byte) ([]byte, error)) error {
	var changes []audit.Change
	err := w.Store.UpdatePlaybookText(ctx, key, func(old []byte) ([]byte, error) {
		text, err := change(old)
		_, changes = audit.Playbooks("playbook", old, text)
		return text, err
	})
	return w.tell(ctx, key, changes, err)
}

// UpdateNamed implements storetype.Store. Only flows are watched.
func (w Watched) UpdateNamed(ctx context.Context, kind storetype.Kind, name string, change func([]byte) ([]byte, error)) error {
	var key string
	var changes []audit.Change
	err := w.Store.UpdateNamed(ctx, kind, name, func(old []byte) ([]byte, error) {
		text, err := change(old)
		if kind == storetype.Flows {
			key, changes = audit.Playbooks("flow "+name, old, text)
		}
		return text, err
	})
	return w.tell(ctx, key, changes, err)
}
