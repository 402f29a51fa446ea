package store

import (
	"context"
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

func (s *Files) scripts() siteFolder[script.File] {
	return siteFolder[script.File]{s.path(scriptsDir), script.Parse, func(f *script.File) string { return f.Domain }}
}

// open returns the site's file, or nil, and the path to write it to.
func (s *Files) open(key string) (*script.File, string, error) {
	f, path, err := s.scripts().open(key)
	if f != nil {
		f.Domain = key
	}
	return f, path, err
}

// Lookup returns the file that serves a site: its own, or else one of the same
// registrable domain whose golden script opens that very host and port. The
// file's Domain is the key to update it by. It returns nil if there is none.
func (s *Files) Lookup(ctx context.Context, key string) (*script.File, error) {
	return s.lookup(ctx, key, func(domain string) ([]string, error) {
		// Parsing every name would cost more than listing them.
		label, _, _ := strings.Cut(domain, ".")
		if strings.ContainsAny(label, ":_-") {
			label = "" // a file's name may spell these otherwise
		}
		return s.scripts().keys(domain, label)
	})
}

// lookup is Lookup with a way to list the sites of a domain.
func (s *Files) lookup(ctx context.Context, key string, sitesOf func(domain string) ([]string, error)) (*script.File, error) {
	own, err := s.Get(ctx, key)
	if err != nil || own != nil && len(own.Scripts) > 0 {
		return own, err
	}
	serving := func(other string) *script.File {
		// A damaged file of another site is ignored here, and reported by that site's own runs.
		if f, _, _ := s.open(other); other != key && f.Golden().Opens(key) {
			return f
		}
		return nil
	}
	domain := site.Domain(key)
	if f := serving(domain); f != nil {
		return f, nil
	}
	keys, err := sitesOf(domain)
	for _, other := range keys {
		if f := serving(other); f != nil {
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
	return s.scripts().keys("", "")
}

// Update calls change with the site's file, or a new one, and stores the
// result. No other update of the site comes between. Scripts that change
// removes go to the trash. If change fails, nothing is written.
func (s *Files) Update(ctx context.Context, key string, change func(*script.File) error) error {
	return s.editing(ctx, key, ".json", func() error { return s.update(key, change) })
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
