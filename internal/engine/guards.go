package engine

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

const (
	// A sign-in page, the form and a choice of method are three submits. Ten leaves room, and still ends a loop.
	mostSubmits = 10
	// A build that has made this many moves is going round in circles.
	mostMoves = 60
)

// A press is the page as it stood when something was last pressed.
type press struct {
	page *snapshot.Snapshot
	ref  snapshot.Ref
	at   time.Time
}

// guard returns why a move must not be made, or not yet.
func (r *run) guard(ctx context.Context, v *view, m *move, submits bool) error {
	if m.step.Optional {
		return nil
	}
	if r.builds() && r.moves >= mostMoves || submits && r.job.resets() && r.commits >= mostSubmits {
		return stop(report.Failed, report.TooManySteps, "the flow did not come to an end")
	}
	if end := r.guardHosts(v, m, submits); end != nil {
		return end
	}
	if r.outruns(v, m) {
		return errWait
	}
	if submits && r.progress.Repeats(v.page, m.el) {
		if v.patience == plan.Spent {
			return r.noVerdict(classify.Verdict{})
		}
		return errWait
	}
	if err := r.holdForForm(v, m); err != nil {
		return err
	}
	if m.step.Method == script.Fill {
		return r.guardFill(m)
	}
	if !presses(m) {
		return nil
	}
	if r.asleep(ctx, v, m) {
		return errWait
	}
	return r.checkFills(ctx, v, m)
}

func presses(m *move) bool {
	return m.step.Method == script.Click && m.el.IsPressable() || m.step.Method == script.Press && m.step.Argument() == "Enter"
}

// guardHosts keeps the run, and above all the identity, on the site's own hosts.
func (r *run) guardHosts(v *view, m *move, submits bool) *ending {
	gives := m.step.Method == script.Fill && script.Placeholder.MatchString(m.step.Argument())
	sends := r.hosts.given.Load() && (submits || presses(m))
	if !r.job.resets() && !gives && !sends && r.hosts.open(v.page.URL()) {
		return nil // another flow may click in any frame of its own page
	}
	if end := r.hosts.admit(v.page, m.el); end != nil {
		return end
	}
	if gives || sends {
		return r.hosts.admitAction(m.el.Action)
	}
	return nil
}

// A click's navigation or request begins within a few tasks of it.
const reaction = 40 * time.Millisecond

// outruns reports whether the element is left over from before the last press, which has yet to take effect.
func (r *run) outruns(v *view, m *move) bool {
	last := r.pressed
	if last == nil || v.patience > plan.Early {
		return false
	}
	old := last.page.ByRef(m.el.Ref)
	if old == nil {
		return false
	}
	return v.busy || time.Since(last.at) < reaction || m.el.Ref == last.ref && gate.Fingerprint(old) == gate.Fingerprint(m.el)
}

// asleep reports whether the page may not yet be listening to the element. A press
// that comes too early does nothing, and a commit is not made twice.
func (r *run) asleep(ctx context.Context, v *view, m *move) bool {
	if gate.LeadsSomewhere(m.el) && !strings.Contains(m.el.Href, "#") {
		return false
	}
	loading := slices.ContainsFunc(v.activity.Requests, func(request tab.Request) bool {
		limit := r.limits.Settle
		if r.hosts.allows(request.URL) {
			limit = r.limits.Load
		}
		return request.Kind == tab.Script && !request.Done && time.Since(request.Started) < limit
	})
	native := m.el.Submits || m.el.Href != "" && m.el.Href != "#" || m.el.Tag == "summary" || m.el.IsField()
	return loading || !native && time.Since(r.pace.began) < r.limits.Settle && r.tab.Deaf(ctx, m.el)
}
