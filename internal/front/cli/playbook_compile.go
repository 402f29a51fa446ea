package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/bql"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/engine/playbookflow"
	"github.com/surefoot/surefoot/internal/engine/remote"
)

func playbookCompileCommand(a *app) *cobra.Command {
	f := runFlags{job: engine.Job{Flow: reset.Request}}
	cmd := &cobra.Command{
		Use:   "compile NAME|SITE|FILE --identity ID",
		Short: "Print the BQL mutation that --bql would send",
		Long: "Print the BQL mutation that `reset SITE --bql` or `run FILE --bql` would send. It holds the identity.\n" +
			"With --json, print the body of the request.",
		Args:              takes(1, 1),
		ValidArgsFunction: completer{a}.playbooks,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := f.readJob(cmd.Context(), a); err != nil {
				return err
			}
			mutation, err := compilePlaybook(cmd, a, args[0], f.job, f.bql.fullWaits)
			if err == nil && a.json {
				a.out.json(map[string]string{"query": mutation, "operationName": bql.Operation})
			} else if err == nil {
				fmt.Fprint(a.out.w, mutation) // its strings escape all that could steer a terminal
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.job.Locale, "locale", "", "the `language` to ask the site for, such as de or pt-BR (default en-US)")
	flags.BoolVar(&f.job.DryRun, "dry-run", false, "leave out the first step that may send something, and all after it")
	f.addAccount(cmd)
	f.bql.addWaits(cmd)
	return cmd
}

func compilePlaybook(cmd *cobra.Command, a *app, name string, job engine.Job, fullWaits bool) (string, error) {
	book, err := playbookNamed(cmd.Context(), a, name)
	if err != nil {
		return "", err
	}
	if job.Site = book.at; book.source == fromFile || book.source == savedFlow {
		job.Flow, job.Playbook = playbookflow.Flow{}, book.Playbook
	}
	files, err := a.store()
	if err != nil {
		return "", err
	}
	file, err := files.Lookup(cmd.Context(), job.Site.Key)
	if err != nil {
		return "", err
	}
	return remote.Compile(job, book.Playbook, file, fullWaits)
}
