package server

import (
	"context"
	"errors"

	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/front/server/access"
	"github.com/surefoot/surefoot/internal/jobs/health"
	"github.com/surefoot/surefoot/internal/store"
)

// SitePath is exported only because the router fills no other embedded struct.
type SitePath struct {
	Domain string `path:"domain"`
}

type annotating struct {
	SitePath
	Body health.Annotating
}

// annotationRoutes show and change what is noted about a site.
type annotationRoutes struct {
	router
	store   store.Store
	changes auditor
}

func (rs annotationRoutes) add() {
	route(rs.router, operation(access.Admin, "GET /api/admin/annotations/{domain}", "get-annotation", "Show what is noted about a site"), rs.getAnnotation)
	route(rs.router, operation(access.Admin, "PATCH /api/admin/annotations/{domain}", "patch-annotation", "Change what is noted; clearing the notes needs a step-up"), rs.patchAnnotation)
}

func (rs annotationRoutes) getAnnotation(ctx context.Context, in *SitePath) (*reply[annotation.Annotation], error) {
	at, err := siteIn("path.domain", in.Domain)
	if err != nil {
		return nil, err
	}
	notes, err := rs.store.Annotation(ctx, at.Key)
	return &reply[annotation.Annotation]{notes}, err
}

func (rs annotationRoutes) patchAnnotation(ctx context.Context, in *annotating) (*reply[annotation.Annotation], error) {
	at, err := siteIn("path.domain", in.Domain)
	if err != nil {
		return nil, err
	}
	var out reply[annotation.Annotation]
	return &out, rs.changes.apply(ctx, &change{action: "annotate", site: at.Key, destructive: in.Body.ClearNotes}, func(watched store.Store) (err error) {
		out.Body, err = health.Annotate(ctx, watched, at.Key, in.Body)
		if wrong, ok := errors.AsType[*health.FieldError](err); ok {
			return invalid("body."+wrong.Field, wrong)
		}
		return err
	})
}
