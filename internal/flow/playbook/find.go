package playbook

import (
	"context"
	"embed"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/page/site"
)

//go:embed builtin/*.json
var builtIn embed.FS

// BuiltIn returns the playbook that comes with surefoot for a registrable domain, or nil.
// None of them has been tried on its site.
func BuiltIn(key string) *Playbook {
	data, err := builtIn.ReadFile("builtin/" + key + ".json")
	if err != nil {
		return nil
	}
	book, _ := Parse(data) // a test parses them all
	return book
}

// BuiltIns returns the keys of those playbooks, in order.
func BuiltIns() []string {
	entries, _ := builtIn.ReadDir("builtin")
	var keys []string
	for _, entry := range entries {
		keys = append(keys, strings.TrimSuffix(entry.Name(), ".json"))
	}
	return keys
}

// A Store is the part of a store that holds the user's playbooks. internal/store says what each method promises.
type Store interface {
	Playbook(ctx context.Context, key string) (*Playbook, error)
	Playbooks(ctx context.Context, domain string) ([]string, error)
}

// Find returns the playbook that serves a site, or nil: the site's own, or else one of the same
// registrable domain that opens that very host and port. The user's come before the built-in ones.
func Find(ctx context.Context, store Store, key string) (*Playbook, error) {
	if own, err := store.Playbook(ctx, key); own != nil || err != nil {
		return own, err
	}
	domain := site.Domain(key)
	keys, err := store.Playbooks(ctx, domain)
	if err != nil {
		return nil, err
	}
	for _, other := range keys {
		// A damaged file of another site is ignored here, and reported by that site's own runs.
		if book, _ := store.Playbook(ctx, other); book.Opens(key) {
			return book, nil
		}
	}
	if book := BuiltIn(domain); !slices.Contains(keys, domain) && (key == domain || book.Opens(key)) {
		return book, nil
	}
	return nil, nil
}

// Opens reports whether the playbook goes to that site. A nil one goes nowhere.
func (p *Playbook) Opens(key string) bool {
	return p != nil && (site.KeyOf(p.EntryURL) == key ||
		slices.ContainsFunc(p.Steps, func(s Step) bool { return s.Action == Goto && site.KeyOf(s.Target) == key }))
}
