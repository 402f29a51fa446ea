package runner

import (
	"fmt"

	"github.com/surefoot/surefoot/internal/driver"
)

// noteVisit reports the URL that was just opened, once it is known whether it has a page.
// A guess waits for the next move, as many sites answer every path with status 200.
func (l *loop) noteVisit(v *driver.View) {
	if l.visit == nil || l.visit.Guess || !v.Ready {
		return
	}
	document := driver.Document(v.Activity.Requests)
	switch {
	case document == nil || document.Failure == "" && document.Status < 400:
		l.reportVisit(true)
	case document.Status >= 400:
		// Some apps serve their working pages with an error status, so what comes next decides.
		l.visitStatus = document.Status
	}
}

// reportVisit tells of the URL that is still unreported, if any, as a step or as a try that led nowhere.
func (l *loop) reportVisit(useful bool) {
	switch m := l.visit; {
	case m == nil:
	case useful:
		l.Log.Did(m.Step.Describe(nil))
	case l.visitStatus != 0:
		l.Log.Tried(m.Step.Describe(nil), fmt.Sprintf("status %d", l.visitStatus))
	default:
		l.Log.Tried(m.Step.Describe(nil), "it led nowhere")
	}
	l.visit, l.visitStatus = nil, 0
}
