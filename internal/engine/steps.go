package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/mask"
	"github.com/surefoot/surefoot/internal/plan"
	"github.com/surefoot/surefoot/internal/playbook"
	"github.com/surefoot/surefoot/internal/report"
	"github.com/surefoot/surefoot/internal/script"
	"github.com/surefoot/surefoot/internal/snapshot"
	"github.com/surefoot/surefoot/internal/tab"
)

// stepsOf returns a script's steps as they are to be run, or why none of them may be.
func (r *run) stepsOf(s *script.Script) ([]script.Step, error) {
	if err := s.Runnable(); err != nil {
		return nil, err
	}
	var steps []script.Step
	for i, step := range s.ActionCache.Steps {
		if step.Method == script.Press && !tab.IsKey(step.Argument()) {
			return nil, fmt.Errorf("step %d presses the unknown key %.20q", i+1, step.Argument())
		}
		if step.Success == nil || *step.Success {
			steps = append(steps, step)
		}
	}
	first := slices.IndexFunc(steps, func(step script.Step) bool { return step.ActionType != script.Wait })
	if first < 0 || steps[first].ActionType != script.GoToURL {
		steps = slices.Insert(steps, 0, visit(s.EntryURL))
	}
	if !r.job.resets() {
		return steps, nil
	}
	return steps, r.adopt(steps)
}

// adopt puts the identity where a script from elsewhere has its author's own.
func (r *run) adopt(steps []script.Step) error {
	var fills []*script.Step
	for i := range steps {
		step := &steps[i]
		if step.Fingerprint == nil && len(step.Arguments) > 0 {
			own := mask.ReplaceAddresses(step.Argument())
			r.mended = r.mended || own != step.Argument()
			step.Arguments, step.Instruction = []string{own}, mask.ReplaceAddresses(step.Instruction)
		}
		if step.Method == script.Fill {
			fills = append(fills, step)
		}
	}
	if slices.ContainsFunc(steps, func(step script.Step) bool { return strings.Contains(step.Argument(), script.Identity) }) {
		markOpeningCommit(steps)
		return nil
	}
	if len(fills) != 1 || script.Placeholder.MatchString(fills[0].Argument()) {
		return errors.New("no step types " + script.Identity)
	}
	// The one thing that it types can only be a user name.
	fills[0].Arguments, fills[0].Instruction = []string{script.Identity}, "Type the identity"
	return nil
}

// markOpeningCommit marks the last step as the commit if it opens a URL that holds the identity.
func markOpeningCommit(steps []script.Step) {
	for i := len(steps) - 1; i >= 0 && steps[i].ActionType != script.ActElement; i-- {
		if steps[i].ActionType == script.GoToURL {
			steps[i].Commit = steps[i].Commit || strings.Contains(steps[i].Argument(), script.Identity)
			return
		}
	}
}

func visit(url string) script.Step {
	return script.Step{ActionType: script.GoToURL, Arguments: []string{url}}
}

// stepsOfPlaybook returns steps that have words and no selectors. Each one's Index is that of its own in the playbook.
func (r *run) stepsOfPlaybook() []script.Step {
	book := r.job.Playbook
	var steps []script.Step
	if book.Steps[0].Action != playbook.Goto {
		steps = append(steps, visit(book.EntryURL))
	}
	for i, intent := range book.Steps {
		step := script.Step{ActionType: script.ActElement, Method: script.Click}
		switch intent.Action {
		case playbook.Goto:
			step = visit(r.mask.URL(intent.Target))
		case playbook.Wait:
			step = script.Step{ActionType: script.Wait, DurationMs: float64(intent.Duration().Milliseconds())}
		case playbook.Type:
			step.Method, step.Arguments = script.Fill, []string{r.mask.Text(intent.Target)}
		}
		step.Index, step.Instruction, step.Commit = i, r.mask.Text(intent.Instruction), book.IsCommit(i)
		steps = append(steps, step)
	}
	return steps
}

// resolve finds the element of a playbook's step by its words.
func (f *follower) resolve(step script.Step, v *view) (*move, error) {
	r := f.run
	var pick plan.Pick
	if step.Method == script.Click {
		pick = f.toClick(&step, v)
	} else {
		var button *snapshot.Element
		if i := slices.IndexFunc(f.steps[f.at:], func(later script.Step) bool { return later.Method == script.Click }); i >= 0 {
			button = f.toClick(&f.steps[f.at+i], v).Element
		}
		pick = plan.ToType(v.page, step.Argument(), step.Instruction, button)
	}
	// A loose match waits longer, as the exact one may be still to come.
	if v.patience == plan.Early && (pick.Element == nil || !pick.Exact || v.busy) || v.patience == plan.Calm && pick.Element == nil {
		return nil, nil
	}
	missed := decision(&step, report.Missed, report.Cold, nil)
	if pick.Element == nil {
		if !r.hosts.open(v.page.URL()) {
			return nil, foreign(v.page.URL())
		}
		refused := decision(&step, report.Refused, pick.Miss, nil)
		refused.Detail = pick.Why
		r.log(missed)
		r.log(refused)
		if r.trouble != nil {
			return nil, r.trouble
		}
		return nil, stop(report.Failed, report.ElementNotFound, "step %d: %s", step.Index+1, pick.Why)
	}
	if text := step.Argument(); pick.Element.Type == "password" && !script.Placeholder.MatchString(text) {
		// The script is tied to its playbook, and looks the password up there.
		step.Arguments = []string{secretName(step.Index)}
		step.Instruction, missed.Intent = "Type the password", "Type the password"
	}
	resolved := decision(&step, report.Resolved, report.Cold, pick.Element)
	return f.advancing(&move{step: learn(step, v.page, pick.Element), el: pick.Element, decisions: []report.Decision{missed, resolved}}), nil
}

func (f *follower) toClick(step *script.Step, v *view) plan.Pick {
	r := f.run
	return plan.ToClick(v.page, r.mask.Text(r.job.Playbook.Steps[step.Index].Target), step.Instruction)
}

// secretName stands for the text that a playbook's step types into a password field.
func secretName(index int) string { return fmt.Sprintf("__PLAYBOOK_STEP_%d__", index+1) }

// secretOf returns the text behind a secretName.
func (r *run) secretOf(placeholder string) (text string, ok bool) {
	for i := 0; r.job.Playbook != nil && i < len(r.job.Playbook.Steps); i++ {
		if placeholder == secretName(i) {
			return r.job.Playbook.Steps[i].Target, true
		}
	}
	return "", false
}

// textOf returns what a step really types.
func (r *run) textOf(step *script.Step) string {
	if text, ok := r.secretOf(step.Argument()); ok {
		return text
	}
	return r.mask.Expand(step.Argument())
}
