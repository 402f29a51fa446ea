package engine

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/page/site"
)

// An ending is how a run ends, well or not. It travels up as an error.
type ending struct {
	classify.Verdict
	blockedHost string
	drift       *report.Drift
	// stale marks a page that could not be reached and is not the site's own, so that the site may still be.
	stale bool
}

func (e *ending) Error() string { return e.Reason }

func stop(outcome report.Outcome, code report.ReasonCode, reason string, args ...any) *ending {
	return &ending{Verdict: classify.Verdict{Outcome: outcome, Code: code, Reason: fmt.Sprintf(reason, args...)}}
}

// explain turns whatever stopped the runner into an ending.
func (r *run) explain(ctx context.Context, err error) *ending {
	end, known := errors.AsType[*ending](err)
	switch {
	case known:
	case errors.Is(context.Cause(ctx), errTimeout), errors.Is(ctx.Err(), context.DeadlineExceeded):
		end = stop(report.Failed, report.Timeout, "the run's time was up")
		if r.held != nil {
			end = challenged()
		} else if r.pace.stalled {
			end.Outcome = report.Unreachable
		}
	case ctx.Err() != nil:
		end = stop(report.Failed, report.Interrupted, "the run was interrupted")
	case errors.Is(err, tab.ErrLost):
		end = stop(report.Failed, report.BrowserLost, "%v", tab.ErrLost)
	default:
		end = stop(report.Failed, report.Internal, "%s", r.mask.Text(err.Error()))
	}
	// Whatever went wrong since a submit, its mail may be on the way.
	if r.result.Committed && !spoken(end) {
		end.Outcome = report.Unconfirmed
	}
	return end
}

// spoken reports whether an ending rests on what the site or a guard said, and not on a lack of news.
func spoken(end *ending) bool {
	switch end.Code {
	case report.SiteError, report.IdentityRejected, report.DialogDeclined, report.ForeignHost, report.PrivateAddress, report.FormNotFound:
		return true
	}
	return end.Outcome != report.Failed && end.Outcome != report.Unreachable
}

// report completes the result.
func (r *run) report(end *ending) report.Result {
	result := &r.result
	result.Outcome, result.ReasonCode, result.Reason = end.Outcome, end.Code, end.Reason
	result.Evidence, result.Conditional, result.Next = end.Evidence, end.Conditional, end.Next
	result.RetryAfter = int(math.Ceil(end.RetryAfter.Seconds()))
	result.BlockedHost, result.Drift = end.blockedHost, end.drift
	if r.view != nil {
		result.URL = site.Blur(r.view.page.URL())
	}
	result.ModelCalls, result.ModelTokens = r.adviser.Spent().Calls, r.adviser.Spent().Tokens
	result.DurationMs = time.Since(r.started).Milliseconds()
	return *result
}
