package runner

import (
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/flow/report"
)

// A Reading is what a step that only looks has found.
type Reading struct {
	// Text has its secrets masked, and its plain values not.
	Text string
	// As names the output, if it is one.
	As string
	// Fresh is set if the page did not show the text before its last submit or action.
	Fresh bool
}

// Checks sums up the steps that have only looked, and have held, since the last action.
type Checks struct {
	// Fresh is set if any of them was.
	Fresh bool
}

// Confirmation returns the verdict on a flow that these checks end.
func (*Checks) Confirmation() *report.Verdict {
	return &report.Verdict{Outcome: report.Success, ByCheck: true}
}

// read takes a step that only looks. The page stays as it is, so the next such step needs no new look.
func (l *loop) read(m *Move) State {
	l.Log.Decide(m.Decisions...)
	l.Trail.add(m, new(driver.Effect))
	l.checked = &Checks{Fresh: m.Reading.Fresh || l.checked != nil && l.checked.Fresh}
	if m.Reading.As != "" {
		l.Log.Output(m.Reading.As, m.Reading.Text)
	}
	l.Log.Did(m.Decisions[0].Intent)
	m.done()
	if left := l.guide.Remaining(); len(left) > 0 && !left[0].OnlyLooks() {
		return Looking
	} else if l.Driver.History().Answer != nil {
		return Judging
	}
	return Guiding
}
