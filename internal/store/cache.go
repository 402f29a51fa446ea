package store

import (
	"context"
	"os"
	"sync"
	"time"

	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/jsondoc"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store/rules"
)

// WithCache returns the store for a process that lives long. In a data folder, one site's annotation
// and a look-up that misses cost as much as there are sites, so both are kept until the disk says that they
// have changed. What other processes write is seen at once. Any other store is returned as it is.
func WithCache(s Store) Store {
	if files, ok := s.(*Files); ok {
		return &cachedFiles{Files: files}
	}
	return s
}

type cachedFiles struct {
	*Files
	annotations fileCache[map[string]annotation.Annotation]
	// sitesByDomain are the keys of each registrable domain.
	sitesByDomain fileCache[map[string][]string]
}

func (s *cachedFiles) Annotation(ctx context.Context, key string) (own annotation.Annotation, _ error) {
	if err := rules.CheckKey(key); err != nil {
		return own, err
	}
	all, err := s.annotations.get(s.path(annotationsFile), func() (map[string]annotation.Annotation, error) { return s.Annotations(ctx) })
	shared, ok := all[key]
	if err != nil || !ok {
		return own, err
	}
	// The caller may change what it gets.
	data, err := jsondoc.Marshal(&shared)
	if err != nil {
		return own, err
	}
	doc, err := jsondoc.Read(data)
	if err == nil {
		err = doc.Decode(&own)
	}
	return own, err
}

func (s *cachedFiles) Lookup(ctx context.Context, key string) (*script.File, error) {
	return s.lookup(ctx, key, func(domain string) ([]string, error) {
		byDomain, err := s.sitesByDomain.get(s.path(scriptsDir), func() (map[string][]string, error) {
			keys, err := s.Domains(ctx)
			byDomain := map[string][]string{}
			for _, key := range keys {
				domain := site.Domain(key)
				byDomain[domain] = append(byDomain[domain], key)
			}
			return byDomain, err
		})
		return byDomain[domain], err
	})
}

// A fileCache is a value that was read from a file or a folder.
type fileCache[T any] struct {
	mu    sync.Mutex
	from  os.FileInfo
	value T
}

func (m *fileCache[T]) get(path string, read func() (T, error)) (T, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	info, err := os.Stat(path)
	if err != nil {
		return read()
	}
	if m.from != nil && os.SameFile(info, m.from) && info.ModTime().Equal(m.from.ModTime()) && info.Size() == m.from.Size() {
		return m.value, nil
	}
	trusted := oldEnough(info.ModTime())
	value, err := read()
	if m.from = nil; err == nil && trusted {
		m.from, m.value = info, value
	}
	return value, err
}

// oldEnough reports whether a further change would get another time. The clock of
// a file system ticks every few milliseconds, or every two seconds if it shows no fraction.
func oldEnough(changed time.Time) bool {
	tick := 50 * time.Millisecond
	if changed.Nanosecond() == 0 {
		tick = 2 * time.Second
	}
	return time.Since(changed).Abs() > tick
}
