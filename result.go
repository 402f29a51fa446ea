package surefoot

import (
	"time"

	"github.com/surefoot/surefoot/internal/flow/report"
)

// An Outcome is what came of a run. The list may grow.
type Outcome string

// The outcomes.
const (
	// Success means that the site confirmed the request. Next says how to finish.
	// For a rotation it means that the new password has signed in, and is the entry's.
	Success Outcome = "success"
	// Ready means that a dry run reached the first step that would send something.
	Ready Outcome = "ready"
	// Unconfirmed means that the request may have arrived, and nothing confirmed it.
	Unconfirmed Outcome = "unconfirmed"
	NoAccount   Outcome = "no_account"
	RateLimited Outcome = "rate_limited"
	// Captcha and NeedsInput mean that a person is needed.
	Captcha    Outcome = "captcha"
	NeedsInput Outcome = "needs_input"
	// Unreachable means a network or server error before the commit.
	Unreachable Outcome = "unreachable"
	// Skipped means that an annotation or the cooldown ruled the run out.
	Skipped Outcome = "skipped"
	NoForm  Outcome = "no_form"
	Failed  Outcome = "failed"
)

// A Result is what came of a run. No text in it holds the identity.
// docs/commands.md lists the values of ReasonCode.
type Result struct {
	RunID   string
	Site    string
	Outcome Outcome
	// Committed is false when it is safe to try again.
	Committed bool
	// Conditional marks a success worded as "if that address is registered".
	Conditional bool
	// Next is what the person does now: "open_link", "enter_code", or
	// "use_new_password" if the site has made a new password and mailed it.
	Next string
	// Phase is the last that ran: "replay", "playbook", "build" or "vision".
	Phase    string
	ScriptID string
	URL      string
	// Via and Password are set by a rotation: "sign-in" or "mail", and "changed", "unchanged" or "unknown".
	Via, Password string
	// Outputs are the texts that a flow's read steps found, by their names.
	Outputs map[string]string
	// Evidence is the site's own words.
	Evidence string
	// Hits, Misses by their reason, and Healed count the gate's decisions.
	Hits     int
	Misses   map[string]int
	Healed   int
	Duration time.Duration
	// ModelCalls and ModelTokens count what was asked of Config.Model.
	ModelCalls, ModelTokens int

	// StepsChecked counts the steps that a dry run could check, and StepsUnchecked those after the first that would send something.
	StepsChecked, StepsUnchecked int

	// The rest is set when the run stopped.
	ReasonCode  string
	Reason      string
	RetryAfter  time.Duration
	BlockedHost string
	// Advice says what to try, in words.
	Advice string
	// EvidenceDir is the folder that shows the page on which the run stopped.
	EvidenceDir string
	// Warnings tell of trouble that did not change the outcome.
	Warnings []string
}

// An Event is one line of a run's progress.
type Event struct {
	// Kind is "phase", "decision", "step", "waiting", "handover" or "milestone". The list may grow.
	Kind  string
	Text  string
	Phase string
}

func resultOf(r report.Result) Result {
	result := Result{
		RunID: r.RunID, Site: r.Site, Outcome: Outcome(r.Outcome), Committed: r.Committed, Conditional: r.Conditional,
		Via: string(r.Via), Password: string(r.Password),
		Next: string(r.Next), Phase: string(r.Phase), ScriptID: r.ScriptID, URL: r.URL, Evidence: r.Evidence, Outputs: r.Outputs,
		Hits: r.Cache.Hits, Misses: map[string]int{}, Healed: r.Cache.Healed, Duration: time.Duration(r.DurationMs) * time.Millisecond,
		ReasonCode: string(r.ReasonCode), Reason: inGo.Apply(r.Reason), RetryAfter: time.Duration(r.RetryAfter) * time.Second,
		ModelCalls: r.ModelCalls, ModelTokens: r.ModelTokens,
		BlockedHost: r.BlockedHost, EvidenceDir: r.EvidenceDir, Warnings: inGo.ApplyAll(r.Warnings),
	}
	for miss, count := range r.Cache.Misses {
		result.Misses[string(miss)] = count
	}
	if r.DryRun != nil {
		result.StepsChecked, result.StepsUnchecked = r.DryRun.Checked, r.DryRun.Unchecked
	}
	if r.Diagnosis != nil {
		result.Advice = inGo.Apply(r.Diagnosis.Recommendation)
	}
	if r.ReasonCode == report.PrivateAddress {
		result.Advice = "if the address is meant, set Config.AllowPrivate"
	}
	return result
}
