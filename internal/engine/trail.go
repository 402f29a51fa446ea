package engine

import (
	"context"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/gate"
	"github.com/surefoot/surefoot/internal/heal"
	"github.com/surefoot/surefoot/internal/plan"
	"github.com/surefoot/surefoot/internal/report"
	"github.com/surefoot/surefoot/internal/script"
	"github.com/surefoot/surefoot/internal/site"
	"github.com/surefoot/surefoot/internal/snapshot"
	"github.com/surefoot/surefoot/internal/tab"
)

// A mark is one step of the trail.
type mark struct {
	step script.Step
	// url is that of the page on which the step was taken.
	url string
	// submitted marks a step that may have been a commit.
	submitted bool
	// skipped marks an optional step whose overlay did not show.
	skipped bool
}

// learn returns the step with all that finds and proves its element.
func learn(step script.Step, page *snapshot.Snapshot, el *snapshot.Element) script.Step {
	return scrubbed(gate.Learn(step, page, el), page, el)
}

// scrubbed adds the element's rivals, and keeps the tokens in their URLs out of the script.
func scrubbed(step script.Step, page *snapshot.Snapshot, el *snapshot.Element) script.Step {
	step.Rivals = heal.Rivals(page, el)
	blur(step.Element)
	for i := range step.Rivals {
		blur(&step.Rivals[i])
	}
	return step
}

func blur(el *snapshot.Element) {
	el.Href, el.Action = site.Blur(el.Href), site.Blur(el.Action)
}

// record adds a move to the trail. The view is nil when a URL was opened.
func (r *run) record(m *move, v *view) {
	entry := mark{step: m.step, submitted: r.commits > r.recorded}
	r.recorded, r.followed = r.commits, m.lead
	if v == nil {
		r.trail = append(r.trail, entry)
		return
	}
	entry.url = v.page.URL()
	// The site has led on, so the last submit was only a step on the way.
	if a := r.answer; a != nil && !a.final && !entry.submitted && !m.step.Optional {
		r.answer = nil
	}
	if m.step.Method == script.Fill && r.fillOf(m.el) != nil {
		return // the same text again
	}
	r.trail = append(r.trail, entry)
}

// learnedSteps returns the trail as a script's steps.
func (r *run) learnedSteps(ctx context.Context) []script.Step {
	trail := r.trail
	if r.job.resets() && r.result.Phase == report.Build {
		trail = r.shortened(ctx, trail)
	}
	last := -1
	for i, entry := range trail {
		if entry.submitted {
			last = i
		}
	}
	var steps []script.Step
	for i, entry := range trail {
		step := entry.step
		if r.job.resets() {
			step.Commit, step.Advances = i == last, entry.submitted && i < last
		} else {
			step.Advances = entry.submitted && !step.Commit && i < last
		}
		if step.ActionType == script.GoToURL {
			step.Arguments = []string{site.Stored(step.Argument())}
		}
		step.Success = new(true)
		steps = append(steps, step)
	}
	return append(steps, script.Step{ActionType: script.Complete, Success: new(true)})
}

// Each try costs a page load, and a way rarely has more URLs that are worth one.
const mostStarts = 2

// shortened starts the trail at the last URL of its way that loads in a fresh context.
func (r *run) shortened(ctx context.Context, trail []mark) []mark {
	end := slices.IndexFunc(trail, func(entry mark) bool { return entry.submitted || entry.step.Method == script.Fill })
	tries := 0
	for i := end; i > 0 && tries < mostStarts; i-- {
		entry, before := trail[i], trail[i-1]
		if entry.url == "" || entry.url == before.url {
			continue
		}
		if before.step.ActionType == script.GoToURL && before.step.Argument() == entry.url && !site.OneTime(entry.url) {
			return trail[i-1:]
		}
		if site.OneTime(entry.url) || script.Placeholder.MatchString(entry.url) {
			continue
		}
		tries++
		first := slices.IndexFunc(trail[i:], func(later mark) bool { return !later.step.Optional })
		if start := site.Clean(entry.url); r.leadsTo(ctx, start, &trail[i+first].step) {
			return slices.Concat([]mark{{step: visit(start)}}, trail[i:])
		}
	}
	return trail
}

// leadsTo reports whether a step passes the gate at a URL that is opened with no history. It acts on nothing.
func (r *run) leadsTo(ctx context.Context, url string, step *script.Step) bool {
	ctx, cancel := context.WithTimeout(ctx, r.limits.Load)
	defer cancel()
	conn, err := r.engine.Connect(ctx)
	if err != nil {
		return false
	}
	defer conn.Close()
	trial := &run{engine: r.engine, mask: r.mask, hosts: r.hosts, limits: r.limits, started: time.Now()}
	trial.pace.restart(0)
	if trial.tab, err = tab.Open(ctx, conn, tab.Options{Locale: r.locale, Reach: r.job.Reach}); err == nil {
		err = trial.tab.Go(ctx, url)
	}
	for err == nil {
		var v *view
		if v, err = trial.look(ctx, step.AllSelectors()); err != nil || v.patience == plan.Spent {
			break
		}
		if v.ready && r.engine.Gate.Check(step, v.page).Miss == "" {
			return true
		}
		err = trial.pause(ctx)
	}
	return false
}
