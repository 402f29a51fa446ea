package engine

import (
	"context"
	"errors"

	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A guide proposes moves. The runner makes them, under the same guards whoever proposed them.
type guide interface {
	// ahead returns a move that needs no page, or else the selectors to look with.
	ahead() (*move, snapshot.Selectors)
	// next returns the move to make on a page, or nil to wait for more.
	next(ctx context.Context, v *view) (*move, error)
	// failed is told that the page did not load. It returns nil if it has another way.
	failed(end *ending) error
	// astray reports whether the page on show has turned out to lead nowhere.
	astray() bool
	// remaining returns the steps that are known to be still to come.
	remaining() []script.Step
	// sure reports whether a glance at a large page is enough for next.
	sure(v *view) bool
}

// stepless is the part that guides with no steps to follow have in common.
type stepless struct{}

func (stepless) failed(end *ending) error { return end }
func (stepless) astray() bool             { return false }
func (stepless) remaining() []script.Step { return nil }
func (stepless) sure(*view) bool          { return false }

// A move is a step that is about to be taken.
type move struct {
	step script.Step
	// el is the step's element in the last view. It is nil when a URL is opened.
	el   *snapshot.Element
	lead plan.Lead
	// decisions go to the log once it is clear that the move was not vetoed.
	decisions []report.Decision
	// made, if set, is called after the move.
	made func()
}

// errAgain asks for another look at once.
var errAgain = errors.New("look again")

// drive runs the loop until the run ends. It never returns nil.
func (r *run) drive(ctx context.Context, conn tab.Conn) (err error) {
	r.tab, err = tab.Open(ctx, conn, tab.Options{Locale: r.locale, Navigation: r.hosts.navigation, Reach: r.job.Reach})
	if err == nil && r.job.OnTab != nil {
		r.job.OnTab(r.tab)
	}
	r.pace.restart(0)
	for err == nil || errors.Is(err, errAgain) {
		err = r.turn(ctx)
	}
	return err
}

// turn looks, decides, and acts or waits.
func (r *run) turn(ctx context.Context) error {
	m, selectors := r.guide.ahead()
	if m == nil {
		v, err := r.lookNext(ctx, selectors)
		if err != nil {
			return err
		}
		m, err = r.decide(ctx, v)
		if r.guide.astray() && r.deadEnd == nil {
			r.deadEnd = r.capture(ctx)
		}
		if err != nil {
			return err
		}
	}
	if m == nil {
		return r.pause(ctx)
	}
	return r.make(ctx, m)
}

// decide lets the site's word end the run, and otherwise asks the guide.
func (r *run) decide(ctx context.Context, v *view) (*move, error) {
	if question := v.heard.Declined; question != "" {
		end := stop(report.Failed, report.DialogDeclined, "the page asked a question that does not fit the flow, and was told no")
		end.Evidence = r.mask.Text(question)
		return nil, end
	}
	r.noticePerson(ctx, v)
	if r.answer != nil {
		return r.hearAnswer(ctx, v)
	}
	r.seen.Add(v.page.Texts)
	if holding, err := r.holdForPage(v); holding || err != nil {
		return nil, err
	}
	if end := r.loadFailure(v); end != nil {
		return nil, r.fail(end)
	}
	if !v.ready {
		return nil, nil
	}
	m, err := r.propose(ctx, v)
	if m == nil && v.patience > plan.Early && !errors.Is(err, errAgain) && r.tab.Unseal(ctx, v.raw) {
		return nil, errAgain
	}
	return m, err
}

// propose asks the guide for a move, or has the next look be a whole one.
func (r *run) propose(ctx context.Context, v *view) (*move, error) {
	if v.page.Abridged() && !r.guide.sure(v) {
		r.pace.puzzled = true
		return nil, errAgain
	}
	return r.guide.next(ctx, v)
}

// fail lets the guide go another way from a page that is of no use.
func (r *run) fail(end *ending) error {
	r.trouble = end
	if err := r.guide.failed(end); err != nil {
		return err
	}
	return errAgain
}

// holdForPage waits out a page that checks the browser.
func (r *run) holdForPage(v *view) (bool, error) {
	document := v.document()
	holds := classify.Holds(v.page)
	// A page of patience that comes with a refusal is a firewall's.
	firewall := document != nil && (document.Challenged || holds == classify.Loading && len(v.page.Texts) > 0 && document.Status >= 400)
	if v.ready && (firewall || holds == classify.Checking) {
		return true, r.hold(v, firewall)
	}
	if r.held != nil && r.held.page && v.ready {
		r.takeBack()
		return true, errAgain
	}
	return false, nil
}
