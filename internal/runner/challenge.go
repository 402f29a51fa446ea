package runner

import (
	"context"

	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/language/classify"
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
	if l.Driver.Held().Attended {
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
