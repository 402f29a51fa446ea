package cli

import (
	"fmt"
	"math"
	"regexp"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/site"
)

// A playbookCheck is the finding on one playbook, for --json.
type playbookCheck struct {
	Name     string   `json:"name"`
	Valid    bool     `json:"valid"`
	Error    string   `json:"error,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
	*playbookSummary
}

func (a *app) playbookCheckCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "check [SITE|FILE]...",
		Short: "Check playbooks without opening a browser",
		Long: "Check the named playbooks, or all, without opening a browser. It exits with 2 if any is not valid.\n" +
			"To try one on its site without sending anything, use `surefoot run FILE --dry-run`.",
		Args:              takes(0, math.MaxInt),
		ValidArgsFunction: a.completePlaybooks,
		RunE: func(cmd *cobra.Command, names []string) (err error) {
			if len(names) == 0 {
				if names, err = a.playbookSites(cmd.Context()); err != nil {
					return err
				}
			}
			var checks []playbookCheck
			for _, name := range names {
				check := playbookCheck{Name: name}
				if book, fault := a.playbookNamed(cmd.Context(), name); fault != nil {
					check.Error, err = fault.Error(), exitStatus(badInput)
					a.err.text("surefoot: " + check.Error)
				} else {
					check.Valid, check.Warnings, check.playbookSummary = true, warningsFor(book.Playbook), new(book.summary())
					a.printCheck(check)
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

func (a *app) printCheck(check playbookCheck) {
	if a.json {
		return
	}
	a.out.line("%s: %s, %s for %s", check.Name, a.out.paint(green, "valid"), counted(check.Steps, "step", "steps"), check.Site)
	for _, warning := range check.Warnings {
		a.out.line("  %s %s", a.out.paint(yellow, "warning:"), warning)
	}
}

// warningsFor returns what is valid in a playbook, and may not be what its writer meant.
func warningsFor(book *playbook.Playbook) (warnings []string) {
	warn := func(format string, args ...any) { warnings = append(warnings, fmt.Sprintf(format, args...)) }
	if !book.GivesIdentity() {
		warn("no step has %s, so it is no reset; `surefoot run` can follow it", script.Identity)
	}
	// A name such as $schema is meant for another program.
	notForOtherTools := regexp.MustCompile(`^[^$]`)
	if name := book.Unknown.Named(notForOtherTools); name != "" {
		warn("the field %.40q is kept, and has no effect", name)
	}
	for i, step := range book.Steps {
		if name := step.Unknown.Named(notForOtherTools); name != "" {
			warn("step %d: the field %.40q is kept, and has no effect", i+1, name)
		}
		if host := site.KeyOf(step.Target); step.Action == playbook.Goto && site.Domain(host) != site.Domain(book.DomainKey) {
			warn("step %d opens %s, outside the site's domain; a run needs --allow-host %[2]s", i+1, host)
		}
		if step.Action == playbook.Type && book.IsCommit(i) && !step.Commit {
			warn("step %d types last, and nothing sends the form; add a click", i+1)
		}
		for _, placeholder := range script.Placeholder.FindAllString(step.Target, -1) {
			if placeholder != script.Identity && step.Action != playbook.Click {
				warn("step %d needs --value %s=TEXT", i+1, placeholder[2:len(placeholder)-2])
			}
		}
	}
	return warnings
}
