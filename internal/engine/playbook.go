package engine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	words "github.com/surefoot/surefoot/internal/match/intent"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// stepsOfPlaybook returns steps that have words and no selectors. Each one's Index is that of its own in the playbook.
func (r *run) stepsOfPlaybook() []script.Step {
	book := r.book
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
	var pick words.Pick
	if step.Method == script.Click {
		pick = f.toClick(&step, v)
	} else {
		var button *snapshot.Element
		if i := slices.IndexFunc(f.steps[f.at:], func(later script.Step) bool { return later.Method == script.Click }); i >= 0 {
			button = f.toClick(&f.steps[f.at+i], v).Element
		}
		pick = words.ToType(v.page, step.Argument(), step.Instruction, button, forms.Reader{})
	}
	if pick.Element != nil && r.job.resets() {
		if why := f.doubt(&step, pick, v); why != "" {
			pick = words.Pick{Miss: report.ContentDrift, Why: why}
		}
	}
	// A loose match waits longer, as the exact one may be still to come.
	if v.patience == plan.Early && (pick.Element == nil || !pick.Exact || v.busy) || v.patience == plan.Calm && pick.Element == nil && (r.job.Mode != Reset || !r.seesForm(v)) {
		return nil, nil
	}
	missed := decision(&step, report.Missed, report.Cold, nil)
	if step.Instruction == "" && step.Method == script.Click {
		missed.Intent = fmt.Sprintf("Click %q", r.mask.Text(r.book.Steps[step.Index].Target))
	}
	if pick.Element == nil {
		if !r.hosts.open(v.page.URL()) {
			return nil, foreign(v.page.URL())
		}
		if way := r.progress.Consent(v.page); way != nil && r.job.resets() && v.patience == plan.Spent {
			return r.planned(way, v), nil
		}
		refused := decision(&step, report.Refused, pick.Miss, nil)
		refused.Intent, refused.Detail = missed.Intent, pick.Why
		r.log(missed)
		r.log(refused)
		end := cmp.Or(r.trouble, stop(report.Failed, report.ElementNotFound, "step %d: %s", step.Index+1, pick.Why))
		if r.job.resets() && r.commits > 0 {
			r.rebuild(end)
			return nil, errAgain
		}
		return nil, end
	}
	if text := step.Argument(); pick.Element.Type == "password" && !script.Placeholder.MatchString(text) {
		// The script is tied to its playbook, and looks the password up there.
		step.Arguments = []string{secretName(step.Index)}
		step.Instruction, missed.Intent = "Type the password", "Type the password"
	}
	resolved := decision(&step, report.Resolved, report.Cold, pick.Element)
	resolved.Intent = missed.Intent
	return f.advancing(&move{step: learn(step, v.page, pick.Element), el: pick.Element, decisions: []report.Decision{missed, resolved}}), nil
}

// doubt returns why a reset must not take what a playbook's words have found, or "".
func (f *follower) doubt(step *script.Step, pick words.Pick, v *view) string {
	r := f.run
	if why := r.objection(step, pick.Element, v, false); why != "" || r.drift == nil || step.Method != script.Click {
		return why
	}
	// Words must not let through what a fingerprint has just refused.
	if !pick.Exact || pick.Element.String() == r.drift.Learned && r.progress.Recovery(v.page) == nil {
		return fmt.Sprintf("the script has stopped fitting, and its words alone do not vouch for %s", pick.Element)
	}
	return ""
}

func (f *follower) toClick(step *script.Step, v *view) words.Pick {
	r := f.run
	return words.ToClick(v.page, r.mask.Text(r.book.Steps[step.Index].Target), step.Instruction)
}

// contradiction holds a learned click to its instruction. A fingerprint knows the
// element's row and heading, but not that the page is now about another order.
func (r *run) contradiction(step *script.Step, el *snapshot.Element, v *view) string {
	if step.Method != script.Click || step.Fingerprint == nil {
		return ""
	}
	return words.Contradicts(v.page, el, step.Fingerprint.Name+" "+step.Fingerprint.FirstName, step.Instruction)
}

// secretName stands for the text that a playbook's step types into a password field.
func secretName(index int) string { return fmt.Sprintf("__PLAYBOOK_STEP_%d__", index+1) }

// secretOf returns the text behind a secretName.
func (r *run) secretOf(placeholder string) (text string, ok bool) {
	for i := 0; r.book != nil && i < len(r.book.Steps); i++ {
		if placeholder == secretName(i) {
			return r.book.Steps[i].Target, true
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
