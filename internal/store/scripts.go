package store

import (
	"context"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store/rules"
)

// Get returns the file of exactly that site, or nil if there is none.
func (s *Files) Get(ctx context.Context, key string) (*script.File, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	f, _, err := s.open(key)
	return f, err
}

// open returns the site's file, or nil, and the path to write it to.
func (s *Files) open(key string) (*script.File, string, error) {
	if err := rules.CheckKey(key); err != nil {
		return nil, "", err
	}
	names := spellings(key)
	for i, name := range names {
		path := s.path(scriptsDir, name+".json")
		// Windows rejects some of the other spellings outright.
		if _, err := os.Lstat(path); i > 0 && err != nil {
			continue
		}
		f, err := load(path, script.Parse)
		if err != nil {
			return nil, "", err
		}
		// Another spelling of this key may be the proper name of another site.
		if f != nil && (i == 0 || f.Domain == "" || keyInText(f.Domain) == key || keyInName(name) == key) {
			f.Domain = key
			return f, path, nil
		}
	}
	return nil, s.path(scriptsDir, names[0]+".json"), nil
}

// Lookup returns the file that serves a site: its own, or else one of the same
// registrable domain whose golden script opens that very host and port. The
// file's Domain is the key to update it by. It returns nil if there is none.
func (s *Files) Lookup(ctx context.Context, key string) (*script.File, error) {
	return s.lookup(ctx, key, func(domain string) ([]string, error) {
		// Parsing every name would cost more than listing them.
		label, _, _ := strings.Cut(domain, ".")
		keys, err := s.keys(func(name string) bool { return strings.Contains(name, label) || strings.ContainsAny(label, ":_-") })
		return slices.DeleteFunc(keys, func(other string) bool { return site.Domain(other) != domain }), err
	})
}

// lookup is Lookup with a way to list the sites of a domain.
func (s *Files) lookup(ctx context.Context, key string, sitesOf func(domain string) ([]string, error)) (*script.File, error) {
	own, err := s.Get(ctx, key)
	if err != nil || own != nil && len(own.Scripts) > 0 {
		return own, err
	}
	lender := func(other string) *script.File {
		// A neighbour's damage is reported to the neighbour's runs.
		if f, _, _ := s.open(other); other != key && f.Golden().Opens(key) {
			return f
		}
		return nil
	}
	domain := site.Domain(key)
	if f := lender(domain); f != nil {
		return f, nil
	}
	keys, err := sitesOf(domain)
	for _, other := range keys {
		if f := lender(other); f != nil {
			return f, nil
		}
	}
	return own, err
}

// Domains returns the keys of all sites that have a file, in order.
func (s *Files) Domains(ctx context.Context) ([]string, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return s.keys(func(string) bool { return true })
}

func (s *Files) keys(wanted func(name string) bool) ([]string, error) {
	entries, err := listDir(s.path(scriptsDir))
	var keys []string
	for _, e := range entries {
		name, ok := strings.CutSuffix(e.Name(), ".json")
		if !ok || !wanted(name) {
			continue
		}
		key := keyInName(name)
		if key == "" {
			key = keyInText(name)
			if f, _ := load(s.path(scriptsDir, e.Name()), script.Parse); f != nil && f.Domain != "" {
				key = keyInText(f.Domain)
			}
		}
		if rules.CheckKey(key) == nil && slices.Contains(spellings(key), name) {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys), err
}

// Update calls change with the site's file, or a new one, and stores the
// result. No other update of the site comes between. Scripts that change
// removes go to the trash. If change fails, nothing is written.
func (s *Files) Update(ctx context.Context, key string, change func(*script.File) error) error {
	if err := rules.CheckKey(key); err != nil {
		return err
	}
	return s.locked(ctx, safeName(key)+".json", func() error { return s.update(key, change) })
}

func (s *Files) update(key string, change func(*script.File) error) error {
	f, path, err := s.open(key)
	if err != nil {
		return err
	}
	if f == nil {
		f = &script.File{Version: script.Version, Domain: key}
	}
	data, gone, err := rules.Change(f, change)
	if data == nil {
		return err
	}
	// The trash comes first, so that a crash between the two loses no script.
	for _, old := range gone {
		if err := s.discard(f, old, time.Now()); err != nil {
			return err
		}
	}
	return writeFile(path, data)
}
