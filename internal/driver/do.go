package driver

import (
	"context"
	"errors"
	"time"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/ledger"
)

// Do takes an action if every guard lets it, and is the only way to act on the page. It does not wait
// for the page's response: later looks fill in the effect. An error means that the browser or ctx has ended.
func (d *Driver) Do(ctx context.Context, a *Action) (Result, error) {
	if a.Step.ActionType == script.Wait {
		// The wait for the next step's element is the wait. This only lets it last longer.
		d.timer.least = max(d.timer.least, time.Duration(a.Step.DurationMs)*time.Millisecond)
		return Result{}, nil
	}
	g := newGuard(d, a)
	if result := g.check(ctx); result != (Result{}) {
		return result, nil
	}
	x := execution{Driver: d, action: a, submits: g.submits, submission: g.submission, writesBefore: d.flow.Ledger.Writes()}
	if a.Element == nil {
		return x.open(ctx)
	} else if a.Step.Method == script.Select && a.Element.Tag != "select" {
		return x.choose(ctx)
	}
	return x.act(ctx)
}

// Check returns what the guards would say to an action, or the zero Result, and whether it would need a permit.
func (d *Driver) Check(ctx context.Context, a *Action) (_ Result, submits bool) {
	g := newGuard(d, a)
	return g.check(ctx), g.submits
}

// An execution is one action that has passed the guards.
type execution struct {
	*Driver
	action       *Action
	submits      bool
	submission   submission
	writesBefore int64
}

// claim gets the ledger's permit, if the action needs one. Without a permit then, it returns how the action ends.
func (x execution) claim(ctx context.Context) (_ *ledger.Permit, stop *report.Verdict, _ error) {
	switch l := x.flow.Ledger; {
	case x.submits:
	case l == nil || !l.DryRun() && !x.flow.LinksMayAct || !x.maySend():
		return nil, nil, nil
	case !l.DryRun():
		return nil, l.Announce(ctx), nil
	}
	permit, stop := x.flow.Ledger.Claim(ctx)
	if stop != nil && ctx.Err() != nil {
		return nil, nil, context.Cause(ctx)
	}
	return permit, stop, nil
}

func (x execution) open(ctx context.Context) (Result, error) {
	a, address := x.action, x.action.address(x.config.Mask)
	if x.submits && a.Lead == nil && script.HasIdentity(a.Step) && x.config.Hosts.Allows(address) {
		x.noteIdentityGiven()
	}
	if _, stop, err := x.claim(ctx); stop != nil || err != nil {
		return Result{Stop: stop}, err
	}
	if a.URL != "" || script.Placeholder.MatchString(a.Step.Argument()) && x.config.Hosts.Allows(address) {
		x.config.Hosts.given.Store(true)
	}
	if x.filter.expect(a, x.submits); x.submits && !a.Step.Commit {
		// All of a form's page would pass for its answer, so none is listened for.
		x.flow.Answer = nil
	}
	result := Result{Effect: x.note(len(x.page.Activity().Requests), a.Step.Commit)}
	x.flow.Fills, x.flow.pressed = nil, nil

	loading, cancel := context.WithTimeout(ctx, x.config.Limits.Load)
	defer cancel()
	err := x.page.Go(loading, address)
	if _, failed := errors.AsType[tab.LoadError](err); failed {
		err = nil // the next look finds the failed request
	} else if err != nil && ctx.Err() == nil && loading.Err() != nil {
		result.Stop, err = Unreachable("no answer in time"), nil
	}
	return result, err
}

