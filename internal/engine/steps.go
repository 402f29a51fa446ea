package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/site"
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
	r.restoreURLs(steps)
	if !r.job.resets() {
		return steps, nil
	}
	return steps, r.adopt(steps)
}

// restoreURLs gives back the tokens that a script does not keep, where this run was given the same URL with them.
func (r *run) restoreURLs(steps []script.Step) {
	given := []script.Step{visit(r.mask.URL(r.job.Site.Entry))}
	if !r.job.resets() {
		given = slices.DeleteFunc(r.stepsOfPlaybook(), func(step script.Step) bool { return !isVisit(step) })
	}
	for i := range steps {
		if isVisit(steps[i]) && len(given) > 0 {
			if site.Stored(given[0].Argument()) == steps[i].Argument() {
				steps[i].Arguments = given[0].Arguments
			}
			given = given[1:]
		}
	}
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
