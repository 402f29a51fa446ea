package postgres

import (
	"bytes"
	"cmp"
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/jsondoc"
)

// Annotation returns what is noted about a site, which may be nothing.
func (s *Store) Annotation(ctx context.Context, key string) (a annotation.Annotation, err error) {
	err = s.use(ctx, func() error {
		a, err = annotationOf(ctx, s.pool, key)
		return err
	})
	return a, err
}

// A row is a file of annotations with one site in it, so that it carries the format's version.
func annotationOf(ctx context.Context, q querier, key string) (annotation.Annotation, error) {
	f, err := load(ctx, q, annotations, key, annotation.Parse)
	if f == nil {
		return annotation.Annotation{}, err
	}
	return *cmp.Or(f.Sites[key], new(annotation.Annotation)), nil
}

// Annotations returns what is noted about all sites, by key.
func (s *Store) Annotations(ctx context.Context) (map[string]annotation.Annotation, error) {
	all := map[string]annotation.Annotation{}
	return all, s.use(ctx, func() error {
		var key string
		var data []byte
		rows, _ := s.pool.Query(ctx, `SELECT site, document FROM surefoot_annotations`)
		_, err := pgx.ForEachRow(rows, []any{&key, &data}, func() error {
			f, err := annotation.Parse(data)
			if err != nil {
				return damaged(annotations, key, err)
			}
			for key, a := range f.Sites {
				all[key] = *a
			}
			return nil
		})
		return err
	})
}

// Annotate calls change with the site's annotation, and stores it.
func (s *Store) Annotate(ctx context.Context, key string, change func(*annotation.Annotation)) error {
	return s.editing(ctx, annotations, key, func(tx pgx.Tx) error {
		a, err := annotationOf(ctx, tx, key)
		if err != nil {
			return err
		}
		change(&a)
		if alone, _ := jsondoc.Marshal(&a); string(bytes.TrimSpace(alone)) == "{}" {
			return save(ctx, tx, annotations, key, nil)
		}
		data, err := (&annotation.File{Sites: map[string]*annotation.Annotation{key: &a}}).Marshal()
		if err == nil {
			_, err = annotation.Parse(data)
		}
		if err != nil {
			return fmt.Errorf("the annotation of %s was not changed: %w", key, err)
		}
		return save(ctx, tx, annotations, key, data)
	})
}
