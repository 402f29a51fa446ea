package record

import (
	"errors"
	"fmt"
	"slices"

	"github.com/surefoot/surefoot/internal/flow/script"
)

// An Edit says what one step is to be.
type Edit struct {
	// Step is the step's index before any of the edits, counted from 0.
	Step   int  `json:"step"`
	Delete bool `json:"delete,omitempty"`
	// Optional is what the step's mark becomes, so false takes it away.
	Optional bool `json:"optional,omitempty"`
	// Commit moves the one commit to this step. False leaves it where it is.
	Commit bool `json:"commit,omitempty"`
}

// Edit makes all of the edits, or none. Its errors count steps from 1, as people do.
func (d *Draft) Edit(edits []Edit) error {
	steps, deleted, commit := slices.Clone(d.Steps), map[int]bool{}, -1
	for _, edit := range edits {
		if edit.Step < 0 || edit.Step >= len(steps) {
			return fmt.Errorf("there is no step %d; the steps are 1 to %d", edit.Step+1, len(steps))
		}
		step := &steps[edit.Step]
		switch {
		case edit.Delete:
			deleted[edit.Step] = true
		case edit.Commit && commit >= 0 && commit != edit.Step:
			return fmt.Errorf("steps %d and %d are both marked as the commit; mark one", commit+1, edit.Step+1)
		case edit.Commit && step.Method == script.Fill:
			return fmt.Errorf("step %d only types, so it cannot be the commit; mark the step that sends the form", edit.Step+1)
		// A replay asks less of an optional step, as all that it can do is to clear an overlay.
		case edit.Optional && (step.ActionType != script.ActElement || step.Method == script.Fill):
			return fmt.Errorf("step %d cannot be optional; that mark is for a step that clears an overlay", edit.Step+1)
		case edit.Commit:
			commit = edit.Step
		}
		step.Optional = edit.Optional
	}
	if commit < 0 {
		commit = d.commit()
	}
	var kept []script.Step
	for i, step := range steps {
		if deleted[i] {
			continue
		}
		// A dry run passes a step that advances, so none from the commit on may say that it does.
		step.Index, step.Commit, step.Advances = len(kept), i == commit, step.Advances && i < commit && !deleted[commit]
		if step.Commit && step.Optional {
			return fmt.Errorf("step %d is the commit, so it cannot be optional", i+1)
		}
		kept = append(kept, step)
	}
	if len(kept) == 0 || kept[0].ActionType != script.GoToURL {
		return errors.New("the first step must open a page; keep one that does")
	}
	d.Steps = kept
	return nil
}

func (d *Draft) commit() int {
	return slices.IndexFunc(d.Steps, func(step script.Step) bool { return step.Commit })
}
