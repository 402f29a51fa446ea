package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/jobs/health"
)

func scriptShowCommand(a *app) *cobra.Command {
	var selectors bool
	cmd := &cobra.Command{
		Use:               "show SITE|FLOW [ID]",
		Short:             "Show a script's steps in words",
		Args:              takes(1, 2),
		ValidArgsFunction: completer{a}.scripts,
		RunE: func(cmd *cobra.Command, args []string) error {
			f, err := siteFile(cmd.Context(), a, args[0])
			if err != nil {
				return err
			}
			s, err := pickScript(f.File, f.meant(args[1:]))
			if err != nil {
				return err
			}
			if a.json {
				a.out.json(struct {
					health.Summary
					Hosts       []string           `json:"hosts,omitempty"`
					ActionCache script.ActionCache `json:"actionCache"`
				}{health.Summarize(f.Domain, s), f.Hosts, s.ActionCache})
				return nil
			}
			showScript(a.out, f.File, s, selectors)
			return nil
		},
	}
	cmd.Flags().BoolVar(&selectors, "selectors", false, "also show how each element is found")
	return cmd
}

func showScript(out *screen, f *script.File, s *script.Script, selectors bool) {
	out.line("%s at %s", out.paint(bold, s.Name), f.Domain)
	out.field("id", s.ID)
	out.field("kind", strings.TrimPrefix(scriptMarks(s), "-"))
	out.field("health", fmt.Sprintf("%d of 100; %s", s.Health(time.Now()), trackRecord(s)))
	out.field("starts at", s.EntryURL)
	out.field("language", s.Locale)
	out.field("trusted hosts", strings.Join(f.Hosts, ", "))
	if s.EndsInCode {
		out.field("ends in", "an emailed code, so it needs --keep-open")
	}
	out.field("notes", s.Notes)
	out.line("")
	for i := range s.ActionCache.Steps {
		step := &s.ActionCache.Steps[i]
		out.line("  %s %s%s", out.paint(faint, fmt.Sprintf("%2d", i+1)), step, stepMarks(out, step))
		if selectors {
			showSelectors(out, step)
		}
	}
	if err := s.Runnable(); err != nil {
		out.line("\n%s %s", out.paint(red, "It cannot run:"), err)
	}
}

func trackRecord(s *script.Script) string {
	if s.TotalRuns == 0 {
		return "not run yet"
	}
	record := fmt.Sprintf("worked in %d of %s", s.SuccessCount, counted(s.TotalRuns, "run", "runs"))
	if !s.LastSuccessAt.IsZero() {
		record += ", last " + ago(s.LastSuccessAt)
	}
	if s.ConsecutiveFailures > 0 {
		record += "; " + counted(s.ConsecutiveFailures, "failure", "failures") + " since"
	}
	return record
}

func stepMarks(out *screen, step *script.Step) (marks styled) {
	for _, mark := range []struct {
		set bool
		cell
	}{
		{step.Commit, cell{"commit", yellow}},
		{step.Advances, cell{"only leads on", faint}},
		{step.Optional, cell{"if it shows", faint}},
		{len(step.Frame) > 0, cell{"in a frame", faint}},
		{step.ActionType == script.ActElement && step.Fingerprint == nil, cell{"no fingerprint yet", faint}},
	} {
		if mark.set {
			marks += "  " + out.paint(mark.look, "["+mark.text+"]")
		}
	}
	return marks
}

func showSelectors(out *screen, step *script.Step) {
	all, content := step.AllSelectors(), ""
	if step.Fingerprint != nil {
		content = step.Fingerprint.Content
	}
	for _, pair := range [][2]string{
		{"frame", strings.Join(step.Frame, " > ")}, {"xpath", all.XPath}, {"css", all.CSS}, {"text", all.Text}, {"aria label", all.AriaLabel},
		{"name", all.Name}, {"placeholder", all.Placeholder}, {"test id", all.TestID}, {"content", content},
	} {
		out.field(fmt.Sprintf("     %-11s", pair[0]), strings.ReplaceAll(pair[1], "\n", " "))
	}
}
