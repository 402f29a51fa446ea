package report

import "github.com/surefoot/surefoot/internal/page/snapshot"

// A Pause is what a debugger is shown between two steps. Nothing in it holds the identity.
type Pause struct {
	// Steps counts those taken. Done is the last of them, and Verdicts are the gate's on it.
	Steps    int        `json:"steps"`
	Done     string     `json:"done,omitempty"`
	Verdicts []Decision `json:"verdicts,omitempty"`
	// Next is the step that going on will take, and NextVerdicts are the gate's on that.
	Next         string     `json:"next,omitempty"`
	NextVerdicts []Decision `json:"nextVerdicts,omitempty"`
	// Commit is set when the next step may make the site act.
	Commit bool `json:"commit,omitempty"`
	// Outcome is set in the last pause, which has no next step.
	Outcome  Outcome            `json:"outcome,omitempty"`
	Snapshot *snapshot.Snapshot `json:"snapshot,omitempty"`
	// Screenshot is a PNG. It is missing when the screenshot failed.
	Screenshot []byte `json:"screenshot,omitempty"`
}
