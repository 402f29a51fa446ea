package reset

import (
	"context"
	"slices"

	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/runner"
)

// Each try costs a page load, and a way rarely has more URLs that are worth one.
const mostStarts = 2

// starts returns the steps before the first typing that were taken on a new page whose URL can be kept, the last first.
// A URL without the names of the first is left out: the way to it may have put the tenant into a cookie.
func starts(trail []runner.Entry) (at []int) {
	end := slices.IndexFunc(trail, func(entry runner.Entry) bool { return entry.Submitted || entry.Step.Method == script.Fill })
	for i := end; i > 0; i-- {
		if url := trail[i].URL(); url != "" && url != trail[i-1].URL() && !site.OneTime(url) && !script.Placeholder.MatchString(url) && site.Within(url, trail[0].Step.Argument()) {
			at = append(at, i)
		}
	}
	return at
}

// startAt returns the trail from its step i, after a visit to that step's page.
func startAt(trail []runner.Entry, i int) []runner.Entry {
	return slices.Concat([]runner.Entry{{Step: script.Visit(site.Clean(trail[i].URL()))}}, trail[i:])
}

// shorten starts the trail at the last URL of its way that loads in a fresh context.
func shorten(ctx context.Context, r *engine.Run, trail []runner.Entry) []runner.Entry {
	at := starts(trail)
	for _, i := range at[:min(len(at), mostStarts)] {
		if before := trail[i-1].Step; script.IsVisit(before) && before.Argument() == trail[i].URL() {
			return trail[i-1:]
		}
		short := startAt(trail, i)
		first := 1 + slices.IndexFunc(short[1:], func(entry runner.Entry) bool { return !entry.Step.Optional })
		if leadsTo(ctx, r, short[0].Step, &short[first].Step) {
			return short
		}
	}
	return trail
}

// leadsTo reports whether a step passes the gate after a visit in a fresh context. It acts on nothing.
func leadsTo(ctx context.Context, r *engine.Run, visit script.Step, step *script.Step) (passes bool) {
	ctx, cancel := context.WithTimeout(ctx, r.Limits().Load)
	defer cancel()
	conn, err := r.Engine.Connect(ctx)
	if err != nil {
		return false
	}
	// The URL may be on a host that this very run has learned.
	page, err := r.NewPage(ctx, conn, r.Page.Hosts.Copy(), engine.Rules{})
	if err != nil {
		return false
	}
	defer page.Driver.Close()
	if result, err := page.Driver.Do(ctx, &driver.Action{Step: visit}); err == nil && result.Stop == nil {
		_, _ = page.Driver.Settle(ctx, step.AllSelectors(), func(v *driver.View) bool {
			passes = r.Engine.Gate.Check(step, v.Page).Miss == ""
			return passes || page.Driver.LoadFailure(v) != nil
		})
	}
	return passes
}
