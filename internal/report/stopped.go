package report

// A job of the queue, or an account of a vault, ended without a run's own word.
const (
	Cancelled  ReasonCode = "cancelled"
	Expired    ReasonCode = "expired"
	WorkerLost ReasonCode = "worker_lost"
	NotTried   ReasonCode = "not_tried"
)

// Stopped stands in for the result of a run that did not take place, or left none.
func Stopped(site string, outcome Outcome, code ReasonCode, reason string) Result {
	return Result{Site: site, Outcome: outcome, ReasonCode: code, Reason: reason, Cache: Cache{Misses: map[Miss]int{}}}
}

// Passing reports whether a run sent nothing, and stopped for trouble on our own side that another try may not meet.
func (r *Result) Passing() bool {
	switch r.ReasonCode {
	case BrowserLost, Interrupted, JournalFailed, SiteBusy, WorkerLost, Internal:
		return !r.Committed
	}
	return false
}
