package runner

import (
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A Trail is the steps that a flow has taken. It becomes the script if they end well.
type Trail struct {
	Entries []Entry
	// Changed is set once it differs from the script that was followed.
	Changed bool
	// Incomplete is set if a person took steps that it lacks.
	Incomplete bool
}

// An Entry is one step of a trail.
type Entry struct {
	Step script.Step
	// Page and Element are the step's element where it stood, if it has one.
	Page    *snapshot.Snapshot
	Element *snapshot.Element
	// Submitted marks a step that may have been a commit.
	Submitted bool
	// Skipped marks an optional step whose overlay did not show.
	Skipped bool
}

// URL returns that of the page on which an element was acted on, or "".
func (e Entry) URL() string {
	if e.Page == nil {
		return ""
	}
	return e.Page.URL()
}

func (t *Trail) add(m *Move, effect *driver.Effect) {
	if m.Unstored {
		return
	}
	entry := Entry{Step: m.Step, Submitted: effect.Submitted}
	if m.Element != nil {
		entry.Page, entry.Element = effect.Before, m.Element
	}
	if effect.Awaited != "" && m.Step.WaitsFor == "" {
		entry.Step.WaitsFor, t.Changed = effect.Awaited, t.Changed || m.Unlearned
	}
	if t.Changed = t.Changed || m.Changed; m.Repeats > 0 && len(t.Entries) > 0 {
		t.Entries[len(t.Entries)-1].Step.WaitsFor = m.Step.WaitsFor
	} else if !effect.Retyped || m.Step.Source != "" && m.OnDone != nil {
		t.Entries = append(t.Entries, entry)
	} else if m.Step.KeyByKey {
		t.markKeyByKey(m.Step)
	}
}

// markKeyByKey notes, in the step that first filled a field, that it had to be typed key by key.
func (t *Trail) markKeyByKey(retyped script.Step) {
	for i := len(t.Entries) - 1; i >= 0; i-- {
		if step := &t.Entries[i].Step; step.Method == script.Fill && step.XPath == retyped.XPath {
			t.Changed, step.KeyByKey = t.Changed || !step.KeyByKey, true
			return
		}
	}
}

// Steps returns entries as the steps of a script. With lastCommits, the last submit becomes its one commit.
func Steps(entries []Entry, lastCommits bool) (steps []script.Step) {
	last := -1
	for i, entry := range entries {
		if entry.Submitted {
			last = i
		}
	}
	for i, entry := range entries {
		step := entry.Step
		if lastCommits {
			step.Commit = i == last
		}
		step.Advances = !step.Commit && (entry.Submitted && i < last || step.Advances && step.Source != "" && !lastCommits)
		steps = append(steps, step)
	}
	return Stored(steps)
}

// Stored returns steps as a script keeps them.
func Stored(taken []script.Step) (steps []script.Step) {
	for _, step := range taken {
		if step.Success = new(true); script.IsVisit(step) {
			step.Arguments = []string{site.Stored(step.Argument())}
		}
		steps = append(steps, step)
	}
	return append(steps, script.Step{ActionType: script.Complete, Success: new(true)})
}
