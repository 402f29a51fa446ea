package store

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store/rules"
)

// Playbook returns the user's playbook for exactly that site, or nil if there is none.
func (s *Files) Playbook(ctx context.Context, key string) (*playbook.Playbook, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	book, _, err := s.openPlaybook(key)
	return book, err
}

// openPlaybook returns the site's playbook, or nil, and the path to write it to.
func (s *Files) openPlaybook(key string) (*playbook.Playbook, string, error) {
	if err := rules.CheckKey(key); err != nil {
		return nil, "", err
	}
	names := spellings(key)
	for i, name := range names {
		path := s.path(playbooksDir, name+".json")
		if _, err := os.Lstat(path); err != nil && (i > 0 || os.IsNotExist(err)) {
			continue
		}
		book, err := load(path, playbook.Parse)
		if err != nil {
			return nil, "", err
		}
		// Another spelling of this key may be the proper name of another site.
		if book != nil && (i == 0 || book.DomainKey == key || keyInName(name) == key) {
			return book, path, nil
		}
	}
	return nil, s.path(playbooksDir, names[0]+".json"), nil
}

// Playbooks returns, in order, the sites of a registrable domain that have a playbook. The empty domain stands for all.
func (s *Files) Playbooks(ctx context.Context, domain string) ([]string, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	entries, err := listDir(s.path(playbooksDir))
	var keys []string
	for _, e := range entries {
		name, ok := strings.CutSuffix(e.Name(), ".json")
		if !ok {
			continue
		}
		key := keyInName(name)
		if key == "" {
			key = keyInText(name)
			if book, _ := load(s.path(playbooksDir, e.Name()), playbook.Parse); book != nil {
				key = book.DomainKey
			}
		}
		if rules.CheckKey(key) == nil && (domain == "" || site.Domain(key) == domain) && slices.Contains(spellings(key), name) {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys), err
}

// UpdatePlaybook calls change with the site's playbook, or nil, and stores what
// it returns. Nil deletes the playbook. No other update of it comes between.
func (s *Files) UpdatePlaybook(ctx context.Context, key string, change func(*playbook.Playbook) (*playbook.Playbook, error)) error {
	if err := rules.CheckKey(key); err != nil {
		return err
	}
	return s.locked(ctx, safeName(key)+".playbook", func() error {
		old, path, err := s.openPlaybook(key)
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
