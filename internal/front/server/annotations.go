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

func (s *Server) addAnnotations() {
	route(s, operation(access.Admin, "GET /api/admin/annotations/{domain}", "get-annotation", "Show what is noted about a site"), s.getAnnotation)
	route(s, operation(access.Admin, "PATCH /api/admin/annotations/{domain}", "patch-annotation", "Change what is noted; clearing the notes needs a step-up"), s.patchAnnotation)
}

func (s *Server) getAnnotation(ctx context.Context, in *SitePath) (*reply[annotation.Annotation], error) {
	at, err := siteIn("path.domain", in.Domain)
	if err != nil {
		return nil, err
	}
	notes, err := s.store.Annotation(ctx, at.Key)
	return &reply[annotation.Annotation]{notes}, err
}

func (s *Server) patchAnnotation(ctx context.Context, in *annotating) (*reply[annotation.Annotation], error) {
	at, err := siteIn("path.domain", in.Domain)
	if err != nil {
		return nil, err
	}
	var out reply[annotation.Annotation]
	return &out, s.apply(ctx, &change{action: "annotate", site: at.Key, destructive: in.Body.ClearNotes}, func(watched store.Store) (err error) {
		out.Body, err = health.Annotate(ctx, watched, at.Key, in.Body)
		if wrong, ok := errors.AsType[*health.FieldError](err); ok {
			return invalid("body."+wrong.Field, wrong)
		}
		return err
	})
}
