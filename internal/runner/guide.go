package runner

import (
	"context"

	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match/heal"
	"github.com/surefoot/surefoot/internal/match/overlay"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A Guide proposes moves. The driver takes them under the same guards, whoever proposed them.
type Guide interface {
	// Ahead returns a move that needs no page, or else how to look for the next. The situation may have no view yet.
	Ahead(s Situation) (*Move, Look)
	// Next says what to do on a page that has loaded.
	Next(ctx context.Context, s Situation) (Proposal, error)
	// Failed says what to do when the page did not load.
	Failed(s Situation, why *report.Verdict) Proposal
	// Remaining returns the steps that are known to be still to come.
	Remaining() []script.Step
}

// A Look says what a guide needs of the next snapshot.
type Look = snapshot.Query

// A Situation is all that a guide or a judge knows of the flow.
type Situation struct {
	*driver.View
	driver.History
	Camera  driver.Camera
	Purpose heal.Purpose
	// Steps counts those taken since the last start, and StepsLeft those that the guide still has.
	Steps, StepsLeft int
	// Tried offers the ways out of an overlay that have not been taken.
	Tried overlay.Tried
	// Trouble, if set, is a fault of the network or the server that explains why nothing is found.
	Trouble *report.Verdict
	// Checked is nil unless the last steps have only looked.
	Checked *Checks
}

// Navigated reports whether the last action has led to another page.
func (s Situation) Navigated() bool { return s.Effect != nil && s.Effect.Navigated() }

// A Kind is the kind of a Proposal.
type Kind int

// The kinds of proposal.
const (
	// Wait gives the page more time.
	Wait Kind = iota
	// LookAgain asks for another look at once.
	LookAgain
	// Act takes the proposal's move.
	Act
	// HandOver leaves the page to another guide, and the verdict says why.
	HandOver
	// Stop ends the flow with the verdict.
	Stop
)

// A Proposal is a guide's answer. The zero value waits.
type Proposal struct {
	Kind    Kind
	Move    *Move
	Verdict *report.Verdict
	// Skipped is an optional step whose overlay did not show.
	Skipped *script.Step
	// FullSnapshot ends brief looks until the next action.
	FullSnapshot bool
	// RestartWait gives the page its full time again, as after a call to a model.
	RestartWait bool
	// DeadEnd says that the page leads nowhere.
	DeadEnd bool
}

// Take proposes a move.
func Take(m *Move) Proposal { return Proposal{Kind: Act, Move: m} }

// End proposes to end the flow.
func End(verdict *report.Verdict) Proposal { return Proposal{Kind: Stop, Verdict: verdict} }

// Idle is a guide that makes no move. Embed it to implement a part of Guide.
type Idle struct{}

//revive:disable:exported Guide describes these.

func (Idle) Ahead(Situation) (*Move, Look)                     { return nil, Look{} }
func (Idle) Next(context.Context, Situation) (Proposal, error) { return Proposal{}, nil }
func (Idle) Failed(_ Situation, why *report.Verdict) Proposal  { return End(why) }
func (Idle) Remaining() []script.Step                          { return nil }
