package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/surefoot/surefoot/internal/flow/playbook"
)

// Playbook returns the user's playbook for exactly that site, or nil if there is none.
func (s *Files) Playbook(ctx context.Context, key string) (*playbook.Playbook, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	book, _, err := s.playbooks().open(key)
	return book, err
}

func (s *Files) playbooks() siteFolder[playbook.Playbook] {
	return siteFolder[playbook.Playbook]{s.path(playbooksDir), playbook.Parse, func(p *playbook.Playbook) string { return p.DomainKey }}
}

// Playbooks returns, in order, the sites of a registrable domain that have a playbook. The empty domain stands for all.
func (s *Files) Playbooks(ctx context.Context, domain string) ([]string, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return s.playbooks().keys(domain, "")
}

// UpdatePlaybook calls change with the site's playbook, or nil, and stores what
// it returns. Nil deletes the playbook. No other update of it comes between.
func (s *Files) UpdatePlaybook(ctx context.Context, key string, change func(*playbook.Playbook) (*playbook.Playbook, error)) error {
	return s.editing(ctx, key, ".playbook", func() error {
		old, path, err := s.playbooks().open(key)
		if err != nil {
			return err
		}
		book, err := change(old)
		switch {
		case err != nil, book == nil && old == nil:
			return err
		case book == nil:
			if err := os.Remove(path); err != nil {
				return cannotWrite(path, err)
			}
			return nil
		}
		data, err := book.Marshal()
		if err != nil {
			return fmt.Errorf("%s was not changed: %w", path, err)
		}
		return writeFile(path, data)
	})
}

// playbookPath returns where the site's playbook is, even if it is damaged, or else where it would be written.
func (s *Files) playbookPath(key string) (string, error) {
	_, path, err := s.playbooks().open(key)
	if damaged, ok := errors.AsType[*DamagedError](err); ok {
		return damaged.Path, nil
	}
	return path, err
}

// PlaybookText returns the site's playbook as it is stored, even if it is damaged, or nil if there is none.
func (s *Files) PlaybookText(ctx context.Context, key string) ([]byte, error) {
	path, err := s.playbookPath(key)
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	return readFile(path)
}

// UpdatePlaybookText is UpdatePlaybook for a person who has seen the stored text. It also replaces or deletes a damaged one.
func (s *Files) UpdatePlaybookText(ctx context.Context, key string, change func(old []byte) ([]byte, error)) error {
	return s.editing(ctx, key, ".playbook", func() error {
		path, err := s.playbookPath(key)
		if err != nil {
			return err
		}
		return updateFile(path, change)
	})
}
