package engine

import (
	"context"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/match/heal"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A mark is one step of the trail.
type mark struct {
	step script.Step
	// url is that of the page on which the step was taken.
	url string
	// page and el are the step's element where it stood.
	page *snapshot.Snapshot
	el   *snapshot.Element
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
	entry.url, entry.page, entry.el = v.page.URL(), v.page, m.el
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
	if r.builds() {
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

// starts returns the steps before the first typing that were taken on a new page whose URL can be kept, the last first.
func starts(trail []mark) (at []int) {
	end := slices.IndexFunc(trail, func(entry mark) bool { return entry.submitted || entry.step.Method == script.Fill })
	for i := end; i > 0; i-- {
		if url := trail[i].url; url != "" && url != trail[i-1].url && !site.OneTime(url) && !script.Placeholder.MatchString(url) {
			at = append(at, i)
		}
	}
	return at
}

// shortened starts the trail at the last URL of its way that loads in a fresh context.
func (r *run) shortened(ctx context.Context, trail []mark) []mark {
	for try, i := range starts(trail) {
		if try == mostStarts {
			break
		}
		if before := trail[i-1].step; isVisit(before) && before.Argument() == trail[i].url {
			return trail[i-1:]
		}
		first := slices.IndexFunc(trail[i:], func(later mark) bool { return !later.step.Optional })
		if start := site.Clean(trail[i].url); r.leadsTo(ctx, start, &trail[i+first].step) {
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
	test := &run{engine: r.engine, mask: r.mask, hosts: r.hosts, limits: r.limits, started: time.Now()}
	test.pace.restart(0)
	if test.tab, err = tab.Open(ctx, conn, tab.Options{Locale: r.locale, Reach: r.job.Reach}); err == nil {
		err = test.tab.Go(ctx, url)
	}
	for err == nil {
		var v *view
		if v, err = test.look(ctx, step.AllSelectors()); err != nil || v.patience == plan.Spent {
			break
		}
		if v.ready && r.engine.Gate.Check(step, v.page).Miss == "" {
			return true
		}
		err = test.pause(ctx)
	}
	return false
}
