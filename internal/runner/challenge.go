package runner

import (
	"context"

	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// hold starts or goes on with the wait for a challenge.
func (l *loop) hold(firewall bool) State {
	first := l.Driver.Held() == nil
	wholePage := firewall || l.Driver.History().Answer == nil && classify.Holds(l.view.Page) != classify.NotHolding
	if !l.Driver.Hold(l.view, wholePage) {
		return l.end(driver.Challenged())
	}
	if !first {
		return Challenged
	}
	l.Log.Flags = append(l.Log.Flags, annotation.CaptchaFound)
	if firewall {
		l.Log.Flags = append(l.Log.Flags, annotation.CloudflareBlock)
	}
	if hold := l.Driver.Held(); hold.Code {
		l.Log.Emit(report.Event{Kind: report.HandedOver, Text: "please type the code that the page shows, and send the form"})
	} else if hold.Attended {
		l.Log.Emit(report.Event{Kind: report.HandedOver, Text: "please pass the challenge in the window; the run goes on by itself"})
	} else {
		l.Log.Waiting("waiting for a challenge to clear")
	}
	return Challenged
}

func (l *loop) waitForChallenge(ctx context.Context) (State, error) {
	return Looking, l.Driver.Wait(ctx)
}

func (l *loop) resume() State {
	l.Driver.Resume()
	l.pause = pause{}
	return Looking
}

// followPerson goes on after a person has sent the form. If the submit was the move that waited for
// them, it counts as taken. Otherwise steps are missing, and the rest is left to the judge.
func (l *loop) followPerson(history driver.History) {
	switch held := l.pause.held; {
	case history.Answer.Control == snapshot.Ref{}:
		l.guide, l.Trail.Incomplete, l.ending.Lost = Idle{}, true, false
	case held != nil:
		l.pause = pause{}
		l.Log.Decide(held.Decisions...)
		l.Trail.add(held, history.Effect)
		l.Log.Did(held.Step.Describe(held.Element))
		held.done()
	}
}
