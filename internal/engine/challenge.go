package engine

import (
	"context"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A hold is the wait for a challenge to clear, by itself or by a person's hand.
type hold struct {
	since time.Time
	// page is set when the challenge stands in for the whole page.
	page bool
	// requests counts those from before it.
	requests int
	shown    *snapshot.Snapshot
}

// A person who has stopped typing for this long has finished the answer to a picture.
const typingPause = 2500 * time.Millisecond

func challenged() *ending {
	return stop(report.Captcha, report.Challenge, "the site wants a challenge passed by a person")
}

// hold starts or goes on with the wait. It returns an ending once there is no hope.
func (r *run) hold(v *view, firewall bool) error {
	if r.held == nil {
		r.held = &hold{since: time.Now(), page: r.answer == nil && classify.Holds(v.page) != classify.NotHolding || firewall, requests: len(v.activity.Requests), shown: v.page}
		r.flags = append(r.flags, annotation.CaptchaFound)
		if firewall {
			r.flags = append(r.flags, annotation.CloudflareBlock)
		}
		event := report.Event{Kind: report.Waiting, Text: "waiting for a challenge to clear"}
		if r.job.Attended {
			r.tab.Release(true)
			event = report.Event{Kind: report.HandedOver, Text: "please pass the challenge in the window; the run goes on by itself"}
		}
		r.emit(event)
	}
	if !r.job.Attended && time.Since(r.held.since) > r.limits.Challenge {
		return challenged()
	}
	return nil
}

func (r *run) takeBack() {
	r.held = nil
	r.tab.Release(false)
	r.pace.restart(r.pace.requests)
}

// holdForForm keeps the identity out of a form, and the form unsent, while a challenge stands in its way.
func (r *run) holdForForm(v *view, m *move) error {
	if m.el.Form == 0 || m.lead != 0 || m.step.Method != script.Fill && !r.submits(m) {
		return nil
	}
	blocked := classify.Widget(v.page, m.el.Form)
	if field := forms.Read(v.page, m.el.Form, r.progress.Hints).Captcha; field != nil && field != m.el && r.job.resets() {
		if field.Value == "" && !r.job.Attended {
			r.flags = append(r.flags, annotation.CaptchaFound)
			return challenged() // a picture never clears by itself
		}
		blocked = blocked || field.Value == "" || r.held != nil && v.still < typingPause
	}
	switch {
	case blocked:
		if err := r.hold(v, false); err != nil {
			return err
		}
		return errWait
	case r.held != nil:
		r.takeBack()
		return errAgain
	}
	return nil
}

// noticePerson finds out whether the person at the window has sent the form too. The run then only reads the answer.
func (r *run) noticePerson(ctx context.Context, v *view) {
	if r.held == nil || r.answer != nil || !r.job.Attended {
		return
	}
	since := r.held.requests
	sent := func(request tab.Request) bool { return r.mask.Carries(request.Body) && r.hosts.allows(request.URL) }
	if !slices.ContainsFunc(v.activity.Requests[since:], sent) {
		return
	}
	_, err := r.engine.Store.RecordCommit(ctx, r.account(), r.job.Identity, r.result.RunID, time.Now())
	r.warn(err)
	before := r.held.shown
	r.takeBack()
	r.result.Committed, r.answer, r.guide = true, &answer{requests: since, before: before}, listener{}
}
