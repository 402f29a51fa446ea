package report

// Stopped stands in for the result of a run that did not take place, or left none.
func Stopped(site string, outcome Outcome, code ReasonCode, reason string) Result {
	return Result{Site: site, Outcome: outcome, ReasonCode: code, Reason: reason, Cache: Cache{Misses: map[Miss]int{}}}
}

// NotRun stands in for the result of a run that was refused with an error.
func NotRun(site string, err error) Result { return Stopped(site, Failed, BadInput, err.Error()) }

// Retryable reports whether a run may be retried: it sent nothing, and stopped for a temporary fault on our own side.
func (r *Result) Retryable() bool {
	switch r.ReasonCode {
	case BrowserLost, Interrupted, JournalFailed, SiteBusy, WorkerLost, Internal:
		return !r.Committed
	}
	return false
}
