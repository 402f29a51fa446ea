package postgres

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/surefoot/surefoot/internal/flow/playbook"
)

// Playbook returns the user's playbook for exactly that site, or nil.
func (s *Store) Playbook(ctx context.Context, key string) (book *playbook.Playbook, err error) {
	err = s.use(ctx, func() error {
		book, err = load(ctx, s.pool, playbooks, key, playbook.Parse)
		return err
	})
	return book, err
}

// Playbooks returns, in order, the sites of a registrable domain that have a playbook. The empty domain stands for all.
func (s *Store) Playbooks(ctx context.Context, domain string) ([]string, error) {
	return s.sites(ctx, playbooks, domain)
}

// UpdatePlaybook calls change with the site's playbook, or nil, and stores what it returns. Nil deletes it.
func (s *Store) UpdatePlaybook(ctx context.Context, key string, change func(*playbook.Playbook) (*playbook.Playbook, error)) error {
	return s.editing(ctx, playbooks, key, func(tx pgx.Tx) error {
		book, err := load(ctx, tx, playbooks, key, playbook.Parse)
		if err == nil {
			book, err = change(book)
		}
		if err != nil {
			return err
		}
		var data []byte
		if book != nil {
			if data, err = book.Marshal(); err != nil {
				return fmt.Errorf("the playbook of %s was not changed: %w", key, err)
			}
		}
		return save(ctx, tx, playbooks, key, data)
	})
}

// PlaybookText returns the site's playbook as it is stored, even if it is damaged, or nil.
func (s *Store) PlaybookText(ctx context.Context, key string) (text []byte, err error) {
	err = s.use(ctx, func() error {
		text, err = loadText(ctx, s.pool, playbooks, key)
		return err
	})
	return text, err
}

// UpdatePlaybookText is UpdatePlaybook for the stored text, which may be damaged.
func (s *Store) UpdatePlaybookText(ctx context.Context, key string, change func(old []byte) ([]byte, error)) error {
	return s.editing(ctx, playbooks, key, func(tx pgx.Tx) error {
		text, err := loadText(ctx, tx, playbooks, key)
		if err == nil {
			text, err = change(text)
		}
		if err != nil {
			return err
		}
		return save(ctx, tx, playbooks, key, text)
	})
}
