package driver

import (
	"cmp"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// An Action is a step with the element that was found for it.
type Action struct {
	// Step holds placeholders, and no values.
	Step script.Step
	// Element is in the driver's last view. It is nil for a step that opens a URL or waits.
	Element *snapshot.Element
	// Lead is set on an action that only goes towards a form.
	Lead Lead
	// MaySend marks a URL that is no commit, and might make the site act all the same.
	MaySend bool
	// URL, if set, is opened in the place of the step's. It is a secret, such as a mail's link.
	URL string
	// Redirects marks a URL on another host that is expected to lead on to the site, as a mail's click tracker does.
	// It may be opened with the secrets that it holds already. Nothing can be done on a page there.
	Redirects bool
	// Unlearned marks a step that meets its element for the first time. Do adds to the Step what it finds out.
	Unlearned bool
	// Prefer ranks the options of a custom dropdown, for a select step that names none. Rank 0 is never chosen.
	Prefer func(option string) int
	// Repeats counts the earlier tries of a click that was lost.
	Repeats int
}

// A Lead is the kind of a link on the way to a form.
type Lead interface {
	// Vouches reports whether the site, by offering such a link, names its target as its own.
	Vouches() bool
}

// address returns the URL that the action really opens.
func (a *Action) address(m *mask.Mask) string { return cmp.Or(a.URL, m.ExpandURL(a.Step.Argument())) }

func (a *Action) vouched() bool { return a.Lead != nil && a.Lead.Vouches() }

// A Result is what came of an action. With a Refusal it has neither a Stop nor an Effect.
type Result struct {
	// Refusal is why nothing reached the page, where another try may do better.
	Refusal Refusal
	// First is the action to take before this one can, with TextLost and perhaps with Disabled.
	First *Action
	// Stop is why the flow must end. With an Effect, the page that was opened did not load.
	Stop *report.Verdict
	// Effect is set if the action was taken.
	Effect *Effect
}

// A Refusal is the reason for which an action has to wait.
type Refusal string

// The refusals.
const (
	NotReady Refusal = "the page is not ready"
	Changed  Refusal = "the element has changed"
	Covered  Refusal = "the element is covered"
	Disabled Refusal = "the element is disabled"
	TextLost Refusal = "a field has lost its text"
	// Challenge asks for Driver.Hold, and ChallengePassed for Driver.Resume.
	Challenge       Refusal = "a challenge is in the way"
	ChallengePassed Refusal = "the challenge is passed"
)

// An Effect is what an action has caused. Each look brings it up to date, until the next action.
type Effect struct {
	// Before is the page that the action was taken on. It is nil for the first URL.
	Before *snapshot.Snapshot
	// After is the latest view, or nil before the first.
	After *View
	// Heard are the texts that have shown since, perhaps only briefly or in an alert box.
	Heard []snapshot.Text
	// Submitted is set if the action may have been a commit, and Retyped if it typed a field's text once more.
	Submitted, Retyped bool
	// Wrote is set once it has caused a request that may change something.
	Wrote bool
	// Awaited is what the page had to finish before the action, if anything.
	Awaited script.Awaited

	action *Action
	// cutShort is set if only a part of the input arrived.
	cutShort     bool
	element      snapshot.Ref
	at           time.Time
	firstRequest int
	writesBefore int64
}

// Method returns that of the action, or "" if it opened a URL.
func (e *Effect) Method() script.Method {
	if e.action == nil {
		return ""
	}
	return e.action.Step.Method
}

// Requests returns those that the page has made since the action.
func (e *Effect) Requests() []tab.Request {
	if e.After == nil {
		return nil
	}
	return e.After.Activity.Requests[e.firstRequest:]
}

// Navigated reports whether the page is another document or has another URL.
func (e *Effect) Navigated() bool {
	return e.After != nil && (e.Before == nil || e.Before.Frames[0].Document != e.After.Page.Frames[0].Document || e.Before.URL() != e.After.Page.URL())
}

// NewText returns the sentences that were not on the page before the action.
func (e *Effect) NewText() []snapshot.Text {
	if e.After == nil {
		return nil
	}
	seen := classify.Seen{Numbers: true}
	if e.Before != nil {
		seen.Add(e.Before.Texts)
	}
	return seen.Fresh(slices.Concat(e.Heard, e.After.Page.Texts))
}
