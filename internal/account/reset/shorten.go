package reset

import (
	"context"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner"
)

// Each try costs a page load, and a way rarely has more URLs that are worth one.
const mostStarts = 2

// starts returns the steps before the first typing that were taken on a new page whose URL can be kept, the last first.
// A URL without the names of the first is left out: the way to it may have put the tenant into a cookie.
func starts(trail []runner.Entry) (at []int) {
	end := slices.IndexFunc(trail, func(entry runner.Entry) bool { return entry.Submitted || entry.Step.Method == script.Fill })
	for i := end; i > 0; i-- {
		if url := trail[i].URL(); url != "" && url != trail[i-1].URL() && !turnsPanel(trail[i-1], trail[i]) && !site.OneTime(url) && !script.Placeholder.MatchString(url) && site.Within(url, trail[0].Step.Argument()) {
			at = append(at, i)
		}
	}
	return at
}

// turnsPanel reports whether a click led to the next step's element within one page. A visit to
// the new URL may then show that element turned away, or in a form that is still the sign-in.
func turnsPanel(click, next runner.Entry) bool {
	if click.Page == nil {
		return false
	}
	from, _, _ := strings.Cut(click.URL(), "#")
	to, fragment, _ := strings.Cut(next.URL(), "#")
	routed := strings.HasPrefix(strings.TrimPrefix(fragment, "!"), "/")
	return from == to && !routed || click.Page.ByRef(next.Element.Ref) != nil
}

// dropEmptyPress leaves out a press that only made the page ask for the identity, so that a replay types first.
func dropEmptyPress(trail []runner.Entry) []runner.Entry {
	isPassword := func(el *snapshot.Element) bool { return el.Type == "password" }
	for i := 0; i+2 < len(trail); i++ {
		first, fill, again := trail[i], trail[i+1], trail[i+2]
		if first.Element != nil && again.Element != nil && !first.Submitted && again.Submitted && fill.Step.Method == script.Fill &&
			first.Element.Ref == again.Element.Ref && first.Element.Label() == again.Element.Label() &&
			first.Page.ByRef(fill.Element.Ref) != nil && slices.ContainsFunc(again.Page.Members(again.Element.Form), isPassword) {
			return slices.Concat(trail[:i], trail[i+1:])
		}
	}
	return trail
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
