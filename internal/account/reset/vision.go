package reset

import (
	"context"
	"fmt"
	"strings"

	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/model/prompt"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner"
)

// A visionGuide takes the rules' sure moves, and asks a model on each page where they have none. After a submit the model has no say.
type visionGuide struct {
	*explorer
	// steps are what is left of the model's plan. They pass the gate like a script's.
	steps []script.Step
	// asked holds the pages that the model has seen, and pressed the controls that it has had pressed.
	asked, pressed map[string]bool
	// passedEntry is set while the rules have led on from the first page without the model's being asked about it.
	passedEntry bool
	// lostDrawing is set if a script had a click on something drawn, for which Enter must not stand in.
	lostDrawing bool
}

func newVisionGuide(r *engine.Run, progress *plan.Progress, lostDrawing bool) *visionGuide {
	x := &explorer{run: r, progress: progress, starts: []string{r.Job.Site.Entry}, lost: true}
	return &visionGuide{explorer: x, asked: map[string]bool{}, pressed: map[string]bool{}, lostDrawing: lostDrawing}
}

func (g *visionGuide) Ahead(s runner.Situation) (*runner.Move, runner.Look) {
	switch {
	case len(g.steps) > 0 && !g.lost:
		return nil, runner.Look{Selectors: g.steps[0].AllSelectors()}
	case g.lost && g.passedEntry && s.Submits == 0 && g.run.Adviser.Ready():
		g.passedEntry, g.steps = false, nil
		return g.startOver(g.run.Job.Site.Entry), runner.Look{}
	}
	return g.explorer.Ahead(s)
}

func (g *visionGuide) Next(ctx context.Context, s runner.Situation) (runner.Proposal, error) {
	if s.Submits > 0 || g.lost || !s.OnSite {
		g.steps = nil
		return g.explorer.Next(ctx, s)
	}
	if len(g.steps) > 0 {
		return g.follow(ctx, s), nil
	}
	planned, noButton := nextMove(s, g.progress), g.lacksButton(s.Page)
	if planned != nil && !noButton && planned.Lead <= plan.SignIn {
		g.passedEntry = g.passedEntry || s.Actions == 0 && len(g.asked) == 0
		return g.explorer.Next(ctx, s)
	}
	if s.Patience == match.Early || s.Patience == match.Calm && (s.Busy || len(s.Page.Elements) == 0) {
		return runner.Proposal{}, nil
	}
	switch page := outline(s.Page); {
	// A model is never shown a challenge.
	case !g.asked[page] && g.run.Adviser.Ready() && !classify.Widget(s.Page, 0):
		g.asked[page] = true
		return g.ask(ctx, s)
	case noButton && !g.lostDrawing && g.setback == nil:
		return g.explorer.Next(ctx, s) // Enter, as without a model
	case s.Patience < match.Spent:
		return runner.Proposal{}, nil
	}
	return g.deadEnd(), nil
}

// outline tells one page from another, but not from itself a moment later.
func outline(page *snapshot.Snapshot) string {
	parts := []string{page.URL()}
	for i := range page.Elements {
		parts = append(parts, page.Elements[i].String())
	}
	return strings.Join(parts, "\n")
}

// ask gets the model's plan for the page, and learns each of its steps as the page stands now.
func (g *visionGuide) ask(ctx context.Context, s runner.Situation) (runner.Proposal, error) {
	r := g.run
	r.Log.Waiting("asking the model")
	// A page that has had the identity may have drawn it.
	var picture []byte
	if !s.IdentityGiven {
		picture = s.Camera.Viewport(ctx, s.View)
	}
	said, err := r.Adviser.Plan(ctx, r.ForModel(s.Page, picture))
	if ctx.Err() != nil {
		return runner.Proposal{}, context.Cause(ctx)
	}
	r.Log.Warn(err)
	for _, one := range said {
		if one.Action != prompt.ClickAt {
			g.steps = append(g.steps, match.Learn(stepFor(one.Action, one.Element), s.Page, one.Element, s.Purpose))
			continue
		}
		v, el, spot, err := s.Camera.At(ctx, picture, one.X, one.Y)
		if err != nil {
			return runner.Proposal{}, err
		} else if el == nil {
			return g.refuse(fmt.Sprintf("Click at %d, %d", one.X, one.Y), nil, "nothing that could be a control is drawn there"), nil
		}
		step := stepFor(prompt.Click, el)
		if spot != nil {
			spot.Words = r.Mask.Text(one.Words)
			step.Instruction, step.Spot = "Click "+spot.String(), spot
		}
		g.steps = append(g.steps, match.Learn(step, v.Page, el, s.Purpose))
	}
	// The identity is not typed for a plan that would be refused later on.
	for i, step := range g.steps {
		if step.Method == script.Click && i > 0 {
			if why := plan.Harm(step.Element, step.Words()); why != "" {
				return g.refuse(step.Instruction, step.Element, why), nil
			}
		}
	}
	return runner.Proposal{Kind: runner.LookAgain, RestartWait: len(g.steps) > 0}, nil
}

func stepFor(action prompt.Action, el *snapshot.Element) script.Step {
	step := script.Step{ActionType: script.ActElement, Method: script.Click, Instruction: fmt.Sprintf("Click %q", el.Label())}
	switch action {
	case prompt.TypeIdentity:
		step.Method, step.Arguments, step.Instruction = script.Fill, []string{script.Identity}, "Type the identity"
	case prompt.PressEnter:
		step.Method, step.Arguments, step.Instruction = script.Press, []string{"Enter"}, "Press Enter"
	}
	return step
}

// follow takes the plan's next step, if its element is still what the model was shown and the rules do not object.
func (g *visionGuide) follow(ctx context.Context, s runner.Situation) runner.Proposal {
	step := g.steps[0]
	verdict := g.run.Engine.Gate.Check(&step, s.Page)
	el := verdict.Element
	if verdict.Miss != "" || s.Camera.Redrawn(ctx, s.View, el, step.Spot) {
		if s.Patience == match.Early {
			return runner.Proposal{}
		}
		return g.refuse(step.Instruction, el, "its element cannot take the step, or has changed since the model saw it")
	}
	press := fmt.Sprint(s.Page.URL(), step.String(), el.XPath)
	if step.Method == script.Click && g.pressed[press] {
		return g.refuse(step.Instruction, el, "it was pressed already")
	}
	if why := objectionToModel(s, g.progress, &step, el); why != "" {
		return g.refuse(step.Instruction, el, why)
	}
	m := s.Found(step, el)
	m.Decisions[0] = modelDecision(step.Instruction, report.Resolved, el, "named by the model")
	m.OnDone = func() { g.steps, g.pressed[press] = g.steps[1:], true }
	return runner.Take(m)
}

// refuse drops a plan that holds a step which must not be taken.
func (g *visionGuide) refuse(instruction string, el *snapshot.Element, why string) runner.Proposal {
	g.run.Log.Decide(modelDecision(instruction, report.Refused, el, "named by the model, but "+why))
	g.steps, g.setback = nil, report.Stop(report.NoForm, report.FormNotFound, "no form for a forgotten password was found, and the model's step was refused: %s", why)
	return runner.Proposal{Kind: runner.LookAgain}
}

func modelDecision(instruction string, ruling report.Ruling, el *snapshot.Element, detail string) report.Decision {
	d := match.Decision(&script.Step{Instruction: instruction}, ruling, report.Cold, el)
	d.Detail = detail
	return d
}
