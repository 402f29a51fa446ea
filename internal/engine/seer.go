package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/model/prompt"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A seer guides the vision phase. It takes the rules' sure moves, and asks a
// model on each page where they have none. After a submit the model has no say.
type seer struct {
	*explorer
	// steps are what is left of the model's plan. They pass the gate like a script's.
	steps []script.Step
	// asked holds the pages that the model has seen, and pressed the controls that it has had pressed.
	asked, pressed map[string]bool
	// passedEntry is set while the rules have led on from the first page without its being asked about.
	passedEntry bool
}

func newSeer(r *run) *seer {
	return &seer{explorer: &explorer{run: r, starts: []string{r.job.Site.Entry}, lost: true}, asked: map[string]bool{}, pressed: map[string]bool{}}
}

func (s *seer) ahead() (*move, snapshot.Selectors) {
	r := s.run
	switch {
	case len(s.steps) > 0 && !s.lost:
		return nil, s.steps[0].AllSelectors()
	case s.lost && s.passedEntry && r.commits == 0 && r.adviser.Ready():
		s.lost, s.passedEntry, s.steps, r.trail = false, false, nil, nil
		return &move{step: visit(r.mask.URL(r.job.Site.Entry))}, snapshot.Selectors{}
	}
	return s.explorer.ahead()
}

func (s *seer) next(ctx context.Context, v *view) (*move, error) {
	r := s.run
	if r.commits > 0 || s.lost || !r.hosts.open(v.page.URL()) {
		s.steps = nil
		return s.explorer.next(ctx, v)
	}
	if len(s.steps) > 0 {
		return s.follow(ctx, v)
	}
	planned, blind := r.progress.Next(v.page, v.patience), r.lacksButton(v)
	if planned != nil && !blind && planned.Lead <= plan.SignIn {
		s.passedEntry = s.passedEntry || r.moves == 0 && len(s.asked) == 0
		return s.explorer.next(ctx, v)
	}
	if v.patience == plan.Early || v.patience == plan.Calm && (v.busy || len(v.page.Elements) == 0) {
		return nil, nil
	}
	// A model is never shown a challenge.
	if page := outline(v.page); !s.asked[page] && r.adviser.Ready() && !classify.Widget(v.page, 0) {
		s.asked[page] = true
		return nil, s.ask(ctx, v)
	}
	if blind && !r.lostDrawing && s.setback == nil {
		return s.explorer.next(ctx, v) // Enter, as without a model
	}
	if v.patience < plan.Spent {
		return nil, nil
	}
	s.lost = true
	return nil, errAgain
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
func (s *seer) ask(ctx context.Context, v *view) error {
	r := s.run
	r.emit(report.Event{Kind: report.Waiting, Text: "asking the model"})
	var picture []byte
	if !r.hosts.given.Load() {
		picture = r.picture(ctx, v)
	}
	said, err := r.adviser.Plan(ctx, r.situation(v, picture))
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	r.warn(err)
	for _, one := range said {
		if one.Action != prompt.ClickAt {
			s.steps = append(s.steps, learn(stepFor(one.Action, one.Element), v.page, one.Element))
			continue
		}
		step, why, err := r.learnSpot(ctx, one, picture)
		if err != nil {
			return err
		}
		if why != "" {
			return s.refuse(&script.Step{Instruction: fmt.Sprintf("Click at %d, %d", one.X, one.Y)}, nil, why)
		}
		s.steps = append(s.steps, step)
	}
	// The identity is not typed for a plan that would be refused later on.
	for i, step := range s.steps {
		if el := step.Element; step.Method == script.Click && i > 0 {
			if why := plan.Harm(el, step.Words()); why != "" {
				return s.refuse(&step, el, why)
			}
		}
	}
	if len(s.steps) > 0 {
		r.pace.restart(r.pace.requests)
	}
	return errAgain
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
func (s *seer) follow(ctx context.Context, v *view) (*move, error) {
	r, step := s.run, s.steps[0]
	verdict := r.engine.Gate.Check(&step, v.page)
	el := verdict.Element
	if verdict.Miss != "" || r.redrawn(ctx, &step, el, v) {
		if v.patience == plan.Early {
			return nil, nil
		}
		return nil, s.refuse(&step, el, "its element cannot take the step, or has changed since the model saw it")
	}
	press := fmt.Sprint(v.page.URL(), step.String(), el.XPath)
	if step.Method == script.Click && s.pressed[press] {
		return nil, s.refuse(&step, el, "it was pressed already")
	}
	if why := r.vet(&step, el, v); why != "" {
		return nil, s.refuse(&step, el, why)
	}
	resolved := decision(&script.Step{Instruction: step.Instruction}, report.Resolved, report.Cold, el)
	resolved.Detail = "named by the model"
	return &move{
		step: learn(step, v.page, el), el: el, decisions: []report.Decision{resolved},
		made: func() { s.steps, s.pressed[press], r.mended, r.advised = s.steps[1:], true, true, true },
	}, nil
}

// refuse drops a plan that holds a step which must not be taken.
func (s *seer) refuse(step *script.Step, el *snapshot.Element, why string) error {
	refused := decision(&script.Step{Instruction: step.Instruction}, report.Refused, report.Cold, el)
	refused.Detail = "named by the model, but " + why
	s.run.log(refused)
	s.steps, s.setback = nil, stop(report.NoForm, report.FormNotFound, "no form for a forgotten password was found, and the model's step was refused: %s", why)
	return errAgain
}

// lacksButton reports whether the reset form has no element that sends it. Its button may be drawn.
func (r *run) lacksButton(v *view) bool {
	form := r.progress.Recovery(v.page)
	return form != nil && form.Submit == nil && !slices.ContainsFunc(form.Wanted, func(el *snapshot.Element) bool { return el.Value == "" })
}