func (x execution) act(ctx context.Context) (Result, error) {
	step, el, page, policy := &x.action.Step, x.action.Element, x.view.Page, x.flow.Policy
	if step.Method == script.Check && el.Checked || step.Method == script.Uncheck && !el.Checked {
		x.leaveAnswer()
		return Result{Effect: &Effect{Before: page}}, nil
	}
	x.learnTyping(ctx)
	intent := step.Instruction + " " + el.Label() + " " + el.Row
	input, err := x.page.Aim(ctx, el, x.gesture(), func(question string) bool {
		return classify.Fits(x.config.Mask.Text(question), intent, policy.Topic())
	})
	if step.Spot != nil && err == nil {
		err = input.At(ctx, step.Spot.X, step.Spot.Y)
	}
	if errors.Is(err, tab.ReadOnly) {
		return x.awaitWritable(ctx), nil
	} else if err != nil {
		return x.refused(err)
	}
	permit, stop, err := x.claim(ctx)
	if stop != nil || err != nil {
		return Result{Stop: stop}, err
	}

	firstRequest := len(x.page.Activity().Requests)
	x.filter.expect(x.action, x.submits)
	if el.IsPressable() && !step.Optional {
		x.config.Hosts.Follow(page.Frames[el.Frame].URL, x.action.vouched() || policy.Vouches(page, el))
	} else if step.Method == script.Fill {
		x.config.Hosts.Follow("", false) // the link has led to its form
	}
	taken, err := x.send(ctx, input)
	switch {
	case errors.Is(err, tab.Vetoed):
		permit.Withdraw()
		return x.refused(err)
	// Half a click may have been enough for the page, so a submit counts as made. Typing is checked by its result.
	case err != nil && !errors.Is(err, tab.ErrUnsure) && !errors.Is(err, tab.ErrNoChooser):
		return Result{}, err
	case !taken:
		if step.Method != script.Upload {
			permit.Withdraw()
		}
		return Result{Stop: notTaken(step, el)}, nil
	}

	effect := x.note(firstRequest, x.submits)
	effect.action, effect.cutShort = x.action, err != nil
	x.flow.Actions++
	if x.submits {
		effect.Awaited, x.flow.readiness = x.flow.readiness.learned, readiness{}
		x.flow.sent = append(x.flow.sent, x.submission)
	} else {
		x.leaveAnswer()
	}
	if step.Method == script.Fill {
		effect.Retyped = x.flow.Fills.add(page, x.action, x.text())
	} else if step.Presses(el) && !step.Optional {
		x.flow.Fills, x.flow.pressed = nil, effect
	}
	return Result{Effect: effect}, nil
}

// note begins the wait for what the action causes, and for the answer to a submit.
func (x execution) note(firstRequest int, submitted bool) *Effect {
	x.timer.restart(firstRequest)
	effect := &Effect{Submitted: submitted, at: x.timer.began, firstRequest: firstRequest, writesBefore: x.writesBefore}
	if x.view != nil {
		effect.Before = x.view.Page
	}
	answer := &Answer{FirstRequest: firstRequest, Final: x.action.Step.Commit && x.flow.FinalCommit}
	if el := x.action.Element; el != nil {
		effect.element, answer.Before, answer.Control = el.Ref, effect.Before, el.Ref
	}
	if submitted {
		x.flow.Submits++
		if earlier := x.flow.Answer; earlier == nil || !earlier.Final || answer.Final {
			x.flow.Answer = answer
			x.flow.seen.Add(answer.Page().Texts)
		}
	}
	x.flow.Effect = effect
	x.flow.Policy.Did(effect.Before, x.action, submitted)
	return effect
}

// leaveAnswer stops waiting for the answer to the last submit. The site has led on, so that was only a step on the way.
func (x execution) leaveAnswer() {
	if answer := x.flow.Answer; answer != nil && !answer.Final && !x.action.Step.Optional {
		x.flow.Answer = nil
	}
}

// refused turns the tab's refusal into the driver's.
func (x execution) refused(err error) (Result, error) {
	switch refusal, ok := errors.AsType[tab.Refusal](err); {
	case !ok:
		return Result{}, err
	case refusal == tab.Covered && x.action.Step.Optional:
		// The overlay's own button is covered too. It counts as tried, so that another way out is looked for.
		x.flow.Policy.Did(x.view.Page, x.action, false)
		fallthrough
	case refusal == tab.Covered:
		return Result{Refusal: Covered}, nil
	case refusal == tab.Disabled:
		return Result{Refusal: Disabled, First: x.flow.Fills.retypeLast(x.view)}, nil
	}
	return Result{Refusal: Changed}, nil
}

func (d *Driver) noteIdentityGiven() {
	d.flow.IdentityGiven = true
	d.config.Hosts.given.Store(true)
}
