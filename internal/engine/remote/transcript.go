package remote

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/bql"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A transcript is a plan with what the remote browser says it did. Steps are named by their position in the plan.
type transcript struct {
	book      *playbook.Playbook
	plan      *bql.Plan
	traces    []bql.Trace
	exchanges []bql.Exchange
}

// submitted reports whether any step that may make the site act may have been taken.
func (t *transcript) submitted() bool {
	for at := range t.traces {
		if t.submits(at) {
			return true
		}
	}
	return false
}

func (t *transcript) submits(at int) bool {
	step, trace := &t.plan.Steps[at], &t.traces[at]
	if !step.Submits || !trace.Taken {
		return false
	}
	// Ticking a box sends nothing.
	if trace.Observation != nil && trace.Observation.Page != nil && !t.isCommit(at) {
		el := elementOf(trace.Observation.Page, trace.Observation.Node)
		return el == nil || el.IsPressable()
	}
	return true
}

// index returns a step's position in the playbook, which may lack the plan's first.
func (t *transcript) index(at int) int { return at - (len(t.plan.Steps) - 1 - len(t.book.Steps)) }

func (t *transcript) isCommit(at int) bool { return t.book.IsCommit(t.index(at)) }

// gaveIdentity reports whether a step has given the page the identity.
func (t *transcript) gaveIdentity() bool {
	for i, said := range t.book.Steps {
		if strings.Contains(said.Target, script.Identity) && t.traces[i-t.index(0)].Taken {
			return true
		}
	}
	return false
}

// maskPasswords makes a secret of each text of the playbook that is a password, or whose field the reply does not show.
func (t *transcript) maskPasswords(m *mask.Mask) {
	for i, said := range t.book.Steps {
		if said.Action != playbook.Type || script.Placeholder.MatchString(said.Target) {
			continue
		}
		var field *snapshot.Element
		if observation := t.traces[i-t.index(0)].Observation; observation != nil && observation.Page != nil {
			field = elementOf(observation.Page, observation.Node)
		}
		if field == nil || mask.TakesSecret(field) || mask.NamesSecret(said.Instruction) {
			m.AddSecret(mask.Placeholder(fmt.Sprint("PLAYBOOK_STEP_", i+1)), said.Target)
		}
	}
}

// checkedSteps counts the steps of a dry run that is ready.
func (t *transcript) checkedSteps() *report.DryRun {
	var counts report.DryRun
	for at, step := range t.plan.Steps {
		switch trace := t.traces[at]; {
		case step.Action == playbook.Wait, step.Action == bql.End:
		case trace.Taken, at == 0, trace.Observation != nil && trace.Observation.Withheld:
			counts.Checked++
		default:
			counts.Unchecked++
		}
	}
	return &counts
}

func (t *transcript) screenshots() map[string][]byte {
	files := map[string][]byte{}
	for i, trace := range t.traces {
		if len(trace.Screenshot) > 0 {
			files["bql-"+t.plan.Steps[i].Name+".png"] = trace.Screenshot
		}
	}
	return files
}

func elementOf(page *snapshot.Snapshot, node int) *snapshot.Element {
	if i := slices.IndexFunc(page.Elements, func(el snapshot.Element) bool { return el.Ref.Node == node }); i >= 0 {
		return &page.Elements[i]
	}
	return nil
}
