package server

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/front/server/access"
	"github.com/surefoot/surefoot/internal/jobs/health"
	"github.com/surefoot/surefoot/internal/store"
)

type siteQuery struct {
	Domain   string `query:"domain" doc:"One site. Without it, all are listed."`
	ScriptID string `query:"scriptId" doc:"One of that site's scripts, with its steps."`
	Action   string `query:"action" enum:"health" doc:"Score the sites, the worst first."`
}

// A siteRow is short, as the console fetches all of them at once and searches by itself.
type siteRow struct {
	Domain      string `json:"domain"`
	ServiceName string `json:"serviceName,omitempty"`
	Scripts     int    `json:"scripts"`
	InTrash     bool   `json:"inTrash,omitempty" doc:"The script that the site would follow is in its trash."`
	// Health is missing for a site that never had a script, or whose last one a person has deleted.
	Health              *int                 `json:"health,omitempty"`
	ConsecutiveFailures int                  `json:"consecutiveFailures,omitempty"`
	SuccessCount        int                  `json:"successCount,omitempty"`
	TotalRuns           int                  `json:"totalRuns,omitempty"`
	LastSuccessAt       time.Time            `json:"lastSuccessAt,omitzero"`
	Outcomes            []report.Outcome     `json:"outcomes,omitempty" doc:"Those of the latest runs, the latest first."`
	Flags               []annotation.Flag    `json:"flags,omitempty"`
	LoginType           annotation.LoginType `json:"loginType,omitempty"`
	Issue               string               `json:"issue,omitempty" doc:"Why the site is failing, if it is."`
}

type siteList struct {
	Sites   []siteRow `json:"sites"`
	Damaged []string  `json:"damaged" doc:"The errors of files that cannot be read."`
}

// siteRoutes show sites and their scripts.
type siteRoutes struct {
	router
	store store.Store
}

func (rs siteRoutes) add() {
	op := operation(access.Admin, "GET /api/admin/action-cache", "get-action-cache", "List the sites, score them, or show a site or a script")
	op.Responses = rs.oneOf(siteList{}, health.Report{}, siteDetail{}, scriptDetail{})
	route(rs.router, op, func(ctx context.Context, in *siteQuery) (_ *reply[any], err error) {
		var out reply[any]
		switch {
		case in.Action == "health":
			out.Body, err = rs.health(ctx, in.Domain)
		case in.ScriptID != "":
			out.Body, err = rs.scriptDetail(ctx, in)
		case in.Domain != "":
			out.Body, err = rs.siteDetail(ctx, in.Domain)
		default:
			out.Body, err = rs.siteList(ctx)
		}
		return &out, err
	})
}

func (rs siteRoutes) siteList(ctx context.Context) (*siteList, error) {
	scores, err := health.OfAll(ctx, rs.store)
	noted, _ := rs.store.Annotations(ctx) // the report names a damaged file
	rows := map[string]siteRow{}
	// A site that was never learned has only an annotation.
	for key, notes := range noted {
		rows[key] = siteRow{Domain: key, Flags: notes.Flags, LoginType: notes.LoginType, Issue: issueOf(notes.LastDiagnosis())}
	}
	for _, key := range scores.Deleted {
		rows[key] = siteRow{Domain: key, InTrash: true, Flags: noted[key].Flags, LoginType: noted[key].LoginType}
	}
	for _, h := range scores.Sites {
		row := siteRow{
			Domain: h.Site, ServiceName: h.ServiceName, Scripts: h.Scripts, InTrash: !h.DeletedAt.IsZero(), Health: new(h.Health),
			ConsecutiveFailures: h.ConsecutiveFailures, SuccessCount: h.SuccessCount, TotalRuns: h.TotalRuns, LastSuccessAt: h.LastSuccessAt,
			Flags: h.Flags, LoginType: h.LoginType, Issue: h.Reason,
		}
		for _, run := range h.History {
			row.Outcomes = append(row.Outcomes, run.Outcome)
		}
		rows[h.Site] = row
	}
	list := &siteList{Sites: slices.AppendSeq([]siteRow{}, maps.Values(rows)), Damaged: scores.Damaged}
	slices.SortFunc(list.Sites, func(x, y siteRow) int { return cmp.Compare(x.Domain, y.Domain) })
	return list, err
}

func issueOf(d *annotation.Diagnosis) string {
	if d == nil {
		return ""
	}
	return d.Issue
}

func (rs siteRoutes) health(ctx context.Context, domain string) (scores health.Report, _ error) {
	if domain == "" {
		return health.OfAll(ctx, rs.store)
	}
	at, err := siteIn("query.domain", domain)
	if err == nil {
		scores, err = health.OfSite(ctx, rs.store, at.Key)
	}
	if err == nil && len(scores.Sites)+len(scores.Deleted) == 0 {
		err = problem(http.StatusNotFound, "query.domain", "%s has no script", at.Key)
	}
	return scores, err
}
