package cli

import (
	"math"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/jobs/flows"
)

// A playbookCheck is the finding on one playbook, for --json.
type playbookCheck struct {
	Name     string   `json:"name"`
	Valid    bool     `json:"valid"`
	Error    string   `json:"error,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
	*playbookSummary
}

func playbookCheckCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "check [NAME|SITE|FILE]...",
		Short: "Check playbooks without opening a browser",
		Long: "Check the named playbooks, or all, without opening a browser. It exits with 2 if any is not valid.\n" +
			"To try one on its site without sending anything, use `surefoot run FILE --dry-run`.",
		Args:              takes(0, math.MaxInt),
		ValidArgsFunction: completer{a}.playbooks,
		RunE: func(cmd *cobra.Command, names []string) (err error) {
			if len(names) == 0 {
				if names, err = playbookSites(cmd.Context(), a); err != nil {
					return err
				}
				saved, _ := completer{a}.flows(cmd, nil, "")
				names = append(names, saved...)
			}
			var checks []playbookCheck
			for _, name := range names {
				check := playbookCheck{Name: name}
				book, fault := playbookNamed(cmd.Context(), a, name)
				if fault == nil && book.Name != "" {
					fault = flows.Check(book.Playbook)
				}
				if fault != nil {
					check.Error, err = fault.Error(), exitStatus(badInput)
					a.err.text("surefoot: " + check.Error)
				} else {
					check.Valid, check.Warnings, check.playbookSummary = true, withFlags.ApplyAll(book.Warnings()), new(book.summary())
					printCheck(a, check)
				}
				checks = append(checks, check)
			}
			if a.json {
				a.out.json(map[string]any{"valid": err == nil, "playbooks": checks})
			}
			return err
		},
	}
}

func printCheck(a *app, check playbookCheck) {
	if a.json {
		return
	}
	a.out.line("%s: %s, %s for %s", check.Name, a.out.paint(green, "valid"), counted(check.Steps, "step", "steps"), check.Site)
	for _, warning := range check.Warnings {
		a.out.line("  %s %s", a.out.paint(yellow, "warning:"), warning)
	}
}
