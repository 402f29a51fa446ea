package server

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"reflect"

	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/history"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/jobs/health"
	"github.com/surefoot/surefoot/internal/store"
)

type siteDetail struct {
	Domain      string                `json:"domain"`
	ServiceName string                `json:"serviceName,omitempty"`
	Hosts       []string              `json:"hosts,omitempty"`
	Health      *health.Health        `json:"health,omitempty" doc:"Missing for a site that has no score."`
	History     []history.Run         `json:"history" doc:"The latest runs of each of its flows, the latest first."`
	Scripts     []health.Summary      `json:"scripts"`
	Trash       []health.Summary      `json:"trash"`
	Annotation  annotation.Annotation `json:"annotation"`
}

type scriptDetail struct {
	health.Summary
	Locale      string             `json:"locale,omitempty"`
	EndsInCode  bool               `json:"endsInCode,omitempty"`
	ActionCache script.ActionCache `json:"actionCache"`
	Words       []string           `json:"words" doc:"Each step in words."`
}

// fileOf returns the file that a run at the named site would use. Where is "query" or "body".
func fileOf(ctx context.Context, from store.Store, where, domain string) (*script.File, error) {
	at, err := siteIn(where+".domain", domain)
	if err != nil {
		return nil, err
	}
	f, err := from.Lookup(ctx, at.Key)
	if err == nil && (f == nil || len(f.Scripts) == 0) {
		err = problem(http.StatusNotFound, where+".domain", "%s has no script", at.Key)
	}
	return f, err
}

func scriptIn(f *script.File, where, id string) (*script.Script, error) {
	switch found := f.Script(id); {
	case id == "":
		return nil, invalid(where+".scriptId", errors.New("the script's id is missing"))
	case found == nil:
		return nil, problem(http.StatusNotFound, where+".scriptId", "no single script of %s has the id %.40q", f.Domain, id)
	default:
		return found, nil
	}
}

func (rs siteRoutes) siteDetail(ctx context.Context, domain string) (*siteDetail, error) {
	at, err := siteIn("query.domain", domain)
	if err != nil {
		return nil, err
	}
	f, err := rs.store.Lookup(ctx, at.Key)
	if err != nil {
		return nil, err
	}
	detail := &siteDetail{Domain: at.Key, Scripts: []health.Summary{}}
	if f != nil {
		detail.ServiceName, detail.Hosts = f.ServiceName, f.Hosts
		for _, one := range f.Scripts {
			detail.Scripts = append(detail.Scripts, health.Summarize(f.Domain, one))
		}
	}
	if scores, err := health.OfSite(ctx, rs.store, at.Key); err != nil {
		return nil, err
	} else if len(scores.Sites) > 0 {
		detail.Health = &scores.Sites[0]
	}
	runs, err := rs.store.History(ctx, cmp.Or(f, &script.File{Domain: at.Key}).Domain)
	if err != nil {
		return nil, err
	}
	detail.History = health.LatestFirst(runs)
	trash, err := rs.store.Trash(ctx, at.Key)
	if err != nil {
		return nil, err
	}
	detail.Trash = health.SummarizeTrash(trash)
	if detail.Annotation, err = rs.store.Annotation(ctx, at.Key); err != nil {
		return nil, err
	}
	if f == nil && len(trash)+len(runs) == 0 && reflect.ValueOf(detail.Annotation).IsZero() {
		return nil, problem(http.StatusNotFound, "query.domain", "nothing is known of %s", at.Key)
	}
	return detail, nil
}

func (rs siteRoutes) scriptDetail(ctx context.Context, in *siteQuery) (*scriptDetail, error) {
	f, err := fileOf(ctx, rs.store, "query", in.Domain)
	if err != nil {
		return nil, err
	}
	one, err := scriptIn(f, "query", in.ScriptID)
	if err != nil {
		return nil, err
	}
	return &scriptDetail{health.Summarize(f.Domain, one), one.Locale, one.EndsInCode, one.ActionCache, health.StepsInWords(one.ActionCache.Steps)}, nil
}
