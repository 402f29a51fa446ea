package driver

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/page/site"
)

// Pages commonly wait 300 to 500 ms after the last key before they have their server check a field.
const debounce = 650 * time.Millisecond

// readiness is what the wait before a submit has shown so far.
type readiness struct {
	// pending is what the last look found unfinished, and learned what has been seen to finish.
	pending, learned script.Awaited
	// sign is the clearest sign of work so far. Once one has come and gone, a worker that stays is idle.
	sign classify.Work
	// left is the effect of the action after which the focus was taken from its field, at leftAt.
	left   *Effect
	leftAt time.Time
}

// ready keeps a submit back until the page can take it, since it is never made twice.
// A step that has not needed it before waits only for the site's socket and for a running check for robots.
func (g *guard) ready(ctx context.Context) Result {
	if !g.submits {
		return Result{}
	}
	state, step := &g.flow.readiness, &g.action.Step
	careful := g.action.Unlearned || step.WaitsFor != ""
	// A page may have its server check a field as that loses the focus, and the submit must not overtake the check.
	if careful && step.Method == script.Click && len(g.flow.Fills) > 0 && state.left != g.flow.Effect {
		state.left = g.flow.Effect
		g.page.LeaveField(ctx, g.action.Element)
		state.leftAt = g.timer.clock.Now()
	}
	if careful && g.view.began.Sub(state.leftAt) < reaction {
		return Result{Refusal: NotReady}
	}
	work := classify.Working(g.view.Page, g.action.Element.Form)
	if work == classify.RobotCheck && g.view.Waited >= g.config.Limits.Answer {
		return Result{Stop: Challenged()}
	}
	state.sign = max(state.sign, work)
	pending, limit := g.unfinished(work, careful)
	if pending != state.pending {
		state.learned = cmp.Or(state.learned, state.pending)
	}
	watch := g.config.Limits.Calm
	if len(g.flow.Fills) > 0 {
		watch = min(debounce, g.config.Limits.Stand)
	}
	if state.pending = pending; g.view.Waited < limit || careful && g.view.began.Sub(g.timer.began) < watch {
		return Result{Refusal: NotReady}
	}
	return Result{}
}

// unfinished returns what the page is still doing, and for how long after the last action that is worth the wait.
func (g *guard) unfinished(work classify.Work, careful bool) (script.Awaited, time.Duration) {
	limits, working := g.config.Limits, g.view.Activity.Workers > 0
	switch {
	case work == classify.RobotCheck, work == classify.LikelyWork && g.startedWork():
		return script.Proof, limits.Answer
	case careful && work == classify.LikelyWork && (working || g.action.Step.WaitsFor == script.Proof):
		return script.Proof, limits.Answer
	case careful && (work == classify.LikelyWork || work == classify.EmptyField && working):
		return script.Proof, limits.Challenge
	case g.socketBusy(careful):
		return script.Socket, limits.Settle
	case careful && g.requestOut():
		return script.Requests, limits.Settle
	// A worker may keep its proof where no look can see it.
	case working && (g.action.Unlearned || g.action.Step.WaitsFor == script.Proof) && g.flow.readiness.sign == classify.NoWork:
		return script.Proof, limits.Settle
	}
	return "", 0
}

// startedWork reports whether the page showed no sign of work before the field was filled. The sign is then no fixed part of it.
func (g *guard) startedWork() bool {
	e := g.flow.Effect
	if e == nil || e.Before == nil || len(g.flow.Fills) == 0 {
		return false
	}
	was := e.Before.ByRef(g.action.Element.Ref)
	return was != nil && classify.Working(e.Before, was.Form) < classify.LikelyWork
}

// socketBusy reports whether a socket is still joining, owes an answer, or may be about to check what was typed.
func (g *guard) socketBusy(careful bool) bool {
	v := g.view
	if g.action.Step.WaitsFor == script.Socket && len(v.Activity.Sockets) == 0 {
		return true
	}
	return slices.ContainsFunc(v.Activity.Sockets, func(socket tab.Socket) bool {
		// Another party's socket is mostly a chat's or a tracker's, which may never be answered.
		own := g.config.Hosts.Allows(socket.URL) || site.Host(site.KeyOf(socket.URL)) == site.Host(site.KeyOf(v.Page.URL()))
		owes := (socket.Connecting || socket.Owed > 0) && v.began.Sub(socket.Active) < g.config.Limits.Settle
		recent := v.began.Sub(g.timer.began) < debounce || v.began.Sub(socket.Active) < g.config.Limits.Calm
		return own && (owes || recent) || careful && owes && v.Waited < g.config.Limits.Quiet
	})
}

// requestOut reports whether a script's request to the site is out, even one from before the last action.
// Its answer may replace the form, or bring the form's token.
func (g *guard) requestOut() bool {
	requests := g.view.Activity.Requests
	for i := range requests {
		request := &requests[i]
		open := unanswered(request) && g.timer.since(request.Started) < g.config.Limits.Settle
		// One that was answered before the last action has kept nothing back, and must not be learned as a wait.
		justAnswered := request.Answered.After(g.timer.began) && g.view.began.Sub(request.Answered) < g.config.Limits.Calm
		if request.Kind == tab.Data && (open || justAnswered) && g.config.Hosts.Allows(request.URL) && !isPolling(requests, i) {
			return true
		}
	}
	return false
}
