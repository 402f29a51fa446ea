package reset

import (
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/advice"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/mask"
)

// wantsBoth is the stop at a form for a user name and an address, where the run lacks the named one.
func wantsBoth(missing string) *report.Verdict {
	return report.Stop(report.NeedsInput, report.ValueWanted, "the form wants both the user name and the address, and one is missing; "+advice.GiveValue, missing)
}

// fitIdentity swaps the user name and the address in steps that were learned with the other of the two as the identity.
func fitIdentity(steps []script.Step, job *engine.Job) {
	own, other := forms.UsernameValue, forms.EmailValue
	if strings.Contains(job.Identity, "@") {
		own, other = other, own
	}
	types := func(text string) func(script.Step) bool {
		return func(step script.Step) bool { return step.Method == script.Fill && step.Argument() == text }
	}
	if _, given := job.Values[own]; given || !slices.ContainsFunc(steps, types(mask.Placeholder(own))) {
		return
	}
	for i, step := range steps {
		if types(script.Identity)(step) {
			steps[i].Arguments = []string{mask.Placeholder(other)}
		} else if types(mask.Placeholder(own))(step) {
			steps[i].Arguments = []string{script.Identity}
		}
	}
}
