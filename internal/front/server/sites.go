package server

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/front/server/access"
	"github.com/surefoot/surefoot/internal/jobs/health"
)

type siteQuery struct {
	Domain   string `query:"domain" doc:"One site. Without it, all are listed."`
	ScriptID string `query:"scriptId" doc:"One of that site's scripts, with its steps."`
	Action   string `query:"action" enum:"health" doc:"Score the golden scripts, the worst first."`
}

// A siteRow is short, as the console fetches all of them at once and searches by itself.
type siteRow struct {
	Domain      string `json:"domain"`
	ServiceName string `json:"serviceName,omitempty"`
	Scripts     int    `json:"scripts"`
	// Health is missing for a site without a script.
	Health              *int                 `json:"health,omitempty"`
	ConsecutiveFailures int                  `json:"consecutiveFailures,omitempty"`
	SuccessCount        int                  `json:"successCount,omitempty"`
	TotalRuns           int                  `json:"totalRuns,omitempty"`
	LastSuccessAt       time.Time            `json:"lastSuccessAt,omitzero"`
	Flags               []annotation.Flag    `json:"flags,omitempty"`
	LoginType           annotation.LoginType `json:"loginType,omitempty"`
	Issue               string               `json:"issue,omitempty" doc:"Why the site is failing, if it is."`
}

type siteList struct {
	Sites   []siteRow `json:"sites"`
	Damaged []string  `json:"damaged" doc:"The errors of files that cannot be read."`
}

type healthList struct {
	Sites   []health.Health `json:"sites"`
	Damaged []string        `json:"damaged"`
}

func (s *Server) addSites() {
	op := operation(access.Admin, "GET /api/admin/action-cache", "get-action-cache", "List the sites, score them, or show a site or a script")
	op.Responses = s.oneOf(siteList{}, healthList{}, siteDetail{}, scriptDetail{})
	route(s, op, func(ctx context.Context, in *siteQuery) (_ *reply[any], err error) {
		var out reply[any]
		switch {
		case in.Action == "health":
			out.Body, err = s.health(ctx, in.Domain)
		case in.ScriptID != "":
			out.Body, err = s.scriptDetail(ctx, in)
		case in.Domain != "":
			out.Body, err = s.siteDetail(ctx, in.Domain)
		default:
			out.Body, err = s.siteList(ctx)
		}
		return &out, err
	})
}

func (s *Server) siteList(ctx context.Context) (*siteList, error) {
	noted, notesErr := s.store.Annotations(ctx)
	rows := map[string]siteRow{}
	// A site whose script was deleted for its failures, or never learned, has only an annotation.
	for key, notes := range noted {
		rows[key] = siteRow{Domain: key, Flags: notes.Flags, LoginType: notes.LoginType, Issue: issueOf(notes.LastDiagnosis())}
	}
	damaged, err := health.EachSite(ctx, s.store, func(f *script.File) {
		h := health.Of(f, noted[f.Domain])
		rows[f.Domain] = siteRow{
			Domain: f.Domain, ServiceName: f.ServiceName, Scripts: len(f.Scripts), Health: new(h.Health),
			ConsecutiveFailures: h.ConsecutiveFailures, SuccessCount: h.SuccessCount, TotalRuns: h.TotalRuns, LastSuccessAt: h.LastSuccessAt,
			Flags: h.Flags, LoginType: h.LoginType, Issue: cmp.Or(h.Problem, issueOf(h.Diagnosis)),
		}
	})
	list := &siteList{Sites: slices.AppendSeq([]siteRow{}, maps.Values(rows)), Damaged: health.WithError(damaged, notesErr)}
	slices.SortFunc(list.Sites, func(x, y siteRow) int { return cmp.Compare(x.Domain, y.Domain) })
	return list, err
}

func issueOf(d *annotation.Diagnosis) string {
	if d == nil {
		return ""
	}
	return d.Issue
}

func (s *Server) health(ctx context.Context, domain string) (*healthList, error) {
	if domain != "" {
		f, err := s.fileOf(ctx, "query", domain)
		if err != nil {
			return nil, err
		}
		sites, damaged := health.OfSite(ctx, s.store, f)
		return &healthList{sites, damaged}, nil
	}
	sites, damaged, err := health.OfAll(ctx, s.store)
	return &healthList{sites, damaged}, err
}
