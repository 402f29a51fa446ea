// Package guide has the guides that follow steps: a script's through the gate and the healer, and a playbook's by their words.
//
// It knows no kind of flow, and imports only the runner, the driver, the model's prompts and pure packages.
package guide

import (
	"cmp"
	"context"
	"time"

	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/match/intent"
	"github.com/surefoot/surefoot/internal/model/prompt"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner"
)

// Config is what a guide works with.
type Config struct {
	Flow
	Gate gate.Gate
	Mask *mask.Mask
	Log  *runner.Log
	// Adviser is nil without a model.
	Adviser *prompt.Adviser
	// Paced keeps the pauses that were recorded.
	Paced bool
}

// Flow is what a kind of flow adds to the following of steps.
type Flow struct {
	Rules Rules
	Forms intent.Forms
	// Watch is a CSS selector to look with after the last step.
	Watch string
	// URLMaySend makes a playbook's URL with the identity in it count as a possible commit.
	URLMaySend bool
	// ClearsConsent lets a playbook clear a cookie page for which it has no step.
	ClearsConsent bool
	// ClicksText lets words name any text of the page for a click or a hover, where no control has them.
	ClicksText bool
}

// Rules are a flow's own judgement of a page.
type Rules interface {
	// Objection returns why a step must not go to an element that was found for it, or "".
	Objection(s runner.Situation, step *script.Step, el *snapshot.Element, by match.Source) string
	// SeesWay reports whether the flow has a sure move of its own here, so that a missing element is not waited for.
	SeesWay(s runner.Situation) bool
	// TakesOver reports whether the flow goes on by itself from a page where a step's element is missing.
	TakesOver(ctx context.Context, s runner.Situation) bool
	// Unfinished reports whether the flow needs more than the steps have done.
	Unfinished(s runner.Situation) bool
}

// A cursor is the place in a list of steps. It proposes those that need no element.
type cursor struct {
	Config
	steps []script.Step
	at    int
	// opened is the last URL, and failedStart the same once it has not loaded.
	opened, failedStart string
}

// FailedStart returns the URL at which the steps ended, if it did not load before anything else was done.
func (c *cursor) FailedStart() string { return c.failedStart }

func (c *cursor) finished() bool { return c.at >= len(c.steps) }

// Remaining implements runner.Guide.
func (c *cursor) Remaining() []script.Step { return c.steps[c.at:] }

// Ahead implements runner.Guide.
func (c *cursor) Ahead(s runner.Situation) (*runner.Move, runner.Look) {
	for ; !c.finished(); c.at++ {
		switch step := &c.steps[c.at]; {
		case step.ActionType == script.ActElement:
			return nil, runner.Look{Selectors: step.AllSelectors()}
		case step.ActionType == script.GoToURL && s.Actions > 0:
			return nil, runner.Look{} // what was done last must take effect first
		case step.ActionType == script.GoToURL, step.ActionType == script.Wait:
			return c.withoutElement(), runner.Look{}
		}
	}
	return nil, runner.Look{Selectors: snapshot.Selectors{CSS: c.Watch}}
}

func (c *cursor) withoutElement() *runner.Move {
	step := c.steps[c.at]
	if script.IsVisit(step) {
		c.opened = step.Argument()
	}
	return c.advancing(&runner.Move{Action: driver.Action{Step: step, MaySend: c.URLMaySend && script.HasIdentity(step)}})
}

func (c *cursor) advancing(m *runner.Move) *runner.Move {
	m.OnDone = func() { c.at++ }
	return m
}

// Failed implements runner.Guide.
func (c *cursor) Failed(s runner.Situation, why *report.Verdict) runner.Proposal {
	if why.Outcome == report.Unreachable && s.Actions == 0 {
		c.failedStart = c.opened
	}
	return runner.End(why)
}

// next has find look for the element of the step whose turn it is, if it has one.
func (c *cursor) next(s runner.Situation, find func(script.Step) runner.Proposal) runner.Proposal {
	if c.finished() {
		return c.afterLast(s)
	}
	switch step := c.steps[c.at]; {
	case c.Paced && s.Waited < time.Duration(step.DurationMs)*time.Millisecond:
	case !script.IsVisit(step):
		return find(step)
	case s.Patience > match.Early:
		return runner.Take(c.withoutElement())
	}
	return runner.Proposal{}
}

// afterLast hands over if the site answers the last step with one more.
func (c *cursor) afterLast(s runner.Situation) runner.Proposal {
	switch {
	case s.Page.Abridged():
	case c.Rules.Unfinished(s):
		c.Log.Decide(report.Decision{Intent: "Go on after the last step", Decision: report.Missed, Reason: report.Cold})
		return runner.Proposal{Kind: runner.HandOver, Verdict: report.Stop(report.Failed, report.NothingSent, "the steps ended before the flow did")}
	case s.Answer == nil && s.Patience > match.Early:
		return runner.End(report.Stop(report.Failed, report.NothingSent, "the steps end without a commit"))
	}
	return runner.Proposal{}
}

// giveUp ends at a step whose element is missing, or hands over.
func (c *cursor) giveUp(ctx context.Context, s runner.Situation, why *report.Verdict) runner.Proposal {
	proposal := runner.End(cmp.Or(s.Trouble, why))
	if c.Rules.TakesOver(ctx, s) {
		proposal.Kind = runner.HandOver
	}
	return proposal
}

// consent returns the move past a cookie page that stands in for the one with the step's element, or nil.
func consent(s runner.Situation) *runner.Move {
	if s.Patience < match.Spent {
		return nil
	}
	if way := s.Tried.Consent(s.Page); way != nil {
		return s.Found(way.Step, way.Element)
	}
	return nil
}
