package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/surefoot/surefoot/internal/flow/audit"
	"github.com/surefoot/surefoot/internal/front/server/access"
	"github.com/surefoot/surefoot/internal/jobs/health"
	"github.com/surefoot/surefoot/internal/ledger"
	"github.com/surefoot/surefoot/internal/store"
)

// A change is something that the admin does to the store or to a site.
type change struct {
	action, site, scriptID string
	destructive            bool
}

// An auditor makes changes, and writes them to the audit log.
type auditor struct {
	router router
	store  store.Store
	stepUp *access.StepUp
	now    func() time.Time
}

// apply makes a change, if its risk allows that and it can be logged. do may complete
// the change's description. What it writes to the store that it is given goes into the log.
func (au auditor) apply(ctx context.Context, c *change, do func(store.Store) error) error {
	return au.audited(ctx, c, func(watched store.Store) error {
		if err := au.stepUp.Allow(callerOf(ctx), c.destructive); err != nil {
			return err
		}
		return do(watched)
	})
}

func (au auditor) audited(ctx context.Context, c *change, do func(store.Store) error) error {
	if err := au.store.Audit(ctx); err != nil {
		return err
	}
	caller := callerOf(ctx)
	entry := audit.Entry{Source: audit.Server, Client: caller.Client, SteppedUp: au.stepUp.Fresh(caller)}
	err := do(health.Watched{Store: au.store, OnChange: func(_ context.Context, site string, changes []audit.Change) {
		c.site, entry.Changes = cmp.Or(c.site, site), append(entry.Changes, changes...)
	}})
	if err != nil {
		err = au.router.explain(ctx, err)
		refusal, _ := errors.AsType[huma.StatusError](err)
		entry.Status = refusal.GetStatus()
	}
	entry.Time, entry.Action, entry.Site, entry.ScriptID = au.now().UTC(), c.action, c.site, c.scriptID
	// A client that hangs up must not keep its change out of the log.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), ledger.WriteLimit)
	defer cancel()
	if failed := au.store.Audit(ctx, entry); failed != nil {
		au.router.log.Error("a change is missing from the audit log", "action", c.action, "site", c.site, "error", failed)
	}
	return err
}

type auditQuery struct {
	Limit  int          `query:"limit" default:"100" minimum:"1" maximum:"1000"`
	Domain string       `query:"domain"`
	Source audit.Source `query:"source" enum:"server,command,run"`
	Search string       `query:"search" maxLength:"500" doc:"Words that must all be in an entry."`
	Cursor string       `query:"cursor" doc:"The next of the page before."`
}

type auditPage struct {
	Entries []audit.Entry `json:"entries"`
	Next    string        `json:"next,omitempty" doc:"The cursor of the following page, if there is one."`
}

// auditRoutes read the audit log.
type auditRoutes struct {
	router
	store store.Store
}

func (rs auditRoutes) add() {
	route(rs.router, operation(access.Admin, "GET /api/admin/audit", "get-audit", "Read the audit log, the latest first"), rs.getAudit)
}

// A cursor is the time of the last entry that was shown, and how many of that very time were. New entries do not move it.
const cursorFormat, mostAtOneTime = "%d.%d", 100_000

func (rs auditRoutes) getAudit(ctx context.Context, in *auditQuery) (*reply[auditPage], error) {
	query := audit.Query{Source: in.Source, Search: in.Search}
	if in.Domain != "" {
		at, err := siteIn("query.domain", in.Domain)
		if err != nil {
			return nil, err
		}
		query.Site = at.Key
	}
	var nanoseconds int64
	var shown int
	if in.Cursor != "" {
		if _, err := fmt.Sscanf(in.Cursor, cursorFormat, &nanoseconds, &shown); err != nil || shown < 0 || shown > mostAtOneTime {
			return nil, invalid("query.cursor", errors.New("that is no cursor; give the next of the page before"))
		}
		query.Until = time.Unix(0, nanoseconds)
	}
	end := shown + in.Limit
	query.Limit = end + 1
	entries, err := rs.store.ReadAudit(ctx, query)
	if err != nil {
		return nil, err
	}
	page := auditPage{Entries: entries[min(shown, len(entries)):min(end, len(entries))]}
	if len(entries) > end {
		last, same := entries[end-1].Time, 0
		for same < end && entries[end-1-same].Time.Equal(last) {
			same++
		}
		page.Next = fmt.Sprintf(cursorFormat, last.UnixNano(), same)
	}
	return &reply[auditPage]{page}, nil
}
