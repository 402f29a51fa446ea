package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/bql"
	"github.com/surefoot/surefoot/internal/engine"
)

func (a *app) playbookCompileCommand() *cobra.Command {
	var (
		job    = engine.Job{Values: map[string]string{}}
		values []string
		waits  bqlFlags
	)
	cmd := &cobra.Command{
		Use:   "compile SITE|FILE --identity ID",
		Short: "Print the BQL mutation that --bql would send",
		Long: "Print the BQL mutation that `reset SITE --bql` or `run FILE --bql` would send. It holds the identity.\n" +
			"With --json, print the body of the request.",
		Args:              takes(1, 1),
		ValidArgsFunction: a.completePlaybooks,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			for _, pair := range values {
				name, text, ok := strings.Cut(pair, "=")
				if job.Values[name] = text; !ok {
					return errors.New("a --value has no name; write it as --value NAME=TEXT")
				}
			}
			if job.Identity == "-" {
				if job.Identity, err = a.readIdentity(cmd.Context()); err != nil {
					return err
				}
			}
			mutation, err := a.compile(cmd, args[0], job, waits.fullWaits)
			if err == nil && a.json {
				a.out.json(map[string]string{"query": mutation, "operationName": bql.Operation})
			} else if err == nil {
				fmt.Fprint(a.out.w, mutation) // its strings escape all that could steer a terminal
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&job.Identity, "identity", "", "the account's `address` or user name; - reads standard input")
	flags.StringArrayVar(&values, "value", nil, "`NAME=TEXT` for a further field; may be repeated")
	flags.StringSliceVar(&job.AllowHosts, "allow-host", nil, "a `host` outside the site's domain that may see the identity; may be repeated")
	flags.StringVar(&job.Locale, "locale", "", "the `language` to ask the site for, such as de or pt-BR (default en-US)")
	flags.BoolVar(&job.DryRun, "dry-run", false, "leave out the first step that may send something, and all after it")
	waits.addWaits(cmd)
	return cmd
}

func (a *app) compile(cmd *cobra.Command, name string, job engine.Job, fullWaits bool) (string, error) {
	book, err := a.playbookNamed(cmd.Context(), name)
	if err != nil {
		return "", err
	}
	if job.Site = book.at; book.source == fromFile {
		job.Mode, job.Playbook = engine.Flow, book.Playbook
	}
	shelf, err := a.store()
	if err != nil {
		return "", err
	}
	file, err := shelf.Lookup(cmd.Context(), job.Site.Key)
	if err != nil {
		return "", err
	}
	return engine.Compile(job, book.Playbook, file, fullWaits)
}
