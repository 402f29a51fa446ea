package playbookflow

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/keys"
)

// CheckNames returns an error if a value is given that a named flow has no use for, which is most likely a slip in its name.
func CheckNames(flow string, known []string, given map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if len(known) == 0 {
			return fmt.Errorf("the flow %s takes no values, and %.40q was given", flow, name)
		} else if !slices.Contains(known, strings.ToUpper(name)) {
			return fmt.Errorf("the flow %s has no value %.40q; its values are %s", flow, name, strings.Join(known, ", "))
		}
	}
	return nil
}

// Lacks returns why the run cannot take the steps of its playbook from the given one on, with the values and files that it has, or nil.
func Lacks(r *engine.Run, first int) *report.Verdict {
	plain := r.Mask.SecretsOnly()
	for i := first; i < len(r.Playbook.Steps); i++ {
		step := &r.Playbook.Steps[i]
		stop := func(format string, args ...any) *report.Verdict {
			return report.Stop(report.NeedsInput, report.ValueWanted, "step %d %s", i+1, fmt.Sprintf(format, args...))
		}
		if missing := r.Mask.Missing(strings.Join(step.Placeholders(), " ")); missing != "" {
			return stop("needs %s", engine.HowToGive(missing))
		}
		for _, placeholder := range script.Placeholder.FindAllString(step.Words()+" "+step.Instruction+" "+step.Value, -1) {
			if strings.TrimSpace(plain.Expand(placeholder)) == "" && (step.Action != playbook.Type || step.Target != placeholder) {
				return stop("cannot go by an empty value; give %s a text", strings.Trim(placeholder, "_"))
			}
		}
		switch input := plain.Expand(step.Input()); {
		case step.Action == playbook.Press && !keys.Knows(input):
			return stop("presses %.40q, which is not a key; give one such as %s", r.Mask.Text(input), keys.Examples)
		case step.Action == playbook.Upload:
			if _, err := r.Job.ReadUpload(input); err != nil {
				return report.Stop(report.Failed, report.BadInput, "step %d: %s", i+1, r.Mask.Text(err.Error()))
			}
		}
	}
	if missing := r.Mask.Missing(strings.Join(r.Playbook.SuccessPatterns, " ")); missing != "" {
		return report.Stop(report.NeedsInput, report.ValueWanted, "a success pattern needs %s", engine.HowToGive(missing))
	}
	return nil
}
