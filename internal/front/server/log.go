package server

import (
	"context"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/front/server/access"
	"github.com/surefoot/surefoot/internal/jobs/health"
	"github.com/surefoot/surefoot/internal/store"
)

type logQuery struct {
	Domain  string    `query:"domain"`
	Since   time.Time `query:"since" doc:"The start of the first period. The default makes the last one end now."`
	Hours   int       `query:"hours" default:"24" minimum:"1" maximum:"744" doc:"The length of a period."`
	Periods int       `query:"periods" default:"30" minimum:"1" maximum:"366"`
	Show    []string  `query:"show" enum:"hit,miss,heal,resolved,refused" doc:"The kinds of decision to list; by default all. A heal is a resolve that replaced a stored element."`
	Limit   int       `query:"limit" default:"100" minimum:"0" maximum:"1000"`
}

type period struct {
	Start    time.Time `json:"start"`
	Hits     int       `json:"hits"`
	Misses   int       `json:"misses" doc:"Without the cold ones, which only say that a step was new."`
	Heals    int       `json:"heals"`
	Refusals int       `json:"refusals"`
}

type logPage struct {
	Summary   health.LogSummary `json:"summary"`
	Periods   []period          `json:"periods"`
	Decisions []report.Decision `json:"decisions" doc:"The latest first."`
}

// logRoutes read the log of the gate's decisions.
type logRoutes struct {
	router
	store store.Store
}

func (rs logRoutes) add() {
	route(rs.router, operation(access.Admin, "GET /api/admin/log", "get-log", "Count the gate's decisions over time, and list the latest"), rs.getLog)
}

func (rs logRoutes) getLog(ctx context.Context, in *logQuery) (_ *reply[logPage], err error) {
	length := time.Duration(in.Hours) * time.Hour
	query := health.LogQuery{Since: in.Since, Last: in.Limit}
	if in.Since.IsZero() {
		query.Since = time.Now().Add(-length * time.Duration(in.Periods))
	}
	if in.Domain != "" {
		at, err := siteIn("query.domain", in.Domain)
		if err != nil {
			return nil, err
		}
		query.Site = at.Key
	}
	page := logPage{Periods: make([]period, in.Periods)}
	for i := range page.Periods {
		page.Periods[i].Start = query.Since.Add(length * time.Duration(i)).UTC()
	}
	query.Show = func(d report.Decision) bool {
		kind := string(d.Decision)
		if d.Decision == report.Resolved && d.OldSelector != "" {
			kind = "heal"
		}
		if i := d.Time.Sub(query.Since) / length; i < time.Duration(in.Periods) && (d.Decision != report.Missed || d.Reason != report.Cold) {
			page.Periods[i].count(kind)
		}
		return len(in.Show) == 0 || slices.Contains(in.Show, kind)
	}
	page.Summary, page.Decisions, err = health.ReadLog(ctx, rs.store, query)
	slices.Reverse(page.Decisions)
	return &reply[logPage]{page}, err
}

func (p *period) count(kind string) {
	switch kind {
	case "hit":
		p.Hits++
	case "miss":
		p.Misses++
	case "heal":
		p.Heals++
	case "refused":
		p.Refusals++
	}
}
