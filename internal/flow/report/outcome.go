// Package report holds what a run says about itself: its result, its events
// and the lines of the decision log.
//
// It imports only page/ and flow/.
package report

// An Outcome is what came of a run.
type Outcome string

// The outcomes. The list may grow.
const (
	Success     Outcome = "success"
	Ready       Outcome = "ready"
	Unconfirmed Outcome = "unconfirmed"
	NoAccount   Outcome = "no_account"
	RateLimited Outcome = "rate_limited"
	Captcha     Outcome = "captcha"
	NeedsInput  Outcome = "needs_input"
	Unreachable Outcome = "unreachable"
	Skipped     Outcome = "skipped"
	NoForm      Outcome = "no_form"
	Failed      Outcome = "failed"
)

// A Phase is the way in which a run found its steps.
type Phase string

// The phases, in the order in which they are tried.
const (
	Replay   Phase = "replay"
	Playbook Phase = "playbook"
	Build    Phase = "build"
	Vision   Phase = "vision"
)

// Builds reports whether the phase finds its own way.
func (p Phase) Builds() bool { return p == Build || p == Vision }

// A Next is what the person does after the site has answered.
type Next string

// What there is to do next.
const (
	OpenLink  Next = "open_link"
	EnterCode Next = "enter_code"
	// UseNewPassword means that the site has made a new password, and mailed it.
	UseNewPassword Next = "use_new_password"
)

// A Via is the way by which a rotation changes a password.
type Via string

// The ways.
const (
	ByMail   Via = "mail"
	BySignIn Via = "sign-in"
)

// A Password is what is known of an account's password after a rotation.
type Password string

// What may be known of it.
const (
	Changed   Password = "changed"
	Unchanged Password = "unchanged"
	Unknown   Password = "unknown"
)
