package queue

import (
	"encoding/json"

	"github.com/surefoot/surefoot/internal/flow/report"
)

// A storedResult is a result as a job's row has it.
type storedResult struct {
	report.Result
	// Sealed is all of a flow's result, encrypted. Its outputs, evidence and reason quote a page that may be signed in.
	Sealed []byte `json:"sealed,omitempty"`
}

func stopped(site string, outcome report.Outcome, code report.ReasonCode, reason string) storedResult {
	return storedResult{Result: report.Stopped(site, outcome, code, reason)}
}

// sealResult leaves in the open only what decides about a retry.
func (q *Queue) sealResult(id string, result report.Result) storedResult {
	whole, _ := json.Marshal(result)
	stored := stopped(result.Site, result.Outcome, result.ReasonCode, "")
	stored.RunID, stored.Committed, stored.Sealed = result.RunID, result.Committed, q.keys.Seal(whole, "result "+id)
	return stored
}

func (q *Queue) openResult(id string, data []byte) (*report.Result, error) {
	var stored storedResult
	if err := json.Unmarshal(data, &stored); err != nil || stored.Sealed == nil {
		return &stored.Result, err
	}
	whole, err := q.keys.Open(stored.Sealed, "result "+id)
	if err != nil {
		stored.Warnings = []string{"the rest of this result was encrypted with another secret"}
		return &stored.Result, nil //nolint:nilerr // the outcome is still known
	}
	result := new(report.Result)
	return result, json.Unmarshal(whole, result)
}
