package guide

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/match/heal"
	"github.com/surefoot/surefoot/internal/page/keys"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner"
)

// A Script guides a flow along stored steps.
type Script struct {
	cursor
	// Designs, if set, returns the scripts for other looks that the site shows in turns.
	Designs func() []Design
	// Drift is where the script stopped fitting, if it did.
	Drift *report.Drift

	// designs are those still to be looked for after a miss. compared is set once none of them was there.
	designs  []Design
	compared bool
	// pick is the last that a model was asked for.
	pick              *modelPick
	numbersByPlaybook bool
}

// A Design is the steps for another look of the site.
type Design struct {
	Steps []script.Step
	// OnChosen is called when the guide changes to it.
	OnChosen func()
}

// NewScript returns the guide for steps from Runnable.
func NewScript(config Config, steps []script.Step) *Script {
	// A script has shown what its URLs do.
	config.URLMaySend = false
	return &Script{cursor: cursor{Config: config, steps: steps}}
}

// Runnable returns a script's steps as they are to be run, or why none of them may be. Given are
// the URLs that this run was started with, in order. They put back the tokens that a script does not keep.
func Runnable(s *script.Script, given []script.Step) (steps []script.Step, _ error) {
	if err := s.Runnable(); err != nil {
		return nil, err
	}
	for i, step := range s.ActionCache.Steps {
		if step.Method == script.Press && !keys.Knows(step.Argument()) && !script.Placeholder.MatchString(step.Argument()) {
			return nil, fmt.Errorf("step %d presses the unknown key %.20q", i+1, step.Argument())
		}
		if step.OnlyLooks() && s.Playbook == "" {
			return nil, fmt.Errorf("step %d is an expect or a read, which only a playbook can have", i+1)
		}
		if step.Success == nil || *step.Success {
			steps = append(steps, step)
		}
	}
	first := slices.IndexFunc(steps, func(step script.Step) bool { return step.ActionType != script.Wait })
	if first < 0 || !script.IsVisit(steps[first]) {
		steps = slices.Insert(steps, 0, script.Visit(s.EntryURL))
	}
	for i := range steps {
		if script.IsVisit(steps[i]) && len(given) > 0 {
			if site.Stored(given[0].Argument()) == steps[i].Argument() {
				steps[i].Arguments = given[0].Arguments
			}
			given = given[1:]
		}
	}
	return steps, nil
}

// Ahead implements runner.Guide. A replay makes do with brief looks for as long as they show what it expects.
func (g *Script) Ahead(s runner.Situation) (*runner.Move, runner.Look) {
	if len(g.designs) > 0 {
		return nil, runner.Look{Selectors: g.designs[0].Steps[g.at].AllSelectors()}
	}
	move, look := g.cursor.Ahead(s)
	look.Detail = snapshot.Brief
	// A twin has the step's name. No list with a field in it is skipped.
	switch {
	case g.finished():
		look.Detail = snapshot.Focused
	case g.steps[g.at].Element == nil || g.steps[g.at].Fingerprint == nil || g.steps[g.at].Fingerprint.Twins > 0:
	case g.steps[g.at].Element.IsField():
		look.Detail = snapshot.Focused
	default:
		look.Detail, look.Words = snapshot.Focused, []string{driver.LongestWord(g.steps[g.at].Fingerprint.Name)}
	}
	return move, look
}

// Next implements runner.Guide.
func (g *Script) Next(ctx context.Context, s runner.Situation) (runner.Proposal, error) {
	if s.Page.Abridged() && !g.briefSuffices(ctx, s) {
		return runner.Proposal{Kind: runner.LookAgain, FullSnapshot: true}, nil
	}
	return g.next(s, func(step script.Step) runner.Proposal { return g.find(ctx, s, step) }), nil
}

// briefSuffices holds for a step that is just as it was learned, and while the answer to the last may be on its way.
func (g *Script) briefSuffices(ctx context.Context, s runner.Situation) bool {
	if g.finished() {
		return s.Patience == match.Early
	}
	step := &g.steps[g.at]
	if step.Spot != nil || step.Method == script.Select {
		return false
	}
	verdict, _ := g.search(ctx, s, step).Check()
	return verdict.Miss == "" && !runner.NeedsRefresh(step, verdict)
}

