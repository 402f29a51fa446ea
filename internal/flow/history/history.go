// Package history is the record of how a site's latest runs ended, from which its health is read.
//
// It imports only flow/.
package history

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/flow/report"
)

const (
	// PerFlow is how many runs of one flow are kept.
	PerFlow = 10
	// perSite leaves room for the tenants and playbooks that are in use.
	perSite       = 500
	longestReason = 500
)

// A Run is how one run ended. Nothing in it holds the identity.
type Run struct {
	Time  time.Time `json:"time"`
	RunID string    `json:"runId"`
	// Playbook is set for a run of a playbook's script. Any other is a reset, and has a tenant.
	Playbook   bool              `json:"playbook,omitempty"`
	Tenant     string            `json:"tenant,omitempty"`
	ScriptID   string            `json:"scriptId,omitempty"`
	DryRun     bool              `json:"dryRun,omitempty"`
	Outcome    report.Outcome    `json:"outcome"`
	Committed  bool              `json:"committed,omitempty"`
	ReasonCode report.ReasonCode `json:"reasonCode,omitempty"`
	Reason     string            `json:"reason,omitempty"`
}

// Worked reports whether the run got as far as it was meant to.
func (r *Run) Worked() bool {
	return r.Outcome == report.Success || r.Outcome == report.Ready || r.ReasonCode == report.CodeWanted
}

// AboutSite reports whether the run says anything of the site. One that stopped for
// the account, for its operator or for a fault of this machine does not.
func (r *Run) AboutSite() bool {
	switch r.ReasonCode {
	case report.UnknownAccount, report.IdentityRejected, report.Interrupted, report.BrowserLost,
		report.BadInput, report.Internal, report.JournalFailed, report.PrivateAddress, report.RemoteFailed:
		return false
	}
	return r.Outcome != report.Skipped
}

func (r *Run) flow() string {
	if r.Playbook {
		return "playbook " + r.ScriptID
	}
	return "reset " + r.Tenant
}

// Latest returns the runs that are kept of a list, the oldest first as they were.
func Latest(runs []Run) (kept []Run) {
	counts := map[string]int{}
	for _, run := range slices.Backward(runs) {
		if counts[run.flow()]++; counts[run.flow()] <= PerFlow && len(kept) < perSite {
			kept = append(kept, run)
		}
	}
	slices.Reverse(kept)
	return kept
}

// Marshal returns runs as they are stored, one JSON object on each line.
func Marshal(runs []Run) (lines []byte) {
	for _, run := range runs {
		if len(run.Reason) > longestReason {
			run.Reason = strings.ToValidUTF8(run.Reason[:longestReason], "") + "…"
		}
		line, _ := json.Marshal(run) // it is plain data
		lines = append(append(lines, line...), '\n')
	}
	return lines
}

// Parse reads stored runs. It skips what is no run, such as the half line of a writer that was killed.
func Parse(lines []byte) (runs []Run) {
	for line := range bytes.Lines(lines) {
		var run Run
		if json.Unmarshal(line, &run) == nil && run.Outcome != "" {
			runs = append(runs, run)
		}
	}
	return runs
}
