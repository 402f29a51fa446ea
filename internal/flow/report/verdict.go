package report

import (
	"fmt"
	"time"
)

// A Verdict is how a flow ends, well or not. Its Outcome is "" while there is none.
type Verdict struct {
	Outcome Outcome
	Code    ReasonCode
	Reason  string
	// Evidence is the site's own words.
	Evidence    string
	Conditional bool
	Next        Next
	RetryAfter  time.Duration
	BlockedHost string
	// Tentative marks a verdict that holds only if the page comes to rest and offers no further step.
	Tentative bool
	// Announced marks a success that only says what the site will do.
	Announced bool
	// ByCheck marks a success that rests on a flow's last expect or read.
	ByCheck bool
}

// Answer returns what a script learns of a confirmation. A check's is the same whatever it has read.
func (v *Verdict) Answer() string {
	if v.ByCheck {
		return "the checks hold"
	}
	return v.Evidence
}

// Stop returns a verdict with a formatted reason.
func Stop(outcome Outcome, code ReasonCode, reason string, args ...any) *Verdict {
	return &Verdict{Outcome: outcome, Code: code, Reason: fmt.Sprintf(reason, args...)}
}

// Confirmed reports whether the site has accepted the request, even if it now wants a code.
func (v *Verdict) Confirmed() bool { return v.Outcome == Success || v.Code == CodeWanted }

// Stopped reports whether the flow ended short of its goal.
func (v *Verdict) Stopped() bool { return v.Outcome != Success && v.Outcome != Ready }
