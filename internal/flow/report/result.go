package report

import "github.com/surefoot/surefoot/internal/flow/annotation"

// A Result is what came of a run. No text in it holds the identity.
type Result struct {
	RunID   string  `json:"runId"`
	Site    string  `json:"site"`
	Outcome Outcome `json:"outcome"`
	// Committed is false when it is safe to try again.
	Committed bool `json:"committed"`
	// Conditional marks a success worded as "if that address is registered".
	Conditional bool   `json:"conditional,omitempty"`
	Next        Next   `json:"next,omitempty"`
	Phase       Phase  `json:"phase,omitempty"`
	ScriptID    string `json:"scriptId,omitempty"`
	// Via and Password are set by a rotation.
	Via      Via      `json:"via,omitempty"`
	Password Password `json:"password,omitempty"`
	URL      string   `json:"url,omitempty"`
	// Outputs are the texts that a flow has read, by their names.
	Outputs map[string]string `json:"outputs,omitempty"`
	// Evidence is the site's own words.
	Evidence    string `json:"evidence,omitempty"`
	Cache       Cache  `json:"cache"`
	ModelCalls  int    `json:"modelCalls"`
	ModelTokens int    `json:"modelTokens,omitempty"`
	DurationMs  int64  `json:"durationMs"`
	// DryRun is set with the outcome Ready.
	DryRun *DryRun `json:"dryRun,omitempty"`
	// Phases says what each phase tried, in order.
	Phases []Attempt `json:"phases,omitempty"`

	ReasonCode ReasonCode `json:"reasonCode,omitempty"`
	Reason     string     `json:"reason,omitempty"`
	// RetryAfter is in seconds.
	RetryAfter  int                   `json:"retryAfter,omitempty"`
	BlockedHost string                `json:"blockedHost,omitempty"`
	Drift       *Drift                `json:"drift,omitempty"`
	Diagnosis   *annotation.Diagnosis `json:"diagnosis,omitempty"`
	// EvidenceDir is the folder that shows the page on which the run stopped.
	EvidenceDir string `json:"evidenceDir,omitempty"`
	// Warnings tell of trouble that did not change the outcome.
	Warnings []string `json:"warnings,omitempty"`
}

// DryRun counts the steps that a dry run has checked, and those after the first that would send something.
type DryRun struct {
	Checked int `json:"checked"`
	// Unchecked is 0 in a build, which does not know what comes next.
	Unchecked int `json:"unchecked"`
}

// An Attempt is what one phase did, and how it ended.
type Attempt struct {
	Phase Phase `json:"phase"`
	// Steps are those that it took, in words.
	Steps      []string   `json:"steps,omitempty"`
	Outcome    Outcome    `json:"outcome"`
	ReasonCode ReasonCode `json:"reasonCode,omitempty"`
	Reason     string     `json:"reason,omitempty"`
	DurationMs int64      `json:"durationMs"`
}

// Cache counts the gate's decisions in one run.
type Cache struct {
	Hits   int          `json:"hits"`
	Misses map[Miss]int `json:"misses"`
	Healed int          `json:"healed"`
}

// A Drift is the step at which a script no longer fitted the page.
type Drift struct {
	// Step is counted from 1.
	Step    int    `json:"step"`
	Miss    Miss   `json:"miss"`
	Learned string `json:"learned"`
	// Found is what stood in its place, if anything did.
	Found string `json:"found,omitempty"`
	// Why is the healer's reason for declining.
	Why string `json:"why,omitempty"`
}