func (g *Script) find(ctx context.Context, s runner.Situation, step script.Step) runner.Proposal {
	again := runner.Proposal{Kind: runner.LookAgain}
	if len(g.designs) > 0 {
		g.tryDesign(ctx, s)
		return again
	}
	search := g.search(ctx, s, &step)
	verdict, objection := search.Check()
	switch {
	case verdict.Miss == "":
		g.compared = false
		return runner.Take(g.advancing(s.Hit(step, verdict)))
	case step.Optional:
		g.at++
		again.Skipped = &step
		return again
	case g.hasDesignsToTry():
		return again
	case s.Patience == match.Early:
		return runner.Proposal{}
	case !s.OnSite && s.Answer == nil:
		return runner.End(driver.Foreign(s.Page.URL()))
	}
	return g.recover(ctx, s, search, verdict, objection)
}

func (g *Script) search(ctx context.Context, s runner.Situation, step *script.Step) match.Search {
	return match.Search{
		Gate: g.Gate, Step: step, Page: s.Page,
		Objection: func(el *snapshot.Element, by match.Source) string {
			if s.Camera.Redrawn(ctx, s.View, el, step.Spot) {
				return "what is drawn there has changed"
			}
			return g.Rules.Objection(s, step, el, by)
		},
		Heal: func() heal.Verdict {
			if step.Spot != nil {
				return heal.Verdict{Why: "nothing is drawn where it was"}
			}
			return heal.Find(step, s.Page, s.Purpose)
		},
		Ask: func() *snapshot.Element { return g.picked(s, step) },
	}
}

// recover goes on after a miss: with the healer's pick or a model's, with another guide, or not at all.
func (g *Script) recover(ctx context.Context, s runner.Situation, search match.Search, miss gate.Verdict, objection string) runner.Proposal {
	step, found := search.Step, search.Recover(s.Patience)
	missed := match.Decision(step, report.Missed, miss.Miss, miss.Element)
	if found.Element != nil {
		m := s.Found(*step, found.Element)
		resolved := m.Decisions[0]
		if resolved.Reason, resolved.Detail = miss.Miss, found.Why; found.By == match.ByModel {
			resolved.Detail = "picked by the model"
		}
		m.Decisions = []report.Decision{missed, resolved}
		return runner.Take(g.advancing(m))
	}
	seesWay := step.Spot == nil && g.Rules.SeesWay(s)
	if s.Patience < match.Spent && !seesWay {
		return runner.Proposal{}
	}
	if m := consent(s); m != nil {
		return runner.Take(m)
	}
	if !seesWay && g.askModel(ctx, s, step) {
		return runner.Proposal{Kind: runner.LookAgain, RestartWait: true}
	}

	return g.refuse(ctx, s, step, miss, cmp.Or(found.Objection, objection, found.Why))
}

// refuse ends at a step whose element is no longer the one that it learned.
func (g *Script) refuse(ctx context.Context, s runner.Situation, step *script.Step, miss gate.Verdict, why string) runner.Proposal {
	missed, refused := match.Decision(step, report.Missed, miss.Miss, miss.Element), match.Decision(step, report.Refused, miss.Miss, miss.Element)
	refused.Detail = why
	// A playbook's reader counts its steps.
	number := g.at + 1
	if step.Source != "" && g.numbersByPlaybook {
		number = step.Index + 1
	}
	g.Log.Decide(missed, refused)
	g.Drift = &report.Drift{Step: number, Miss: miss.Miss, Learned: match.Sought(step), Why: refused.Detail}
	if miss.Element != nil && step.Spot == nil {
		g.Drift.Found = miss.Element.String()
	}
	return g.giveUp(ctx, s, report.Stop(report.Failed, report.ElementChanged, "at step %d, %s", number, whatChanged(step, s.Page, miss)))
}
