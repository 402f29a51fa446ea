package rotate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/flow/report"
)

// results sums the runs of a rotation.
type results struct {
	report.Result
	began time.Time
}

func newResults(site string) *results {
	return &results{Result: report.Stopped(site, "", "", ""), began: time.Now()}
}

// add takes in one run, and returns its verdict.
func (r *results) add(run report.Result) *report.Verdict {
	misses := maps.Clone(r.Cache.Misses)
	for miss, n := range run.Cache.Misses {
		misses[miss] += n
	}
	r.Cache = report.Cache{Hits: r.Cache.Hits + run.Cache.Hits, Healed: r.Cache.Healed + run.Cache.Healed, Misses: misses}
	r.RunID, r.Committed = cmp.Or(r.RunID, run.RunID), r.Committed || run.Committed
	r.ModelCalls, r.ModelTokens = r.ModelCalls+run.ModelCalls, r.ModelTokens+run.ModelTokens
	r.Phases, r.Warnings = slices.Concat(r.Phases, run.Phases), slices.Concat(r.Warnings, run.Warnings)
	if r.DryRun = run.DryRun; run.Outcome != report.Success {
		r.URL, r.Drift, r.Diagnosis, r.EvidenceDir = run.URL, run.Drift, run.Diagnosis, run.EvidenceDir
	}
	return &report.Verdict{
		Outcome: run.Outcome, Code: run.ReasonCode, Reason: run.Reason, Evidence: run.Evidence,
		BlockedHost: run.BlockedHost, RetryAfter: time.Duration(run.RetryAfter) * time.Second,
	}
}

func (r *results) warn(format string, args ...any) {
	r.Warnings = append(r.Warnings, fmt.Sprintf(format, args...))
}

// end returns the rotation's result.
func (r *results) end(v ending) report.Result {
	r.Outcome, r.ReasonCode, r.Reason, r.Evidence, r.BlockedHost = v.Outcome, v.Code, v.Reason, v.Evidence, v.BlockedHost
	r.Password, r.RetryAfter, r.DurationMs = v.password, int(v.RetryAfter.Seconds()), time.Since(r.began).Milliseconds()
	for _, phase := range r.Phases {
		if r.Phase == "" || phase.Phase != report.Replay {
			r.Phase = phase.Phase
		}
	}
	if !v.Stopped() {
		r.URL, r.Drift, r.Diagnosis, r.EvidenceDir = "", nil, nil, ""
	}
	return r.Result
}
