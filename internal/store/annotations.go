package store

import (
	"bytes"
	"context"
	"fmt"

	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/jsondoc"
	"github.com/surefoot/surefoot/internal/store/rules"
)

// Annotation returns what is noted about a site, which may be nothing.
func (s *Files) Annotation(ctx context.Context, key string) (annotation.Annotation, error) {
	if err := rules.CheckKey(key); err != nil {
		return annotation.Annotation{}, err
	}
	all, err := s.Annotations(ctx)
	return all[key], err
}

// Annotations returns what is noted about all sites, by key.
func (s *Files) Annotations(ctx context.Context) (map[string]annotation.Annotation, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	f, err := s.openAnnotations()
	if err != nil {
		return nil, err
	}
	all := make(map[string]annotation.Annotation, len(f.Sites))
	for key, a := range f.Sites {
		all[key] = *a
	}
	return all, nil
}

func (s *Files) openAnnotations() (*annotation.File, error) {
	f, err := load(s.path(annotationsFile), annotation.Parse)
	if f == nil && err == nil {
		f = &annotation.File{Sites: map[string]*annotation.Annotation{}}
	}
	return f, err
}

// Annotate calls change with the site's annotation, and stores it if it differs.
func (s *Files) Annotate(ctx context.Context, key string, change func(*annotation.Annotation)) error {
	if err := rules.CheckKey(key); err != nil {
		return err
	}
	path := s.path(annotationsFile)
	return s.locked(ctx, "annotations", func() error {
		f, err := s.openAnnotations()
		if err != nil {
			return err
		}
		a := f.Sites[key]
		if a == nil {
			a = new(annotation.Annotation)
		}
		before, err := jsondoc.Marshal(a)
		if err != nil {
			return &DamagedError{path, err}
		}
		change(a)
		after, err := jsondoc.Marshal(a)
		if err == nil && bytes.Equal(before, after) {
			return nil
		}
		if f.Sites[key] = a; string(bytes.TrimSpace(after)) == "{}" {
			delete(f.Sites, key)
		}
		data, err := f.Marshal()
		if err == nil {
			// One site's bad value must not lock all the others out.
			_, err = annotation.Parse(data)
		}
		if err != nil {
			return fmt.Errorf("%s was not changed: %w", path, err)
		}
		return writeFile(path, data)
	})
}
