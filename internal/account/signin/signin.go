// Package signin is the kind of flow that signs in with one password, once, and tells accepted from refused from unknown.
//
// It imports the engine, the pure packages of account, and change for the form of a forced change.
package signin

import (
	"cmp"
	"context"

	"github.com/surefoot/surefoot/internal/account/change"
	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner/guide"
)

// An Answer is what a sign-in has shown of its password.
type Answer int

// The answers. From SecondFactor on, the password was accepted.
const (
	NotSent Answer = iota
	Unknown
	Refused
	SecondFactor
	// MustChange is a form for a new password that stands in the way.
	MustChange
	SignedIn
)

// Accepted reports whether the site took the password.
func (a Answer) Accepted() bool { return a >= SecondFactor }

// A Then goes on from the page that an accepted password has led to. Its verdict, if any, is the run's.
type Then func(context.Context, *engine.Run, *Flow) *report.Verdict

// A Flow serves one run.
type Flow struct {
	Password string
	// Then may be nil.
	Then Then

	// Answer is set by the run, and Host to where the password was typed.
	Answer Answer
	Host   string
}

// Prepare implements engine.Flow.
func (f *Flow) Prepare(e *engine.Engine, job *engine.Job) error {
	job.Unrecorded = true
	return reset.Request.Prepare(e, job)
}

// Rules implements engine.Flow.
func (f *Flow) Rules(r *engine.Run) engine.Rules { return f.stage(newRules(r)).Rules }

func (f *Flow) stage(g *rules) engine.Stage {
	return engine.Stage{Key: "sign-in", Name: "Sign in", Fresh: true, Learn: g, Rules: engine.Rules{
		Driver: driver.Rules{Policy: g}, Judge: judge{g, f}, Guide: guide.Flow{Rules: g},
	}}
}

// Run implements engine.Flow.
func (f *Flow) Run(ctx context.Context, r *engine.Run) (*report.Verdict, error) {
	r.LocalDiagnosis = true
	r.Mask.Give(change.Current, f.Password)
	g := newRules(r)
	stage := f.stage(g)
	verdict, err := stage.Run(ctx, r)
	if err != nil {
		return nil, err
	}
	if verdict.Outcome == report.Success && verdict.Evidence == formLeft && !needsSession(ctx, r, g.Progress) {
		verdict = report.Stop(report.Unconfirmed, report.NoVerdict, "the page after the sign-in does not show whether it worked")
		r.Log.EndPhase(verdict)
	}
	switch {
	case verdict.Outcome == report.Success:
	case verdict.Code == report.SignInRefused:
		f.Answer = Refused
	case g.sent || g.typed && r.Job.Attended:
		f.Answer = Unknown
	default:
		f.Answer = NotSent
	}
	stage.Keep(ctx, r, verdict, nil)
	f.Host, r.Private = g.host, f.Answer != NotSent && f.Answer != Refused
	if f.Answer.Accepted() && f.Then != nil {
		r.Page.Hosts.AdoptService()
		verdict = cmp.Or(f.Then(ctx, r, f), verdict)
	}
	return verdict, nil
}

// needsSession reports whether the page on show stays when it is loaded again, while a stranger who opens it is asked to sign in.
// A page that only says no, in words that are not understood, looks the same to both.
func needsSession(ctx context.Context, r *engine.Run, progress *plan.Progress) bool {
	ctx, cancel := context.WithTimeout(ctx, 2*r.Limits().Load)
	defer cancel()
	own := r.Page.Driver
	url := own.View().Raw.URL()
	asksToSignIn := func(d *driver.Driver, enough match.Patience) (asks, loaded bool) {
		if result, err := d.Do(ctx, &driver.Action{Step: script.Visit(r.Mask.URL(url)), URL: url}); err != nil || result.Stop != nil {
			return false, false
		}
		v, err := d.Settle(ctx, snapshot.Selectors{}, func(v *driver.View) bool { return progress.OffersSignIn(v.Page) || v.Patience >= enough && v.Steady })
		if err != nil {
			return false, false
		}
		document := driver.Document(v.Activity.Requests)
		return progress.OffersSignIn(v.Page) || document != nil && (document.Status == 401 || document.Status == 403), true
	}
	// An app that has gone to another route of its document may keep its session in memory only.
	if !InOneDocument(own) || own.History().Answer.Page().URL() == own.View().Page.URL() {
		if asks, loaded := asksToSignIn(own, match.Calm); asks || !loaded {
			return false
		}
	}
	conn, err := r.Engine.Connect(ctx)
	if err != nil {
		return false
	}
	stranger, err := r.NewPage(ctx, conn, r.Page.Hosts.Copy(), engine.Rules{})
	if err != nil {
		return false
	}
	defer stranger.Driver.Close()
	asks, _ := asksToSignIn(stranger.Driver, match.Spent)
	return asks
}

// InOneDocument reports whether the page is still the document in which the last form was sent.
func InOneDocument(d *driver.Driver) bool {
	answer := d.History().Answer
	return answer != nil && answer.Before != nil && answer.Before.Frames[0].Document == d.View().Page.Frames[0].Document
}
